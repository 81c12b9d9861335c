package transform

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
)

// TableOfContentsOptions adjusts [TableOfContents].
type TableOfContentsOptions struct {
	// Depth is the lowest level of heading to list. Zero or less means 3.
	Depth int
	// InBody puts the list at the start of the document, in a Div with the
	// identifier "TOC", for output that has no template to show it.
	InBody bool
}

// TableOfContents stores a nested list of links to the headings as
// [ast.MetaBlocks] under the metadata key "table-of-contents", which the HTML
// page template shows. It stores nothing if there is no heading to list.
//
// A heading of the class "unlisted" is left out with its subsections. As in
// pandoc, the headings within a Div count if the Div is one section: it starts
// with a heading, and its other headings are lower. Entries have no notes,
// inner links or identifiers. A number from [NumberSections] is kept, in a Span
// of the class "toc-section-number".
func TableOfContents(opts TableOfContentsOptions) filter.Filter {
	if opts.Depth <= 0 {
		opts.Depth = 3
	}
	return changes{func(doc *ast.Document, env filter.Env) error {
		if items := appendItems(nil, doc.Blocks, opts.Depth); items != nil {
			list := &ast.BulletList{Items: items}
			if err := expansion.NewBudget(env.MaxExpansion).Charge(expansion.CopyCost(list, 0), "the table of contents"); err != nil {
				return err
			}
			setMeta(doc, contentsKey, ast.MetaBlocks{list})
		}
		if contents, ok := doc.Meta[contentsKey].(ast.MetaBlocks); ok && opts.InBody {
			delete(doc.Meta, contentsKey)
			div := &ast.Div{Attr: ast.Attr{ID: ast.NewIdentifiers(doc).Unique("TOC")}, Blocks: contents}
			doc.Blocks = slices.Concat([]ast.Block{div}, doc.Blocks)
		}
		return nil
	}}
}

const (
	contentsKey      = "table-of-contents"
	entryNumberClass = "toc-section-number"
)

// appendItems adds a list item for each outermost section among blocks.
func appendItems(items [][]ast.Block, blocks []ast.Block, depth int) [][]ast.Block {
	for i := 0; i < len(blocks); i++ {
		switch block := blocks[i].(type) {
		case *ast.Div:
			items = appendItems(items, sectionWithin(block), depth)
		case *ast.Header:
			body := sectionBody(block, blocks[i+1:])
			i += len(body)
			if block.Level > depth || block.HasClass("unlisted") {
				continue
			}
			item := []ast.Block{&ast.Plain{Inlines: entry(block)}}
			if subitems := appendItems(nil, body, depth); subitems != nil {
				item = append(item, &ast.BulletList{Items: subitems})
			}
			items = append(items, item)
		}
	}
	return items
}

// sectionBody returns those of the blocks after header that are in its section.
func sectionBody(header *ast.Header, after []ast.Block) []ast.Block {
	for i, block := range after {
		if next := leadingHeader(block); next != nil && next.Level <= header.Level {
			return after[:i]
		}
	}
	return after
}

// sectionWithin returns the blocks of the one section that div consists of, or
// nil.
func sectionWithin(div *ast.Div) []ast.Block {
	for len(div.Blocks) == 1 {
		inner, ok := div.Blocks[0].(*ast.Div)
		if !ok {
			break
		}
		div = inner
	}
	if len(div.Blocks) == 0 {
		return nil
	}
	first, ok := div.Blocks[0].(*ast.Header)
	if !ok || len(sectionBody(first, div.Blocks[1:])) < len(div.Blocks)-1 {
		return nil
	}
	return div.Blocks
}

// leadingHeader returns the heading that block is or starts with, or nil.
func leadingHeader(block ast.Block) *ast.Header {
	if div, ok := block.(*ast.Div); ok && len(div.Blocks) > 0 {
		return leadingHeader(div.Blocks[0])
	}
	header, _ := block.(*ast.Header)
	return header
}

func entry(header *ast.Header) []ast.Inline {
	text := appendEntryText(nil, ast.CloneAll(header.Inlines))
	if span := numberSpan(text); span != nil {
		span.Classes = []string{entryNumberClass}
	}
	if header.ID == "" {
		return text
	}
	return []ast.Inline{&ast.Link{Inlines: text, Target: ast.Target{URL: "#" + header.ID}}}
}

// appendEntryText adds inlines, which it changes, without what must not be
// repeated or put within a link.
func appendEntryText(text, inlines []ast.Inline) []ast.Inline {
	for _, inline := range inlines {
		if node, ok := inline.(ast.Attributed); ok {
			node.Attributes().ID = ""
		}
		switch node := inline.(type) {
		case *ast.Note:
		case *ast.Link:
			text = appendEntryText(text, node.Inlines)
		case *ast.Cite:
			text = appendEntryText(text, node.Inlines)
		case *ast.Span:
			text = appendEntrySpan(text, node)
		default:
			ast.VisitChildren(node, func(list *[]ast.Inline) { *list = appendEntryText(nil, *list) }, nil)
			text = append(text, node)
		}
	}
	return text
}

// appendEntrySpan leaves no trace of a convention whose content has gone.
func appendEntrySpan(text []ast.Inline, span *ast.Span) []ast.Inline {
	if _, _, isNote := span.AsSharedNote(); isNote {
		return text
	}
	_, rest, isWrapper := span.AsWrapper()
	if span.Inlines = appendEntryText(nil, span.Inlines); len(span.Inlines) == 0 {
		return text
	}
	if isWrapper && len(span.Inlines) > 1 {
		span.Attr = rest
	}
	return append(text, span)
}
