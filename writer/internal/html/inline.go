package html

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/textstyle"
)

// Inlines writes a list of inlines.
func (r *Renderer) Inlines(inlines []ast.Inline) {
	unhooked := len(r.config.Hooks) == 0
	for i := 0; i < len(inlines) && r.err == nil; i++ {
		if unhooked {
			if i += r.plainWords(inlines[i:]); i == len(inlines) {
				return
			}
		}
		r.inline(inlines[i], nil)
	}
}

func (r *Renderer) inline(inline ast.Inline, outer *attrs) {
	if len(r.config.Hooks) == 0 || !r.runHook(inline, outer, 0) {
		r.defaultInline(inline, outer)
	}
	r.flushIfFull()
}

func (r *Renderer) defaultInline(inline ast.Inline, outer *attrs) {
	switch node := inline.(type) {
	case *ast.Span:
		r.span(textstyle.Without(node), outer)
	case *ast.Link:
		r.link(node, outer)
	case *ast.Image:
		r.image(node, outer)
	case *ast.Emph:
		r.inlineElement("em", outer, node.Inlines)
	case *ast.Strong:
		r.inlineElement("strong", outer, node.Inlines)
	case *ast.Underline:
		r.inlineElement("u", outer, node.Inlines)
	case *ast.Strikeout:
		r.inlineElement("del", outer, node.Inlines)
	case *ast.Superscript:
		r.inlineElement("sup", outer, node.Inlines)
	case *ast.Subscript:
		r.inlineElement("sub", outer, node.Inlines)
	case *ast.SmallCaps:
		r.beginTag("span")
		r.finishTag("smallcaps", "", outer)
		r.Inlines(node.Inlines)
		r.Raw("</span>")
	case *ast.Code:
		r.tag("code", &attrs{node.Attr, outer})
		r.Text(node.Text)
		r.Raw("</code>")
	case *ast.Math:
		r.math(node, outer)
	case *ast.LineBreak:
		r.tag("br", outer)
		r.Raw("\n")
	case *ast.RawInline:
		if isHTML(node.Format) {
			r.Raw(node.Text)
		} else if math := bareFormula(node.Format, node.Text); math != nil {
			r.inline(math, outer)
		} else {
			r.takeDefinitions(node.Format, node.Text)
		}
	case *ast.Note:
		r.note(node, outer)
	case *ast.Str, *ast.Space, *ast.SoftBreak, *ast.Cite, *ast.Quoted:
		r.bareInline(inline, outer)
	}
}

// bareInline writes an inline that has no element, so needs a span to hold
// attributes.
func (r *Renderer) bareInline(inline ast.Inline, a *attrs) {
	needsSpan := !a.isEmpty()
	if needsSpan {
		r.tag("span", a)
	}
	switch node := inline.(type) {
	case *ast.Str:
		r.withEntities(node.Text, inProse)
	case *ast.Space:
		r.Raw(" ")
	case *ast.SoftBreak:
		r.Raw("\n")
	case *ast.Cite:
		r.Inlines(node.Inlines)
	case *ast.Quoted:
		r.quoted(node)
	default: // has an element
	}
	if needsSpan {
		r.Raw("</span>")
	}
}

func (r *Renderer) quoted(node *ast.Quoted) {
	if node.Type > ast.DoubleQuote {
		r.failEnum("quote type", node.Type)
	}
	opening, closing := node.Type.Marks()
	r.Raw(opening)
	r.Inlines(node.Inlines)
	r.Raw(closing)
}

func (r *Renderer) inlineElement(name string, a *attrs, inlines []ast.Inline) {
	r.tag(name, a)
	r.Inlines(inlines)
	r.endTag(name)
}

func (r *Renderer) span(span *ast.Span, outer *attrs) {
	if len(span.KeyValues) > 0 && r.keyedSpan(span, outer) {
		return
	}
	if len(span.Classes) > 0 && r.editSpan(span, outer) {
		return
	}
	r.inlineElement("span", &attrs{span.Attr, outer}, span.Inlines)
}

// keyedSpan writes span if it is one of the conventions that have a key.
func (r *Renderer) keyedSpan(span *ast.Span, outer *attrs) bool {
	if inline, rest, ok := span.AsWrapper(); ok {
		if sharesElement(&rest, inline) {
			r.wrapped(inline, rest, outer)
		} else {
			r.inlineElement("span", &attrs{rest, outer}, span.Inlines)
		}
		return true
	}
	if label, note, ok := span.AsSharedNote(); ok {
		return r.sharedNote(label, note, outer)
	}
	if _, rest, ok := span.AsSymbol(); ok {
		r.wrapped(span.Inlines[0], rest, outer)
		return true
	}
	return false
}

func (r *Renderer) wrapped(inline ast.Inline, attr ast.Attr, outer *attrs) {
	r.inline(inline, r.chain(attr, outer))
	r.wrappers--
}

// editSpan writes span if it is marked, inserted or deleted text.
func (r *Renderer) editSpan(span *ast.Span, outer *attrs) bool {
	if inlines, rest, ok := span.AsMark(); ok {
		r.inlineElement("mark", &attrs{rest, outer}, inlines)
	} else if inlines, rest, ok := span.AsInserted(); ok {
		r.inlineElement("ins", &attrs{rest, outer}, inlines)
	} else if inlines, rest, ok := span.AsDeleted(); ok {
		r.inlineElement("del", &attrs{rest, outer}, inlines)
	} else {
		return false
	}
	return true
}

func (r *Renderer) link(link *ast.Link, outer *attrs) {
	a := attrs{link.Attr, outer}
	if len(link.Classes) > 0 {
		if _, rest, ok := link.AsAutolink(); ok {
			a.Attr = rest
		}
	}
	// HTML has no link within a link, but Djot's reference writes one.
	if r.inLink && (r.config.Page || isBareAddress(link)) {
		r.innerLink(link, &a)
		return
	}
	r.beginTag("a")
	if _, rest, ok := link.AsUndefinedReference(); ok {
		a.Attr = rest
	} else {
		r.attribute("href", link.URL)
	}
	r.defaultAttribute("title", link.Title, &a)
	r.finishTag("", "", &a)
	inLink := r.inLink
	r.inLink = true
	r.Inlines(link.Inlines)
	r.inLink = inLink
	if r.Raw("</a>"); !inLink {
		r.buf, r.afterLink = append(r.buf, r.afterLink...), r.afterLink[:0]
	}
}

// innerLink writes a link without its target, since the outer one takes the click.
func (r *Renderer) innerLink(link *ast.Link, a *attrs) {
	if a.isEmpty() {
		r.Inlines(link.Inlines)
	} else {
		r.inlineElement("span", a, link.Inlines)
	}
}

// isBareAddress reports whether link only repeats its text, as an autolink does.
func isBareAddress(link *ast.Link) bool {
	if len(link.Inlines) != 1 {
		return false
	}
	word, _ := link.Inlines[0].(*ast.Str)
	return word != nil && (link.URL == word.Text || link.URL == "http://"+word.Text || link.URL == "mailto:"+word.Text)
}

func isHTML(format string) bool {
	return strings.EqualFold(format, "html") || strings.EqualFold(format, "html5")
}
