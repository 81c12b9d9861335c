package markup

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/lines"
)

// File is an input, or a metadata value within one.
type File struct {
	Name string
	// Text is UTF-8 with "\n" for line endings. Unless it is empty or is to be
	// read as inlines, it ends with one.
	Text string
	// Start is where the content begins, after any front matter.
	Start int

	// input is the file that holds this metadata value, or the file itself.
	input *File
	// order is the position among the inputs.
	order int
	// meta is what the front matter of an input holds.
	meta ast.MetaMap
	// scalar places a metadata value in its input, and is nil for an input.
	scalar *scalar
	// key is that of a metadata value.
	key string
	// misread is the length of what has been warned of as a whole, such as front
	// matter that is read as text. The habits in it get no warnings of their own.
	misread int

	index *lines.Index // made when first needed
}

// Place is a byte in a file, or a range that starts there.
type Place struct {
	File   *File
	Offset int
	// End is the offset after the range, or 0 if that is not known.
	End int
}

// At returns the place of a byte.
func (f *File) At(offset int) Place { return Place{File: f, Offset: offset} }

// To returns the range from p up to the offset end.
func (p Place) To(end int) Place { return Place{p.File, p.Offset, end} }

// ToLineEnd returns the range from p up to the last visible character of its line.
func (p Place) ToLineEnd() Place {
	line, _, _ := strings.Cut(p.File.Text[p.Offset:], "\n")
	return p.To(p.Offset + len(strings.TrimRight(line, " \t")))
}

// inInput returns where a place in a metadata value was written.
func (p Place) inInput() Place {
	f := p.File
	if f.scalar == nil {
		return p
	}
	written := f.input.At(f.inputOffset(p.Offset))
	if p.End > p.Offset {
		written.End = f.inputOffset(p.End-1) + 1
	}
	return written
}

// Position returns the line and the column, in characters, both from 1.
func (p Place) Position() (line, column int) {
	p = p.inInput()
	at := p.File.lines().Position(p.Offset)
	return at.Line, at.Column
}

func (f *File) lines() *lines.Index {
	if f.index == nil {
		f.index = lines.New(f.Text)
	}
	return f.index
}
