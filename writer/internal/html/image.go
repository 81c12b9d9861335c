package html

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func (r *Renderer) image(image *ast.Image, outer *attrs) {
	a := attrs{image.Attr, outer}
	r.beginTag("img")
	if !a.has("alt") && r.beginValue("alt") {
		r.altText(image.Inlines)
		r.Raw(`"`)
	}
	if _, rest, ok := image.AsUndefinedReference(); ok {
		a.Attr = rest
	} else {
		r.attribute("src", image.URL)
	}
	r.defaultAttribute("title", image.Title, &a)
	style := ""
	if r.config.Page {
		style = takeSizes(&a.Attr)
	}
	r.finishTag("", style, &a)
}

// takeSizes turns a width or height with a unit into a style, since the
// attributes allow only pixels.
func takeSizes(attr *ast.Attr) (style string) {
	for _, key := range [...]string{"width", "height"} {
		size := attr.Get(key)
		number := strings.TrimRight(size, "%abcdefghijklmnopqrstuvwxyz")
		if number != size && number != "" && strings.Trim(number, "0123456789.") == "" {
			style += " " + key + ": " + size + ";"
			attr.Unset(key)
		}
	}
	return strings.TrimPrefix(style, " ")
}

// altText writes the plain text of inlines, but with their line endings, as part
// of an attribute's value.
func (r *Renderer) altText(inlines []ast.Inline) {
	for _, inline := range inlines {
		switch inline := inline.(type) {
		case *ast.Str:
			r.Value(inline.Text)
		case *ast.SoftBreak, *ast.LineBreak:
			r.Raw("\n")
		case *ast.Space:
			r.Raw(" ")
		case *ast.Code, *ast.Math:
			r.Value(ast.PlainText(inline))
		case *ast.Quoted:
			opening, closing := inline.Type.Marks()
			r.Value(opening)
			r.altText(inline.Inlines)
			r.Value(closing)
		case *ast.Cite:
			r.altText(inline.Inlines)
		default:
			ast.VisitChildren(inline, func(list *[]ast.Inline) { r.altText(*list) }, func(*[]ast.Block) {})
		}
	}
}
