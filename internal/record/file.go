package record

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/lines"
)

// File is the record of one source.
type File struct {
	Name string
	// Saved is the source as it was given.
	Saved string
	// Text is what the parser read, and what ranges refer to: UTF-8 without a
	// byte order mark, with "\n" for every line ending and one at the end.
	Text string
	// Root is the [Document] item.
	Root *Item
	// FrontMatter is the decoded front matter, or nil. TOML is given as the nodes
	// that YAML would be, and sets IsTOML.
	FrontMatter *yaml.Node
	IsTOML      bool
	// Fixes mend some of the warnings about the file.
	Fixes []Fix

	index *lines.Index // made when first needed
	// milestones bound the work of finding a place in Saved, however long the line. They
	// go as far as any place that has been asked for.
	milestones []cursor
}

const milestoneStep = 256

// cursor is the place of a character in Text and in Saved.
type cursor struct{ text, saved int }

// Position returns the line and column of an offset in Text.
func (f *File) Position(offset int) diag.Position { return f.lines().Position(offset) }

// Offset is the reverse of [File.Position].
func (f *File) Offset(at diag.Position) int { return f.lines().Offset(at) }

func (f *File) lines() *lines.Index {
	if f.index == nil {
		f.index = lines.New(f.Text)
	}
	return f.index
}

// SavedOffset returns the offset in Saved of an offset in Text.
func (f *File) SavedOffset(offset int) int {
	offset = min(offset, len(f.Text))
	if f.milestones == nil {
		f.milestones = []cursor{{saved: len(charset.BOM(f.Saved))}}
	}
	for last := f.milestones[len(f.milestones)-1]; last.text+milestoneStep < offset; {
		last = f.advance(last, last.text+milestoneStep)
		f.milestones = append(f.milestones, last)
	}
	after := sort.Search(len(f.milestones), func(i int) bool { return f.milestones[i].text > offset })
	return f.advance(f.milestones[max(after-1, 0)], offset).saved
}

func (f *File) advance(at cursor, offset int) cursor {
	crlf := charset.Encode("\r\n", f.Saved)
	isUTF16 := len(crlf) > 2
	for at.text < offset {
		r, size := utf8.DecodeRuneInString(f.Text[at.text:])
		at.text += size
		switch {
		case r == '\n' && strings.HasPrefix(f.Saved[at.saved:], crlf):
			size = len(crlf)
		case isUTF16:
			size = 2 * utf16.RuneLen(r)
		}
		at.saved = min(len(f.Saved), at.saved+size)
	}
	return at
}
