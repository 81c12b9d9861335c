package formatter

import (
	"slices"
	"sort"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// document formats the top-level blocks, but copies those whose meaning hangs on
// how they are indented.
func (f *printer) document(r *reading) {
	blocks := r.Root.Children
	if len(blocks) == 0 {
		return
	}
	copied, joined := f.copiedBlocks(r)
	switch first := blocks[0]; {
	case copied[0]:
		f.copyLines(0, lineStart(f.text, first.Start)-1)
	case first.Start > 0 && strings.HasPrefix(f.text[first.Start:], "\ufeff"): // it would become a byte order mark
		f.out.blankLine(0)
	}
	for i, block := range blocks {
		switch {
		case i == 0:
		case joined[i]:
			f.copyLines(lineEnd(f.text, blocks[i-1].End)+1, lineStart(f.text, block.Start)-1)
		default:
			f.separate(blocks[i-1], block)
		}
		if copied[i] {
			f.copyLines(lineStart(f.text, block.Start), block.End)
		} else {
			f.block(block)
		}
	}
}

// copiedBlocks says which top-level blocks stay as they are, and for which of them
// the lines between it and the block above do too.
func (f *printer) copiedBlocks(r *reading) (copied, joined []bool) {
	blocks := r.Root.Children
	copied, joined = make([]bool, len(blocks)+1), make([]bool, len(blocks))
	for _, span := range append(f.foreignSpans(r.Root), record.Range{End: f.frontMatterEnd(blocks[0], r.warnings)}) {
		first := sort.Search(len(blocks), func(i int) bool { return blocks[i].End > span.Start })
		for i := first; i < len(blocks) && blocks[i].Start < span.End; i++ {
			copied[i], joined[i] = true, joined[i] || i > first
		}
	}
	for i, block := range slices.Backward(blocks) {
		joined[i] = joined[i] || i > 0 && f.looksLikeIndentedCode(blocks[i-1]) && f.looksLikeIndentedCode(block)
		isIndentedForeign := block.Kind == record.Paragraph && f.column(block.Start) > 0 && looksForeign(firstWord(block.Lines[0].Of(f.text)))
		// A list that moved left could take in an indented block after it.
		isText := block.Kind == record.Paragraph || block.Kind == record.Heading
		copied[i] = copied[i] || isIndentedForeign || f.isDelicate(block) || !isText && copied[i+1] && f.column(blocks[i+1].Start) > 0
	}
	return copied, joined
}

// copyLines copies the lines from start up to the one that holds last.
func (f *printer) copyLines(start, last int) {
	for start <= last {
		end := lineEnd(f.text, start)
		f.out.line(f.text[start:end], start)
		start = end + 1
	}
}

func (f *printer) column(offset int) int { return offset - lineStart(f.text, offset) }

// frontMatterEnd also counts what was meant as front matter but is read as text,
// since tidying would ruin its YAML or make it front matter after all.
func (f *printer) frontMatterEnd(first *record.Item, warnings []diag.Diagnostic) int {
	if first.Kind == record.FrontMatter {
		return first.End
	}
	end := lineEnd(f.text, first.Start)
	opening := f.text[first.Start:end]
	_, isFence := metavalue.Fence(opening)
	if !isFence && !slices.ContainsFunc(warnings, func(d diag.Diagnostic) bool { return d.Code == reader.CodeFrontMatter }) {
		return 0
	}
	_, after := metavalue.ClosingFence(opening, f.text[end+1:])
	return end + after
}

// isDelicate reports whether block has what looks like indented code, or text that
// only its indentation keeps from being attributes or a closing fence.
func (f *printer) isDelicate(block *record.Item) bool {
	if f.looksLikeIndentedCode(block) {
		return true
	}
	switch block.Kind {
	case record.Paragraph, record.Heading, record.Caption:
		if len(block.Lines) > 1 && block.Kind == record.Paragraph && f.opensAttributes(block.Lines[0].Of(f.text)) {
			return true
		}
		return block.Parent.Kind != record.Document && slices.ContainsFunc(block.Lines, func(line record.Range) bool {
			text := trimEnd(line.Of(f.text))
			return len(text) >= len(":::") && strings.Trim(text, ":") == ""
		})
	case record.Quote, record.Div, record.List, record.ListItem, record.Footnote:
		return slices.ContainsFunc(block.Children, f.isDelicate)
	}
	return false
}

// opensAttributes asks the parser whether line starts attributes that a later
// line could finish.
func (f *printer) opensAttributes(line string) bool {
	return line[0] == '{' && slices.ContainsFunc([]string{"}", `"}`}, func(end string) bool {
		block := f.firstLeaf(line + "\n " + end)
		return block != nil && block.Kind == record.BlockAttributes
	})
}

// firstLeaf reads text on trial, and returns its first block that is not a
// container, or nil.
func (f *printer) firstLeaf(text string) *record.Item {
	r, err := read(f.ctx, f.opts.Format, "", "\n"+text)
	if err != nil {
		return nil
	}
	for item := range r.Root.All() {
		if len(item.Lines) > 0 {
			return item
		}
	}
	return nil
}
