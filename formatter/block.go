package formatter

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

func (f *printer) block(item *record.Item) {
	switch item.Kind {
	case record.Paragraph:
		f.paragraph(item)
	case record.Heading:
		f.heading(item)
	case record.Caption:
		f.caption(item)
	case record.Quote:
		f.quote(item)
	case record.Div:
		f.div(item)
	case record.List:
		f.list(item)
	case record.Footnote:
		f.labelled(item, item.Marker, item.Marker.Of(f.text)+" ", true)
	case record.Table:
		f.table(item)
	case record.CodeBlock:
		f.code(item)
	case record.Reference:
		f.reference(item)
	default: // attributes or a thematic break
		for _, line := range item.Lines {
			f.out.line(f.extraIndent(item, line)+trimEnd(line.Of(f.text)), line.Start)
		}
	}
}

func (f *printer) blocks(items []*record.Item) {
	for i, item := range items {
		if i > 0 {
			f.separate(items[i-1], item)
		}
		f.block(item)
	}
}

// separate puts a blank line between two blocks. Where one could matter, or
// authors rightly differ, it does so only if there was any.
func (f *printer) separate(above, below *record.Item) {
	asWritten := above.Parent.Kind == record.ListItem || // it would loosen the list
		above.Kind == record.Table && f.text[below.Start] == '|' || // a row that lacks its last pipe
		above.Kind == record.BlockAttributes || below.Kind == record.Caption ||
		below.Kind == record.BlockAttributes && (below.Target == nil || below.Target.Kind == record.Caption) ||
		above.Kind == below.Kind && (above.Kind == record.Reference || above.Kind == record.Footnote)
	if f.blankBetween(above.End, below.Start) || !asWritten && !endsInOpenCode(above) {
		f.blankAfter(above.End)
	}
}

func (f *printer) blankBetween(start, end int) bool {
	return strings.Count(f.text[start:end], "\n") > 1
}

func (f *printer) blankAfter(offset int) { f.out.blankLine(lineEnd(f.text, offset) + 1) }

// endsInOpenCode reports whether a blank line after item would be code.
func endsInOpenCode(item *record.Item) bool {
	if item.Kind == record.Quote || !item.Closer.Empty() {
		return false
	}
	if item.Kind == record.CodeBlock {
		return true
	}
	return len(item.Children) > 0 && endsInOpenCode(item.Children[len(item.Children)-1])
}

func (f *printer) quote(item *record.Item) {
	f.out.within("> ", "> ", func() {
		if len(item.Children) == 0 {
			f.out.line("", item.Start)
			return
		}
		f.blocks(item.Children)
		// It may be all that keeps the next line out of the last paragraph.
		if end := item.Children[len(item.Children)-1].End; item.End > lineEnd(f.text, end) {
			f.blankAfter(end)
		}
	})
}

func (f *printer) div(item *record.Item) {
	end := lineEnd(f.text, item.Start)
	f.out.line(trimEnd(item.Marker.Of(f.text)+" "+strings.TrimLeft(f.text[item.Marker.End:end], blanks)), item.Start)
	children := item.Children
	if len(children) > 0 && children[0].Kind == record.Attributes {
		children = children[1:]
	}
	if len(children) > 0 {
		if f.blankBetween(end, children[0].Start) {
			f.blankAfter(end)
		}
		f.blocks(children)
		end = children[len(children)-1].End
	}
	if !item.Closer.Empty() {
		if f.blankBetween(end, item.Closer.Start) {
			f.blankAfter(end)
		}
		f.out.line(item.Closer.Of(f.text), item.Closer.Start)
	}
}

// labelled formats a list item or a footnote, whose marker was at written. Later
// lines are indented as far as the first, or by two if the marker is long, unless
// what stands beside it needs them under itself.
func (f *printer) labelled(item *record.Item, written record.Range, marker string, isLong bool) {
	beside := len(item.Children) > 0 && item.Children[0].Start < lineEnd(f.text, written.End)
	indent := spaces(len(marker))
	if isLong && (!beside || item.Children[0].Kind == record.Paragraph) {
		indent = "  "
	}
	f.out.within(marker, indent, func() {
		if !beside {
			f.out.line("", written.Start)
		}
		if len(item.Children) > 0 && f.blankBetween(written.End, item.Children[0].Start) {
			f.blankAfter(written.End)
		}
		f.blocks(item.Children)
	})
}

func (f *printer) code(item *record.Item) {
	fence := item.Marker.Of(f.text)
	if item.Name.Start > item.Marker.End {
		fence += " "
	}
	f.out.line(trimEnd(fence+item.Name.Of(f.text)), item.Start)
	for _, line := range item.Lines {
		f.out.line(line.Of(f.text), line.Start)
	}
	if !item.Closer.Empty() {
		f.out.line(item.Closer.Of(f.text), item.Closer.Start)
	}
}

func (f *printer) reference(item *record.Item) {
	f.out.within(item.Marker.Of(f.text)+" ", "  ", func() {
		for _, line := range item.Lines {
			f.out.line(line.Of(f.text), line.Start)
		}
	})
}

// extraIndent returns the blanks by which line is indented past the first line
// of item.
func (f *printer) extraIndent(item *record.Item, line record.Range) string {
	extra := max(f.column(line.Start)-f.column(item.Lines[0].Start), 0)
	if written := f.text[line.Start-extra : line.Start]; trimEnd(written) == "" {
		return written
	}
	return spaces(extra)
}
