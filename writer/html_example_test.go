package writer_test

import (
	"html/template"
	"log"
	"os"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func ExampleHTML() {
	doc := &ast.Document{Blocks: []ast.Block{
		&ast.Header{Level: 1, Attr: ast.Attr{ID: "menu"}, Inlines: ast.Words("Menu")},
		&ast.Para{Inlines: ast.Words("Fish & chips")},
	}}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <section id="menu">
	// <h1>Menu</h1>
	// <p>Fish &amp; chips</p>
	// </section>
}

func ExampleHTML_template() {
	layout := template.Must(template.New("post").Parse(
		`<article data-tag="{{.Meta.tag}}"><h1>{{.Title}}</h1>{{.Body}}</article>`))
	doc := &ast.Document{
		Meta:   ast.MetaMap{"title": ast.MetaString("a < b"), "tag": ast.MetaString("maths")},
		Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("It is.")}},
	}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{Template: layout}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <article data-tag="maths"><h1>a &lt; b</h1><p>It is.</p></article>
}

func ExampleNewHTMLHook() {
	markOutsideLinks := writer.NewHTMLHook(func(out writer.HTMLOutput, link *ast.Link) error {
		out.Default(link)
		if strings.HasPrefix(link.URL, "https:") {
			out.Raw("&nbsp;↗")
		}
		return nil
	})
	doc := &ast.Document{Blocks: []ast.Block{
		&ast.Para{Inlines: []ast.Inline{ast.NewAutolink("https://djot.net")}},
	}}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{Hooks: []writer.HTMLHook{markOutsideLinks}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <p><a href="https://djot.net">https://djot.net</a>&nbsp;↗</p>
}
