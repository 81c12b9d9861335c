package markup

import (
	"math/bits"
	"sort"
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
	// lineShift and columnShift place a metadata value in its input.
	lineShift, columnShift int

	// The index for Position is built on first use.
	lineStarts  []int
	runesBefore []int // for each multiple of runeIndexStep
}

// runeIndexStep bounds the work of finding a column, however long the line.
const runeIndexStep = 512

// Place is a byte in a file.
type Place struct {
	File   *File
	Offset int
}

// Position returns the line and the column, in characters, both from 1.
func (p Place) Position() (line, column int) {
	f := p.File
	if f.lineStarts == nil {
		f.index()
	}
	offset := min(p.Offset, len(f.Text))
	line = sort.SearchInts(f.lineStarts, offset+1)
	if start := f.lineStarts[line-1]; offset-start < runeIndexStep {
		column = countRunes(f.Text[start:offset])
	} else {
		column = f.runesTo(offset) - f.runesTo(start)
	}
	return line + f.lineShift, column + 1 + f.columnShift
}

func (f *File) index() {
	f.lineStarts = append(make([]int, 0, strings.Count(f.Text, "\n")+1), 0)
	offset := 0
	for line := range strings.Lines(f.Text) {
		if offset += len(line); strings.HasSuffix(line, "\n") {
			f.lineStarts = append(f.lineStarts, offset)
		}
	}
	f.runesBefore = []int{0}
}

func (f *File) runesTo(offset int) int {
	for step := len(f.runesBefore); step <= offset/runeIndexStep; step++ {
		runes := countRunes(f.Text[(step-1)*runeIndexStep : step*runeIndexStep])
		f.runesBefore = append(f.runesBefore, f.runesBefore[step-1]+runes)
	}
	step := offset / runeIndexStep
	return f.runesBefore[step] + countRunes(f.Text[step*runeIndexStep:offset])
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

// value returns a File for a metadata value that starts at a line and column.
func (f *File) value(text string, line, column int) *File {
	return &File{Name: f.Name, Text: text, input: f, order: f.order, lineShift: line - 1, columnShift: column - 1}
}
