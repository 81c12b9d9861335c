package writer_test

import (
	"log"
	"os"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func ExampleJSON() {
	doc := &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("Hi")}}}
	if err := writer.JSON(os.Stdout, doc, writer.JSONOptions{Version: pandocjson.API122}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"pandoc-api-version":[1,22,2,1],"meta":{},"blocks":[{"t":"Para","c":[{"t":"Str","c":"Hi"}]}]}
}
