package html

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Blocks writes a list of blocks. Headers among them open no sections.
func (r *Renderer) Blocks(blocks []ast.Block) {
	for _, block := range blocks {
		r.block(block, nil)
	}
}

func (r *Renderer) block(block ast.Block, outer *attrs) {
	if r.err != nil {
		return
	}
	if header, ok := block.(*ast.Header); ok && block == r.topLevel {
		r.section(header, outer)
	} else if len(r.config.Hooks) == 0 || !r.runHook(block, outer, 0) {
		r.defaultBlock(block, outer)
	}
	r.flushIfFull()
}

func (r *Renderer) defaultBlock(block ast.Block, outer *attrs) {
	switch node := block.(type) {
	case *ast.Para:
		r.tag("p", outer)
		r.Inlines(node.Inlines)
		if node == r.notes.lastPara {
			r.backlink()
		}
		r.Raw("</p>\n")
	case *ast.Plain:
		if outer.isEmpty() {
			r.Inlines(node.Inlines)
		} else {
			r.inlineElement("div", outer, node.Inlines)
		}
		r.Raw("\n")
	case *ast.Header:
		r.header(node, outer)
	case *ast.Div:
		r.div(node, outer)
	case *ast.BlockQuote:
		r.blockElement("blockquote", outer, node.Blocks)
	case *ast.BulletList:
		r.bulletList(node, outer)
	case *ast.OrderedList:
		r.orderedList(node, outer)
	case *ast.DefinitionList:
		r.definitionList(node, outer)
	case *ast.CodeBlock:
		r.codeBlock(node, outer)
	case *ast.RawBlock:
		if isHTML(node.Format) && node.Text != "" {
			r.Raw(node.Text)
			r.Raw("\n")
		} else if math := bareFormula(node.Format, node.Text); math != nil {
			r.block(&ast.Para{Inlines: []ast.Inline{math}}, outer)
		} else {
			r.takeDefinitions(node.Format, node.Text)
		}
	case *ast.LineBlock:
		r.lineBlock(node, outer)
	case *ast.HorizontalRule:
		r.tagLine("hr", outer)
	case *ast.Table:
		r.table(node, &attrs{node.Attr, outer})
	case *ast.Figure:
		r.tagLine("figure", &attrs{node.Attr, outer})
		r.figureContent(node)
		r.Raw("</figure>\n")
	}
}

func (r *Renderer) tagLine(name string, a *attrs) {
	r.tag(name, a)
	r.Raw("\n")
}

func (r *Renderer) endTagLine(name string) {
	r.endTag(name)
	r.Raw("\n")
}

func (r *Renderer) blockElement(name string, a *attrs, blocks []ast.Block) {
	r.tagLine(name, a)
	r.Blocks(blocks)
	r.endTagLine(name)
}

func (r *Renderer) div(div *ast.Div, outer *attrs) {
	block, rest, isWrapper := div.AsWrapper()
	switch {
	case isWrapper && sharesElement(&rest, block):
		if r.topLevel == div {
			r.topLevel = block
		}
		r.block(block, r.chain(rest, outer))
		r.wrappers--
		return
	case isWrapper:
	case div.HasClass("csl-bib-body"):
		rest = asData(div.Attr, "entry-spacing", "line-spacing")
	default:
		rest = div.Attr
	}
	r.blockElement("div", &attrs{rest, outer}, div.Blocks)
}

func (r *Renderer) codeBlock(code *ast.CodeBlock, outer *attrs) {
	language, rest := code.Language()
	class, highlighted := "", ""
	if r.config.Highlight != nil {
		if highlighted = r.config.Highlight(code); highlighted != "" {
			class, r.hasHighlights = "chroma", true
			rest = asData(rest, "startFrom")
		}
	}
	a := attrs{rest, outer}
	r.beginTag("pre")
	r.mayScroll(r.config.Page && hasLongLine(code.Text), &a)
	r.finishTag(class, "", &a)
	if language == "" {
		r.Raw("<code>")
	} else {
		r.Raw(`<code class="language-`)
		r.Value(language)
		r.Raw(`">`)
	}
	if highlighted != "" {
		r.Raw(highlighted)
	} else if code.Text != "" {
		r.Text(code.Text)
		r.Raw("\n")
	}
	r.Raw("</code></pre>\n")
}

func hasLongLine(text string) bool {
	for line := range strings.Lines(text) {
		if len(line)+7*strings.Count(line, "\t") > phoneColumns {
			return true
		}
	}
	return false
}

func (r *Renderer) lineBlock(block *ast.LineBlock, a *attrs) {
	r.beginTag("div")
	r.finishTag("line-block", "", a)
	r.lines(block)
	r.Raw("</div>\n")
}

func (r *Renderer) lines(block *ast.LineBlock) {
	for i, line := range block.Lines {
		if i > 0 {
			r.Raw("<br>\n")
		}
		r.Inlines(line)
	}
}

func (r *Renderer) figureContent(figure *ast.Figure) {
	r.Blocks(figure.Blocks)
	r.caption("figcaption", &figure.Caption)
}

func (r *Renderer) caption(name string, caption *ast.Caption) {
	if len(caption.Blocks) > 0 {
		r.tag(name, nil)
		r.compactBlocks(caption.Blocks)
		r.endTagLine(name)
	}
}

// compactBlocks writes the content of a cell or a caption, where a single
// Plain stays on the line of the tags.
func (r *Renderer) compactBlocks(blocks []ast.Block) {
	if len(blocks) == 1 {
		if plain, _ := blocks[0].(*ast.Plain); plain != nil {
			r.plainWithoutNewline(plain)
			return
		}
	}
	if len(blocks) > 0 {
		r.Raw("\n")
		r.Blocks(blocks)
	}
}

func (r *Renderer) plainWithoutNewline(plain *ast.Plain) {
	if len(r.config.Hooks) == 0 {
		r.Inlines(plain.Inlines)
		return
	}
	r.Raw(strings.TrimSuffix(r.Capture(func() { r.block(plain, nil) }), "\n"))
}
