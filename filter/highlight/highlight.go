// Package highlight colours code blocks for HTML output, with chroma. A
// [Highlighter] works within our HTML writer, and the filter from [New] for any
// writer of HTML, pandoc's too.
//
// It is on chroma 3, which unlike 2 reads a lexer or a style only when that is
// first used, and so adds little to a program's start.
package highlight

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// Markup is the form that highlighted code takes.
type Markup uint8

const (
	// Classes is raw HTML with CSS classes, which needs the [Stylesheet].
	Classes Markup = iota
	// InlineStyles is raw HTML with style attributes, for e-mail and feeds.
	InlineStyles
	// Spans is like Classes, but made of Div and Span nodes without a <pre>.
	// Unlike raw HTML, it passes through transform.Safe.
	Spans
)

// Options adjusts [New] and [Stylesheet].
type Options struct {
	Markup Markup
	// Style is one of [Styles]. Empty means "github".
	Style string
	// DarkStyle, if set, is for readers who prefer a dark page. It has no
	// effect with InlineStyles.
	DarkStyle string
	// LineNumbers numbers the lines of every block, not only of those that have
	// the class "numberLines". The attribute "startFrom" gives the first number.
	LineNumbers bool
	// OmitStylesheet keeps the stylesheet out of the metadata, for pages that
	// link to it.
	OmitStylesheet bool
}

// New returns a filter that replaces each code block in a known language with a
// Div of the class "highlight", which has the block's identifier and other
// attributes but startFrom. If it does so with classes, it adds the stylesheet to the
// metadata's "header-includes", where a standalone page finds it.
//
// The filter does nothing unless the output format is HTML, a format based on
// it, or empty. An unknown style is an error when the filter is applied.
func New(opts Options) filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		theme, err := newTheme(opts)
		if err != nil || env.Format != "" && !pandoc.Is(env.Format, pandoc.HTMLFamily) {
			return err
		}
		h := &replacer{theme: theme, opts: opts}
		if err := (filter.Walk{CodeBlock: h.codeBlock}).Apply(ctx, doc, env); err != nil {
			return err
		}
		if !h.used || opts.Markup == InlineStyles || opts.OmitStylesheet {
			return nil
		}
		css, err := theme.stylesheet()
		if err == nil {
			addToHead(doc, "<style>\n"+css+"</style>")
		}
		return err
	})
}

func addToHead(doc *ast.Document, html string) {
	const key = "header-includes"
	if doc.Meta == nil {
		doc.Meta = ast.MetaMap{}
	}
	// It goes first, so that the author's own rules win.
	doc.Meta[key] = append(ast.MetaList{ast.MetaBlocks{&ast.RawBlock{Format: "html", Text: html}}}, doc.Meta.List(key)...)
}

// replacer holds the filter's state for one document.
type replacer struct {
	theme
	lexing
	opts Options
	used bool
}

func (h *replacer) codeBlock(c *filter.BlockCursor, code *ast.CodeBlock) error {
	b, attr, attrErr := blockOf(code, h.opts.LineNumbers)
	tokens, err := h.tokens(c.Context(), b.language, b.text)
	if tokens == nil {
		if err != nil && c.Context().Err() == nil {
			c.Warnf("a block of %s is left plain: %v", b.language, err)
		}
		return c.Context().Err()
	}
	if attrErr != nil {
		c.Warnf("%v", attrErr)
	}
	content, err := h.render(listing{b, tokens})
	if err != nil {
		return err
	}
	attr.Unset("startFrom")
	attr.Classes = append([]string{"highlight"}, attr.Classes...)
	c.Replace(&ast.Div{Attr: attr, Blocks: []ast.Block{content}})
	h.used = true
	return nil
}

func (h *replacer) render(code listing) (ast.Block, error) {
	if h.opts.Markup == Spans {
		return code.spans(), nil
	}
	return code.rawHTML(h.light, h.opts.Markup == Classes)
}
