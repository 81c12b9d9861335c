package transform_test

import (
	"context"
	"log"
	"os"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func convert(djot string, f filter.Filter) *ast.Document {
	doc, _, err := reader.Read(reader.Options{}, reader.Source{Name: "example.dj", Text: djot})
	if err != nil {
		log.Fatal(err)
	}
	if err := f.Apply(context.Background(), doc, filter.Env{Format: "html"}); err != nil {
		log.Fatal(err)
	}
	return doc
}

func printHTML(blocks []ast.Block) {
	if err := writer.HTML(os.Stdout, &ast.Document{Blocks: blocks}, writer.HTMLOptions{}); err != nil {
		log.Fatal(err)
	}
}

func ExampleSafe() {
	doc := convert("[Click](javascript:steal){onclick=steal} `<script>`{=html}", transform.Safe(transform.SafeOptions{}))
	printHTML(doc.Blocks)
	// Output: <p><span>Click</span> <code>&lt;script&gt;</code></p>
}

func ExampleTableOfContents() {
	doc := convert("# Tides\n\n## Spring tides\n\n# Winds", filter.Chain{
		transform.NumberSections(),
		transform.TableOfContents(transform.TableOfContentsOptions{Depth: 1}),
		transform.PrefixIdentifiers("sea-"),
	})
	printHTML(doc.Meta["table-of-contents"].(ast.MetaBlocks))
	// Output:
	// <ul>
	// <li>
	// <a href="#sea-Tides"><span class="toc-section-number">1</span> Tides</a>
	// </li>
	// <li>
	// <a href="#sea-Winds"><span class="toc-section-number">2</span> Winds</a>
	// </li>
	// </ul>
}

func ExampleShiftHeadings() {
	printHTML(convert("# Tides", transform.ShiftHeadings(1)).Blocks)
	// Output:
	// <section id="Tides">
	// <h2>Tides</h2>
	// </section>
}
