package site

import (
	"context"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// noteNumbered keeps what gets a number on a page.
func (b *build) noteNumbered(c *conversion, doc *ast.Document) (err error) {
	headers := sectionHeaders(nil, doc.Blocks)
	c.isOneSection = len(headers) > 0 && headers[0].Level+b.Pipeline.Transforms.ShiftHeadings > 0 && !headers[0].HasClass("unnumbered") &&
		!slices.ContainsFunc(headers[1:], func(later *ast.Header) bool { return later.Level <= headers[0].Level })
	if b.html != nil && b.Pipeline.Transforms.NumberSections {
		for _, header := range headers {
			blank := &ast.Header{Level: header.Level}
			if header.HasClass("unnumbered") {
				blank.Classes = []string{"unnumbered"}
			}
			if number, own := header.Lookup("number"); own {
				blank.Set("number", strings.Clone(number))
			}
			c.headers = append(c.headers, blank)
		}
	}
	if b.Crossref != nil {
		c.outline, err = crossref.Scan(*b.Crossref, c.Name, doc)
	}
	return err
}

func sectionHeaders(headers []*ast.Header, blocks []ast.Block) []*ast.Header {
	for _, block := range blocks {
		switch block := block.(type) {
		case *ast.Header:
			headers = append(headers, block)
		case *ast.Div:
			headers = sectionHeaders(headers, block.Blocks)
		}
	}
	return headers
}

// settleNumbers counts through the pages that could be read.
func (b *build) settleNumbers(ctx context.Context) {
	outlines, book := make([]*crossref.Outline, len(b.pages)), &ast.Document{}
	for i, c := range b.pages {
		outlines[i], c.outline = c.outline, nil
		b.lacksPages = b.lacksPages || !c.isSurveyed
		for _, header := range c.headers {
			header.Level += b.Pipeline.Transforms.ShiftHeadings
			if header.Level > 0 {
				book.Blocks = append(book.Blocks, header)
			}
		}
	}
	_ = transform.NumberSections().Apply(ctx, book, filter.Env{}) // the tree is sound
	if b.Crossref != nil {
		b.numbers = crossref.NewIndex(*b.Crossref, outlines)
	}
}

// pageNumber returns the number of the section that a page is, if its heading shows one.
func (b *build) pageNumber(c *conversion) (number string) {
	if c.isOneSection && b.numbers != nil {
		number = b.numbers.HeadingNumber(c.position)
	}
	if c.isOneSection && number == "" && c.headers != nil {
		number = c.headers[0].Get("number")
	}
	return number
}

// number gives a page its numbers. If another could not be read, what seems undefined may
// be there, and gets no warning.
func (b *build) number(ctx context.Context, c *conversion, doc *ast.Document, env filter.Env) error {
	headers := sectionHeaders(nil, doc.Blocks)
	if b.numbers != nil {
		err := b.crossReferences(c).Apply(ctx, doc, env.WithReporter(func(d diag.Diagnostic) {
			if d.Code != crossref.CodeUndefined || !b.lacksPages {
				env.Report(d)
			}
		}))
		if err != nil {
			return err
		}
	}
	for i, header := range headers[:min(len(headers), len(c.headers))] {
		_, hasNumber := header.Lookup("number")
		if number, counts := c.headers[i].Lookup("number"); counts && !hasNumber {
			header.Set("number", number)
		}
	}
	return nil
}

// crossReferences returns the filter for a page. Its links name sources, like an author's,
// and are relinked with those.
func (b *build) crossReferences(c *conversion) filter.Filter {
	return b.numbers.Page(c.position, func(other int) string { return ident.RelativeURL(c.Path, b.pages[other].Path) })
}
