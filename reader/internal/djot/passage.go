package djot

import (
	"sort"

	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// passage is the text of a paragraph, heading, caption or cell. It has no white
// space at its ends, but its later lines may still be indented.
type passage struct {
	text string
	file *markup.File
	// start is the offset of text in the file, unless text is a copy that
	// leaves out the markers of containers. Then pieces has its lines.
	start  int
	pieces []piece
	// literalBraces is the length of the prefix that failed as block
	// attributes, and so is not tried again as inline attributes.
	literalBraces int
	// inCell says that the end of text is not the end of a line.
	inCell bool
	// phrases says that a run of words may become one Str. That is so only in paragraphs
	// and cells, outside metadata, footnotes and citations.
	phrases bool
	// partOf names, for messages, the heading or the captioned block.
	partOf string
}

// piece says that the text from offset on comes from start in the file.
type piece struct{ offset, start int }

// place returns where the byte at offset in the text is in the file.
func (p *passage) place(offset int) markup.Place {
	if len(p.pieces) == 0 {
		return markup.Place{File: p.file, Offset: p.start + offset}
	}
	line := p.pieces[sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].offset > offset })-1]
	return markup.Place{File: p.file, Offset: line.start + offset - line.offset}
}

// placeOf returns where a part of the text is in the file.
func (p *passage) placeOf(start, end int) markup.Place {
	return p.place(start).To(p.place(end-1).Offset + 1)
}

// extent is a range of bytes.
type extent struct{ start, end int }

func (e extent) of(text string) string { return text[e.start:e.end] }

// trimmed returns e without the white space at its ends.
func (e extent) trimmed(text string) extent {
	for e.start < e.end && isSpace(text[e.start]) {
		e.start++
	}
	for e.start < e.end && isSpace(text[e.end-1]) {
		e.end--
	}
	return e
}
