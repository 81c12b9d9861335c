package formatter

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// output collects the lines of the result.
type output struct {
	text strings.Builder
	// origins has, for each line, an offset in the line of the source whose
	// ending it gets.
	origins []int

	// prefix starts the next line, and indent those after it. They differ while
	// a marker waits for its text.
	prefix, indent string

	// A blank line is held back, since one in an outer container replaces it.
	blank       string
	blankOrigin int
	hasBlank    bool
}

// within runs write inside a container.
func (o *output) within(marker, indent string, write func()) {
	outer := o.indent
	o.prefix, o.indent = o.prefix+marker, outer+indent
	write()
	o.prefix, o.indent = outer, outer
}

// line adds text after the prefix, which an empty line has without its spaces.
func (o *output) line(text string, origin int) {
	if o.hasBlank {
		o.hasBlank = false
		o.add(o.blank, "", o.blankOrigin)
	}
	o.add(o.prefix, text, origin)
	o.prefix = o.indent
}

func (o *output) add(prefix, text string, origin int) {
	if text == "" {
		prefix = trimEnd(prefix)
	}
	o.text.WriteString(prefix)
	o.text.WriteString(text)
	o.text.WriteByte('\n')
	o.origins = append(o.origins, origin)
}

// blankLine asks for one blank line before the next that has text.
func (o *output) blankLine(origin int) { o.blank, o.blankOrigin, o.hasBlank = o.indent, origin, true }

// saved returns the lines with the encoding and the line endings of file.
func (o *output) saved(file *record.File) string {
	text := o.text.String()
	if file.Saved == file.Text {
		return text
	}
	var out strings.Builder
	out.WriteString(charset.BOM(file.Saved))
	cr, lf := charset.Encode("\r", file.Saved), charset.Encode("\n", file.Saved)
	ending, i := lf, 0
	for line := range strings.Lines(text) {
		end := lineEnd(file.Text, o.origins[i])
		own := file.Saved[file.SavedOffset(end):file.SavedOffset(end+1)]
		makesCRLF := line == "\n" && ending == cr && own == lf
		if own != "" && !makesCRLF {
			ending = own
		}
		out.WriteString(charset.Encode(line[:len(line)-1], file.Saved))
		out.WriteString(ending)
		i++
	}
	return out.String()
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// lineEnd returns the offset of the newline that ends the line of offset.
func lineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[min(offset, len(text)):], '\n'); i >= 0 {
		return offset + i
	}
	return len(text)
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
