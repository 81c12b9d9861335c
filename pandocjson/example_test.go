package pandocjson_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

func ExampleDecode() {
	input := strings.NewReader(`{"pandoc-api-version":[1,22],"meta":{},"blocks":[{"t":"Para","c":[{"t":"Str","c":"Hello"}]}]}`)
	doc, version, err := pandocjson.Decode(input, pandocjson.DecodeOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(version, ast.PlainText(doc))
	// Output: 1.22 Hello
}

func ExampleEncode() {
	doc := &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("Hello")}}}
	if err := pandocjson.Encode(os.Stdout, doc, pandocjson.EncodeOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output: {"pandoc-api-version":[1,23,1,2],"meta":{},"blocks":[{"t":"Para","c":[{"t":"Str","c":"Hello"}]}]}
}

func ExampleDecodeError() {
	_, _, err := pandocjson.Decode(strings.NewReader(`{"blocks":[{"t":"Para","c":"Hello"}]}`), pandocjson.DecodeOptions{})
	if fault, ok := errors.AsType[*pandocjson.DecodeError](err); ok {
		fmt.Println(fault.Path)
		fmt.Println(fault)
	}
	// Output:
	// blocks[0].c
	// blocks[0].c: want a list of inlines, found a string (at byte 34)
}
