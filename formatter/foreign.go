package formatter

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// Markdown's indented code, HTML and LaTeX are read as text, but their author will
// want their shape when mending that.

// codeIndent is also the width of a tab.
const codeIndent = 4

// looksLikeIndentedCode reports whether Markdown would take a block for code.
func (f *printer) looksLikeIndentedCode(block *record.Item) bool {
	parent, column, margin := block.Parent, f.tabbedColumn(block.Start), 0
	if block.Kind == record.ListItem || !block.Kind.IsBlock() {
		return false
	}
	switch parent.Kind {
	case record.Quote:
		margin = f.tabbedColumn(parent.Start) + len("> ")
	case record.Div:
		margin = f.tabbedColumn(parent.Start)
	case record.ListItem:
		margin = f.tabbedColumn(parent.Marker.End) + len(" ")
		if first := parent.Children[0]; first.Start < lineEnd(f.text, parent.Start) {
			margin = f.tabbedColumn(first.Start)
		}
	case record.Footnote:
		if first := parent.Children[0]; first.Start < lineEnd(f.text, parent.Start) && column == f.tabbedColumn(first.Start) {
			return false
		}
		margin = f.tabbedColumn(parent.Start) + codeIndent
	}
	return column >= margin+codeIndent
}

// tabbedColumn is the column of offset with tabs expanded.
func (f *printer) tabbedColumn(offset int) (column int) {
	for _, c := range []byte(f.text[lineStart(f.text, offset):offset]) {
		if c == '\t' {
			column += codeIndent - column%codeIndent
		} else {
			column++
		}
	}
	return column
}

// foreignSpans returns the HTML and LaTeX that run on past the paragraph in which
// they start.
func (f *printer) foreignSpans(root *record.Item) (spans []record.Range) {
	const longest = 32 << 10 // keeps the search linear
	end := 0
	for item := range root.All() {
		if item.Kind != record.Paragraph {
			continue
		}
		for _, line := range item.Lines {
			closer := foreignCloser(firstWord(line.Of(f.text)))
			if closer == "" || line.Start < end {
				continue
			}
			from := line.Start + len("$$") // no opener is shorter
			if i := strings.Index(f.text[from:min(from+longest, len(f.text))], closer); i >= 0 {
				if end = from + i + len(closer); end > item.End {
					spans = append(spans, record.Range{Start: line.Start, End: end})
				}
			}
		}
	}
	return spans
}

// foreignCloser returns what ends the HTML or LaTeX that word starts, if a blank
// line does not.
func foreignCloser(word string) string {
	environment, isEnvironment := strings.CutPrefix(word, `\begin{`)
	switch tag := tagName(word); {
	case isEnvironment:
		name, _, _ := strings.Cut(environment, "}")
		return `\end{` + name + "}"
	case word == `\[`:
		return `\]`
	case strings.HasPrefix(word, "$$") && !strings.HasPrefix(word, "$$`"):
		return "$$"
	case strings.HasPrefix(word, "<!--"):
		return "-->"
	case slices.Contains([]string{"pre", "script", "style", "textarea"}, strings.ToLower(tag)):
		return "</" + tag + ">"
	}
	return ""
}

// looksForeign reports whether a line that starts with word may be HTML or LaTeX.
func looksForeign(word string) bool {
	return foreignCloser(word) != "" || tagName(word) != "" || word == `\]` || word == "-->" ||
		len(word) > 1 && (word[0] == '\\' && djotchar.IsLetter(word[1]) || word[:2] == "<!" || word[:2] == "<?")
}

// tagName returns the name, with any slash, in the HTML tag that word starts, or "".
func tagName(word string) string {
	name, ok := strings.CutPrefix(word, "<")
	if !ok {
		return ""
	}
	name, _, _ = strings.Cut(name, ">")
	bare := strings.Trim(name, "/")
	if bare == "" || !djotchar.IsLetter(bare[0]) || strings.ContainsAny(bare, ":@") { // an autolink has one
		return ""
	}
	return name
}
