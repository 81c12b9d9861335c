package html

import (
	"cmp"
	"path"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

func (r *Renderer) image(image *ast.Image, outer *attrs) {
	a := attrs{image.Attr, outer}
	if name := mediaElement(image.URL); name != "" && r.config.Page {
		r.media(name, image, &a)
		return
	}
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

// mediaElement returns "video" or "audio" for the URL of one, or "".
func mediaElement(url string) string {
	for _, name := range [...]string{"video", "audio"} {
		if strings.HasPrefix(url, "data:"+name+"/") {
			return name
		}
	}
	file, _ := ident.SplitURL(url)
	switch strings.ToLower(path.Ext(file)) {
	case ".mp4", ".m4v", ".webm", ".ogv", ".mov", ".mkv":
		return "video"
	case ".mp3", ".m4a", ".aac", ".ogg", ".oga", ".opus", ".wav", ".flac":
		return "audio"
	}
	return ""
}

// media writes a player, whose content is for browsers that cannot play it. Within
// a link it has no controls, which would take the click.
func (r *Renderer) media(name string, image *ast.Image, a *attrs) {
	description := cmp.Or(a.Get("alt"), ast.PlainText(image.Inlines...))
	a.Unset("alt")
	r.beginTag(name)
	r.attribute("src", image.URL)
	if !r.inLink {
		r.attribute("controls", "")
	}
	r.defaultAttribute("aria-label", description, a)
	r.defaultAttribute("title", image.Title, a)
	r.finishTag("", takeSizes(&a.Attr), a)
	text := []ast.Inline{&ast.Str{Text: cmp.Or(description, path.Base(image.URL))}}
	r.link(&ast.Link{Inlines: text, Target: ast.Target{URL: image.URL}}, nil)
	r.endTag(name)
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
