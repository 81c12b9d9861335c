// Package convert turns parsed Markdown blocks into Pandoc's, and has their text
// read on the way.
package convert

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/block"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/inline"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// Converter converts the files of one job.
type Converter struct {
	job     *syntax.Job
	inlines *inline.Reader
	file    *markup.File
	depth   int
	inNote  bool

	identifiers identifierMaker
	headingIDs  ident.Set // those that the author wrote
	headings    map[*gold.Heading]*syntax.Heading
	// implicitFigures get their captions, which are copies, once links have their URLs.
	implicitFigures map[*ast.Figure]*ast.Image
}

// New returns a converter for job.
func New(job *syntax.Job) *Converter {
	c := &Converter{job: job, inlines: inline.NewReader(job), headings: map[*gold.Heading]*syntax.Heading{}, implicitFigures: map[*ast.Figure]*ast.Image{}}
	job.AvoidOnly(&c.headingIDs)
	return c
}

// Blocks converts first, a block of file, and its siblings.
func (c *Converter) Blocks(file *markup.File, first gold.Node) []ast.Block {
	c.file = file
	return c.siblings(first, loose)
}

// Inlines reads text that is in no block.
func (c *Converter) Inlines(source syntax.Text) []ast.Inline { return c.inlines.Read(source, 0) }

// spacing says whether paragraphs are Para or, in a tight list, Plain.
type spacing bool

const (
	loose spacing = false
	tight spacing = true
)

func (c *Converter) place(offset int) markup.Place { return markup.Place{File: c.file, Offset: offset} }

func (c *Converter) text(lines []text.Segment) []ast.Inline {
	return c.inlines.Read(syntax.Join(c.file, lines), c.depth)
}

// children converts what is in a container, one level deeper.
func (c *Converter) children(parent gold.Node, spacing spacing) []ast.Block {
	if c.depth >= c.job.MaxDepth {
		c.job.FailTooDeep(c.place(parent.Pos()))
		return nil
	}
	c.depth++
	blocks := c.siblings(parent.FirstChild(), spacing)
	c.depth--
	return blocks
}

func (c *Converter) siblings(node gold.Node, spacing spacing) []ast.Block {
	var blocks []ast.Block
	var pending syntax.Attributes // for the next block
	var pendingAt markup.Place
	for ; node != nil && !c.job.Failed(); node = node.NextSibling() {
		next, first := len(blocks), node
		if c.job.MayBePandocs() {
			c.warnOfPandocsBlock(node)
		}
		if paragraph, ok := node.(*gold.Paragraph); ok {
			for _, line := range paragraph.Source() {
				c.job.WarnOfMarkerGap(c.place(line.Start))
			}
		}
		switch n := node.(type) {
		case *block.AttributeLine:
			if pending == nil {
				pendingAt = c.place(n.Pos()).ToLineEnd()
			}
			pending = append(pending, n.Written...)
		case *block.Gap, *block.Checkbox:
		case *block.Footnote:
			c.defineNote(n)
		case *gold.Heading:
			blocks, pending = append(blocks, c.heading(n, pendingAt, pending)), nil
		case *gold.List:
			blocks = c.appendLists(blocks, n)
		case *block.Term:
			var list *ast.DefinitionList
			list, node = c.definitionList(n)
			blocks = append(blocks, list)
		default:
			blocks = append(blocks, c.block(n, spacing))
		}
		if next < len(blocks) {
			c.record(blocks[next], first)
		}
		if pending != nil && next < len(blocks) {
			blocks[next], pending = c.withAttributes(blocks[next], pendingAt, pending), nil
		}
	}
	if pending != nil {
		c.job.WarnUnattached(pendingAt)
	}
	return blocks
}

func (c *Converter) block(node gold.Node, spacing spacing) ast.Block {
	switch n := node.(type) {
	case *gold.Paragraph:
		return c.paragraph(n, spacing)
	case *gold.Blockquote:
		return &ast.BlockQuote{Blocks: c.children(n, loose)}
	case *gold.CodeBlock:
		return c.code(n)
	case *gold.HTMLBlock:
		return c.html(n)
	case *block.Table:
		return c.table(n)
	case *block.Div:
		div := &ast.Div{}
		c.job.Apply(c.place(n.Pos()).ToLineEnd(), n.Written, &div.Attr)
		div.Blocks = c.children(n, loose)
		return div
	case *block.Alert:
		title := classed("title", []ast.Block{&ast.Para{Inlines: ast.Words(n.Title)}})
		return classed(strings.ToLower(n.Title), append([]ast.Block{title}, c.children(n, loose)...))
	default: // the one kind that is left
		return &ast.HorizontalRule{}
	}
}

func classed(class string, blocks []ast.Block) *ast.Div {
	return &ast.Div{Attr: ast.Attr{Classes: []string{class}}, Blocks: blocks}
}

func (c *Converter) paragraph(n *gold.Paragraph, spacing spacing) ast.Block {
	inlines := c.text(n.Source())
	if spacing == tight {
		return &ast.Plain{Inlines: inlines}
	}
	if len(inlines) == 1 && c.job.On.Has(syntax.ImplicitFigures) {
		if image, ok := inlines[0].(*ast.Image); ok && len(image.Inlines) > 0 {
			return c.implicitFigure(image)
		}
	}
	return &ast.Para{Inlines: inlines}
}

func (c *Converter) implicitFigure(image *ast.Image) *ast.Figure {
	figure := &ast.Figure{Blocks: []ast.Block{&ast.Plain{Inlines: []ast.Inline{image}}}}
	c.implicitFigures[figure] = image
	figure.ID, image.ID = image.ID, ""
	return figure
}

// withAttributes wraps a block that cannot hold attributes. As in pandoc, so it
// does a figure, which was a paragraph when it got them.
func (c *Converter) withAttributes(b ast.Block, at markup.Place, written syntax.Attributes) ast.Block {
	_, isFigure := b.(*ast.Figure)
	if attributed, ok := b.(ast.Attributed); ok && !isFigure {
		c.job.Apply(at, written, attributed.Attributes())
		return b
	}
	var attr ast.Attr
	c.job.Apply(at, written, &attr)
	return ast.NewBlockWrapper(attr, b)
}

func (c *Converter) defineNote(n *block.Footnote) {
	outer := c.inNote
	c.inNote = true
	blocks := c.children(n, loose)
	c.inNote = outer
	if !n.Duplicate {
		c.job.DefineNote(n.At, n.Label, blocks, n.Size)
	}
}
