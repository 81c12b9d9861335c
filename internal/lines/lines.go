// Package lines turns offsets in a text into lines and columns, and back.
package lines

import (
	"math/bits"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/swar"
)

// An Index finds places in UTF-8 text whose lines end with "\n". It reads only as far
// as it is asked to, and is not safe for concurrent use.
type Index struct {
	text  string
	utf16 bool
	// marks has the position of each multiple of step, so that no answer costs the
	// length of a long line.
	marks []diag.Position
	// furthest is the position of the highest offset so far. Most callers only go forward.
	furthest       diag.Position
	furthestOffset int
}

const step = 512

// New returns an index whose columns count characters.
func New(text string) *Index {
	first := diag.Position{Line: 1, Column: 1}
	return &Index{text: text, marks: []diag.Position{first}, furthest: first}
}

// NewUTF16 returns an index whose columns count UTF-16 code units, as editors do.
func NewUTF16(text string) *Index {
	x := New(text)
	x.utf16 = true
	return x
}

// Position returns the line and column of an offset, or of the end if that comes first.
func (x *Index) Position(offset int) diag.Position {
	offset = min(offset, len(x.text))
	if offset < x.furthestOffset {
		return x.advance(x.mark(offset/step), x.text[offset/step*step:offset])
	}
	x.furthestOffset, x.furthest = offset, x.advance(x.furthest, x.text[x.furthestOffset:offset])
	return x.furthest
}

// Offset is the reverse of [Index.Position]. A column past the end of its line stands
// for that end, which is before any "\r", and a line past the last for the end of the text.
func (x *Index) Offset(want diag.Position) int {
	isShort := func(at diag.Position) bool {
		return at.Line < want.Line || at.Line == want.Line && at.Column < want.Column
	}
	n := sort.Search(len(x.text)/step, func(n int) bool { return !isShort(x.mark(n + 1)) })
	offset, at := n*step, x.mark(n)
	for ; at.Line < want.Line; at = (diag.Position{Line: at.Line + 1, Column: 1}) {
		end := strings.IndexByte(x.text[offset:], '\n')
		if end < 0 {
			return len(x.text)
		}
		offset += end + 1
	}
	for ; offset < len(x.text) && x.text[offset] != '\n' && (isShort(at) || !utf8.RuneStart(x.text[offset])); offset++ {
		at.Column += x.width(x.text[offset : offset+1])
	}
	if offset > 0 && strings.HasPrefix(x.text[offset-1:], "\r\n") {
		offset--
	}
	return offset
}

func (x *Index) mark(n int) diag.Position {
	for next := len(x.marks); next <= n; next++ {
		x.marks = append(x.marks, x.advance(x.marks[next-1], x.text[(next-1)*step:next*step]))
	}
	return x.marks[n]
}

func (x *Index) advance(at diag.Position, text string) diag.Position {
	if count := strings.Count(text, "\n"); count > 0 {
		at, text = diag.Position{Line: at.Line + count, Column: 1}, text[strings.LastIndexByte(text, '\n')+1:]
	}
	at.Column += x.width(text)
	return at
}

// width counts a character at its first byte, so text may be cut within one.
func (x *Index) width(text string) int {
	count := len(text)
	for ; len(text) >= swar.Size && !x.utf16; text = text[swar.Size:] {
		word := swar.Load(text)
		count -= bits.OnesCount64(word &^ (word << 1) & swar.HighBits) // bytes 10xxxxxx
	}
	for i := range len(text) {
		if !utf8.RuneStart(text[i]) {
			count--
		} else if x.utf16 && text[i] >= 0xf0 { // a surrogate pair
			count++
		}
	}
	return count
}
