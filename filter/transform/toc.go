package transform

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// TableOfContentsOptions adjusts [TableOfContents].
type TableOfContentsOptions struct {
	// Depth is the lowest level of heading to list. Zero or less means 3.
	Depth int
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
	return onTree(func(doc *ast.Document) {
		contents := contents{headers: appendOutline(nil, doc.Blocks), depth: opts.Depth}
		if list := contents.below(0); list != nil {
			setMeta(doc, "table-of-contents", ast.MetaBlocks{list})
		}
	})
}

func appendOutline(headers []*ast.Header, blocks []ast.Block) []*ast.Header {
	for _, block := range blocks {
		switch block := block.(type) {
		case *ast.Header:
			if block.Level >= 1 {
				headers = append(headers, block)
			}
		case *ast.Div:
			headers = appendOutline(headers, sectionWithin(block))
		}
	}
	return headers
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
	if !ok {
		return nil
	}
	for _, block := range div.Blocks[1:] {
		if header := leadingHeader(block); header != nil && header.Level <= first.Level {
			return nil
		}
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

// contents turns a run of headings into nested lists.
type contents struct {
	headers []*ast.Header // those not yet listed
	depth   int
}

// below lists the next headings that are lower than level. It returns nil if
// there are none.
func (c *contents) below(level int) *ast.BulletList {
	var items [][]ast.Block
	for len(c.headers) > 0 && c.headers[0].Level > level {
		header := c.headers[0]
		c.headers = c.headers[1:]
		if header.Level > c.depth || header.HasClass("unlisted") {
			for len(c.headers) > 0 && c.headers[0].Level > header.Level {
				c.headers = c.headers[1:]
			}
			continue
		}
		item := []ast.Block{&ast.Plain{Inlines: entry(header)}}
		if sublist := c.below(header.Level); sublist != nil {
			item = append(item, sublist)
		}
		items = append(items, item)
	}
	if items == nil {
		return nil
	}
	return &ast.BulletList{Items: items}
}

func entry(header *ast.Header) []ast.Inline {
	text := appendEntryText(nil, ast.CloneAll(header.Inlines))
	if span := numberSpan(text); span != nil {
		span.Classes = []string{"toc-section-number"}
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
		visitAttrs(inline, func(attr *ast.Attr) { attr.ID = "" })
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
