package ast_test

import (
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func ExampleValidate() {
	fmt.Println(ast.Validate(&ast.Div{Blocks: []ast.Block{nil}}))
	// Output: a nil node is in a *ast.Div
}

func ExampleEqual() {
	para := &ast.Para{Inlines: ast.Words("high water")}
	fmt.Println(ast.Equal(para, ast.Clone(para)), ast.EqualAll(para.Inlines, ast.Words("low water")))
	// Output: true false
}

func ExampleAttrs() {
	table := ast.NewTable(nil, []string{"Dover", "06:12"})
	table.ID, table.Bodies[0].Rows[0].ID = "tides", "dover"
	for attr := range ast.Attrs(table) {
		if attr.ID != "" {
			fmt.Println(attr.ID)
		}
	}
	// Output:
	// tides
	// dover
}

func ExampleDump() {
	link := &ast.Link{Inlines: ast.Words("tide tables"), Target: ast.Target{URL: "tides.html"}}
	fmt.Print(ast.Dump(&ast.Document{
		Meta: ast.MetaMap{"draft": ast.MetaBool(true)},
		Blocks: []ast.Block{
			&ast.Header{Level: 1, Attr: ast.Attr{ID: "top", Classes: []string{"big"}}, Inlines: ast.Words("High water")},
			&ast.Para{Inlines: append(ast.Words("See the "), link, &ast.Str{Text: ", p. 3"})},
		},
	}))
	// Output:
	// Document
	//   draft: MetaBool true
	//   Header 1 {#top .big} "High water"
	//   Para
	//     "See the "
	//     Link URL="tides.html" "tide tables"
	//     Str ", p. 3"
}

func ExampleNewTable() {
	fmt.Print(ast.Dump(ast.NewTable([]string{"Port", "High water"}, []string{"Dover"})))
	// Output:
	// Table
	//   ColSpec
	//   ColSpec
	//   Head
	//     Row
	//       Cell
	//         Plain "Port"
	//       Cell
	//         Plain "High water"
	//   Body
	//     Row
	//       Cell
	//         Plain "Dover"
	//       Cell
}

func ExampleToInlines() {
	quote := &ast.BlockQuote{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("Run this:")}, &ast.CodeBlock{Text: "make"}}}
	fmt.Print(ast.Dump(ast.ToInlines(quote)...))
	// Output:
	// "Run this:"
	// LineBreak
	// Code "make"
}

func ExampleMergeText() {
	pieces := []ast.Inline{&ast.Str{Text: "sea"}, &ast.Str{Text: "side "}, &ast.Space{}, &ast.Str{Text: "town"}, &ast.LineBreak{}}
	fmt.Print(ast.Dump(ast.MergeText(pieces)...))
	// Output:
	// "seaside town"
	// LineBreak
}

func ExampleSections() {
	heading := func(level int, text string) ast.Block { return &ast.Header{Level: level, Inlines: ast.Words(text)} }
	blocks := []ast.Block{&ast.Para{}, heading(2, "Preface"), heading(1, "Tides"), heading(3, "Neap"), &ast.Para{}, heading(2, "Spring")}
	for _, section := range ast.Sections(blocks) {
		fmt.Println(ast.PlainText(section.Header), section.Start, section.End)
		for _, inner := range section.Subsections {
			fmt.Println(" ", ast.PlainText(inner.Header), len(inner.Blocks))
		}
	}
	// Output:
	// Preface 1 2
	// Tides 2 6
	//   Neap 1
	//   Spring 0
}

func ExampleIdentifiers() {
	ids := ast.NewIdentifiers(&ast.Header{Attr: ast.Attr{ID: "Tide-tables"}})
	fmt.Println(ids.Has("Tide-tables"), ids.Unique("Tide tables"), ids.Unique("Tide tables"), ids.Unique("Ports?"))
	// Output: true Tide-tables-1 Tide-tables-2 Ports
}

func ExampleMetaMap_Inlines() {
	meta := ast.MetaMap{"title": ast.MetaInlines{&ast.Emph{Inlines: ast.Words("Spring tides")}}}
	inlines, _ := meta.Inlines("title")
	blocks, _ := meta.Blocks("title")
	fmt.Print(ast.Dump(inlines...), ast.Dump(blocks...))
	// Output:
	// Emph "Spring tides"
	// Para
	//   Emph "Spring tides"
}

func ExampleMetaMap_Decode() {
	meta := ast.MetaMap{"author": ast.MetaString("The Harbour Office"), "toc-depth": ast.MetaString("deep")}
	var options struct {
		Authors  []string `meta:"author"`
		TOCDepth int
	}
	err := meta.Decode(&options)
	fmt.Printf("%q\n%v\n", options.Authors, err)
	// Output:
	// ["The Harbour Office"]
	// metadata toc-depth: want a whole number, found "deep"
}

func ExampleMetaMap_Encode() {
	meta := ast.MetaMap{"title": ast.MetaString("Tides")}
	if err := meta.Encode(struct{ WordCount int }{1200}); err != nil {
		fmt.Println(err)
	}
	fmt.Print(ast.Dump(meta))
	// Output:
	// MetaMap
	//   title: MetaString "Tides"
	//   word-count: MetaString "1200"
}
