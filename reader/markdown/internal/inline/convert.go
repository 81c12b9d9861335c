package inline

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/textstyle"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// inlines converts the children of parent, which lie depth levels deep.
func (r *Reader) inlines(parent gold.Node, depth int) []ast.Inline {
	outer := r.begin()
	r.addChildren(parent, depth)
	return r.end(outer)
}

func (r *Reader) addChildren(parent gold.Node, depth int) {
	if depth > r.job.MaxDepth {
		r.job.FailTooDeep(r.source.Place(max(0, parent.Pos())))
		return
	}
	for child := parent.FirstChild(); child != nil && !r.job.Failed(); child = child.NextSibling() {
		if attributes, ok := child.NextSibling().(*attributeNode); ok && (!makesNoElement(child) || !attributes.mayBeProse) {
			r.addWithAttributes(child, attributes, depth)
			child = attributes
		} else {
			r.addNode(child, depth)
		}
	}
}

func (r *Reader) addNode(n gold.Node, depth int) {
	source := util.StringToReadOnlyBytes(r.source.Content)
	switch n := n.(type) {
	case *gold.Text:
		r.addSource(n.Value.Str(source))
		r.addBreak(n)
	case *node:
		if n.content != nil {
			*n.content = r.inlines(n, depth+1)
		}
		if span, ok := n.inline.(*ast.Span); ok {
			textstyle.Apply(span)
		}
		r.addRecorded(n.inline, n.Pos(), n.end)
	case *citeNode:
		r.addRecorded(r.cite(n, depth), n.Pos(), n.end)
	case *delimited:
		r.addDelimited(n, depth)
	case *opener:
		r.addText(n.marks())
	case *attributeNode:
		if n.mayBeProse {
			r.addAsProse(r.source.Content[n.Pos():n.end])
		} else {
			r.job.WarnUnattached(r.source.Range(n.Pos(), n.end))
		}
	case *gold.AutoLink:
		r.add(newAutolink(n.Label.Str(source), n.Destination.Str(source)))
	case *gold.RawHTML:
		html := n.Value.Str(source)
		r.job.Raw(r.source.Range(n.Pos(), n.Pos()+len(html)), "html", html)
		r.addRecorded(&ast.RawInline{Format: "html", Text: html}, n.Pos(), n.Pos()+len(html))
	}
}

func makesNoElement(n gold.Node) bool {
	switch n.(type) {
	case *gold.Text, *opener, *attributeNode:
		return true
	}
	return false
}

// addAsProse adds what was scanned as attributes. Its quotes come in pairs.
func (r *Reader) addAsProse(source string) {
	if parts := strings.Split(source, `"`); r.job.On.Has(syntax.Smart) {
		for i := 1; i < len(parts); i += 2 {
			parts[i] = "“" + parts[i] + "”"
		}
		source = strings.Join(parts, "")
	}
	for i, line := range strings.Split(source, "\n") {
		if i > 0 {
			r.add(&ast.SoftBreak{})
		}
		r.addSource(line)
	}
}

func (r *Reader) addRecorded(inline ast.Inline, start, end int) {
	if r.job.Record != nil {
		r.job.RecordNode(inline, r.source.Range(start, end))
	}
	r.add(inline)
}

func (r *Reader) addBreak(after *gold.Text) {
	if after.HardLineBreak() {
		r.add(&ast.LineBreak{})
	} else if after.SoftLineBreak() {
		r.add(&ast.SoftBreak{})
	}
}

func (r *Reader) addDelimited(n *delimited, depth int) {
	switch {
	case n.mark == '~' && n.count == 1:
		r.addText("~")
		r.addChildren(n, depth+1)
		r.addText("~")
	case n.mark == '~':
		r.add(&ast.Strikeout{Inlines: r.inlines(n, depth+1)})
	case n.mark == '\'' || n.mark == '"':
		quoted := &ast.Quoted{Type: ast.SingleQuote, Inlines: r.inlines(n, depth+n.count)}
		if n.mark == '"' {
			quoted.Type = ast.DoubleQuote
		}
		if n.count == 2 {
			quoted = &ast.Quoted{Type: quoted.Type, Inlines: []ast.Inline{quoted}}
		}
		r.add(quoted)
	case n.count == 1:
		r.add(&ast.Emph{Inlines: r.inlines(n, depth+1)})
	default:
		r.add(&ast.Strong{Inlines: r.inlines(n, depth+1)})
	}
}

// addWithAttributes gives attributes to an element, or to the end of a text.
func (r *Reader) addWithAttributes(n gold.Node, attributes *attributeNode, depth int) {
	if text, ok := n.(*gold.Text); ok {
		source := text.Value.Str(util.StringToReadOnlyBytes(r.source.Content))
		head := len(source)
		if !text.SoftLineBreak() && !text.HardLineBreak() {
			head -= r.finalToken(source)
		}
		r.addSource(source[:head])
		start := text.Value.Index().Start
		text.Value = newText(start+head, start+len(source)).Value
	}
	outer := r.begin()
	r.addNode(n, depth)
	target := r.end(outer)
	place := r.source.Range(attributes.Pos(), attributes.end)
	if len(target) == 1 {
		if attributed, ok := target[0].(ast.Attributed); ok {
			r.job.Apply(place, attributes.written, attributed.Attributes())
			r.add(target[0])
			return
		}
	}
	var attr ast.Attr
	r.job.Apply(place, attributes.written, &attr)
	wrapper := ast.NewInlineWrapper(attr, nil)
	wrapper.Inlines = target
	r.add(wrapper)
}
