package convert

import (
	"cmp"
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/block"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// DefineHeadings makes the headings within node and its siblings targets of links, as
// in [Next steps]. That must come before any text is read.
func (c *Converter) DefineHeadings(file *markup.File, node gold.Node) {
	if !c.job.MayBePandocs() || !c.job.On.Has(syntax.GFMAutoIdentifiers) {
		return
	}
	for ; node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *gold.Heading:
			title, _ := c.cutAttributes(syntax.Join(file, n.Source()).Content)
			c.headings[n] = &syntax.Heading{At: file.At(n.Pos())}
			c.job.Headings.DefineOnce(c.headings[n].At, syntax.LabelKey(title), c.headings[n])
		case *block.Footnote: // its headings get no identifiers
		default:
			c.DefineHeadings(file, n.FirstChild())
		}
	}
}

// Resolve completes what needs the identifiers of the headings.
func (c *Converter) Resolve() {
	for _, heading := range c.headings {
		c.job.Expand(heading.At, len(heading.Links)*len(heading.Header.ID), "the links to a heading")
		url := "#" + heading.Header.ID
		for _, link := range heading.Links {
			link.URL = url
		}
	}
	for figure, image := range c.implicitFigures {
		figure.Caption.Blocks = []ast.Block{ast.Clone(&ast.Plain{Inlines: image.Inlines})}
	}
}

// cutAttributes splits a heading's own attributes off its text. Without a space before
// them, they belong to the last word.
func (c *Converter) cutAttributes(text string) (title string, written syntax.Attributes) {
	if c.job.On.Has(syntax.GenericAttributes) {
		before, written := syntax.CutAttributes(text)
		if title := strings.TrimRight(before, syntax.Whitespace); title != before {
			return title, written
		}
	}
	return text, nil
}

// heading converts a heading that has the attributes above it, if any, at a place.
func (c *Converter) heading(n *gold.Heading, aboveAt markup.Place, above syntax.Attributes) *ast.Header {
	header := &cmp.Or(c.headings[n], &syntax.Heading{}).Header
	header.Level = n.Level
	c.job.CountHeading(c.place(n.Pos()))
	source := syntax.Join(c.file, n.Source())
	if title, written := c.cutAttributes(source.Content); written != nil {
		c.job.Apply(source.Range(syntax.Skip(source.Content, len(title), syntax.Whitespace), len(source.Content)), written, &header.Attr)
		source.Content = title
	}
	if c.job.MayBePandocs() {
		if start := unnumberedAt(source.Content); start >= 0 {
			c.job.WarnOfPandocs(source.Range(start, len(source.Content)), "the - for .unnumbered")
		}
	}
	c.job.Apply(aboveAt, above, &header.Attr)
	header.Inlines = c.inlines.Read(source, c.depth)
	if header.ID != "" {
		c.headingIDs.Add(header.ID)
	} else if !c.inNote && c.job.On.Has(syntax.GFMAutoIdentifiers) {
		if base := c.identifiers.base(header.Inlines); base != "" {
			c.job.GenerateIdentifier(c.file, &header.Attr, base)
		}
	}
	return header
}
