package workspace

import (
	"context"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// AllFixes returns the edits of the file's fixes, in order. It leaves out a fix that
// would change what another has changed, or what its author may have meant as code.
func (f *File) AllFixes(ctx context.Context) (edits []record.Edit) {
	taken := make([]bool, len(f.Text)+1)
	take := func(r record.Range) {
		for i := r.Start; i < r.End; i++ {
			taken[i] = true
		}
	}
	for _, block := range f.markdownCode(ctx) {
		take(block)
	}
	for _, fix := range f.Fixes {
		if slices.ContainsFunc(fix.Edits, func(e record.Edit) bool { return slices.Contains(taken[e.Start:max(e.End, e.Start+1)], true) }) {
			continue
		}
		for _, edit := range fix.Edits {
			take(edit.Range)
		}
		edits = append(edits, fix.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b record.Edit) int { return (a.Start + a.End) - (b.Start + b.End) })
	return edits
}

// markdownCode returns the lines that Markdown would read as blocks of code, without
// any fences.
func (f *File) markdownCode(ctx context.Context) (blocks []record.Range) {
	var seen record.Record
	// A fault in the front matter does not stop a reading that makes a record.
	_, _, _ = reader.Parse(ctx, reader.Options{Format: markdownFormat(), Record: &seen}, reader.Source{Text: f.Text})
	lineStart := func(line int) int { return f.Offset(diag.Position{Line: line, Column: 1}) }
	for node, at := range seen.Places() {
		var code string
		switch node := node.(type) {
		case *ast.CodeBlock:
			code = node.Text + "\n"
		case *ast.RawBlock: // only <pre> and its like run on past a blank line
			if strings.Contains(node.Text, "\n\n") {
				code = strings.TrimSuffix(node.Text, "\n") + "\n"
			}
		}
		if code == "" {
			continue
		}
		line := f.Position(at.Start).Line
		if rest := f.Text[at.Start:]; strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
			line++
		}
		blocks = append(blocks, record.Range{Start: lineStart(line), End: lineStart(line + strings.Count(code, "\n"))})
	}
	return blocks
}
