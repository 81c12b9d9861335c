package markup

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/internal/swar"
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
	// scalar places a metadata value in its input, and is nil for an input.
	scalar *scalar

	// milestones holds the position of every multiple of milestoneStep, as far
	// as any has been asked for.
	milestones []position
}

// milestoneStep bounds the work of finding a position, however long the line.
const milestoneStep = 512

// position counts from zero.
type position struct{ line, column int }

func (p position) after(text string) position {
	if lines := strings.Count(text, "\n"); lines > 0 {
		p, text = position{line: p.line + lines}, text[strings.LastIndexByte(text, '\n')+1:]
	}
	p.column += countRunes(text)
	return p
}

// Place is a byte in a file.
type Place struct {
	File   *File
	Offset int
}

// Position returns the line and the column, in characters, both from 1.
func (p Place) Position() (line, column int) {
	f := p.File
	if f.scalar != nil {
		return Place{f.input, f.inputOffset(p.Offset)}.Position()
	}
	offset := min(p.Offset, len(f.Text))
	if f.milestones == nil {
		f.milestones = make([]position, 1, len(f.Text)/milestoneStep+1)
	}
	last := offset / milestoneStep
	for n := len(f.milestones); n <= last; n++ {
		f.milestones = append(f.milestones, f.milestones[n-1].after(f.Text[(n-1)*milestoneStep:n*milestoneStep]))
	}
	at := f.milestones[last].after(f.Text[last*milestoneStep : offset])
	return at.line + 1, at.column + 1
}

// countRunes counts first bytes, so text may be cut within a character.
func countRunes(text string) int {
	count := len(text)
	for ; len(text) >= swar.Size; text = text[swar.Size:] {
		word := swar.Load(text)
		count -= bits.OnesCount64(word &^ (word << 1) & swar.HighBits) // bytes 10xxxxxx
	}
	for i := range len(text) {
		if !utf8.RuneStart(text[i]) {
			count--
		}
	}
	return count
}
