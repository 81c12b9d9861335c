package site_test

import (
	"context"
	"embed"
	"fmt"
	"log"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/site"
)

//go:embed testdata/manual
var manual embed.FS

// A program converts the pages that it has embedded, and keeps them to serve.
func Example() {
	pages := map[string][]byte{}
	builder := site.Builder{
		Write: func(path string, content []byte) error {
			pages[path] = content
			return nil
		},
		Report: func(d diag.Diagnostic) { log.Print(d) },
	}
	s := site.Open(manual, site.Options{Dir: "testdata/manual"})
	if err := builder.Build(context.Background(), s); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", pages["index.html"])
	// Output:
	// <section id="Tides">
	// <h1>Tides</h1>
	// <p>Begin with <a href="guide/start.html#Basics">the basics</a>.</p>
	// </section>
}

func ExampleSite_Resolve() {
	s := site.Open(manual, site.Options{Dir: "testdata/manual"})
	fmt.Println(s.Resolve("guide/start.dj", "../index.html", nil).Page.Path)
	fmt.Println(s.Resolve("guide/start.dj", "next.dj", nil).Fault)
	// Output:
	// index.dj
	// the link to "next.dj" leads to no page
}
