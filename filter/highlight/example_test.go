package highlight_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/highlight"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func ExampleNew() {
	doc := &ast.Document{Blocks: []ast.Block{ast.NewCodeBlock(ast.Attr{}, "go", "return")}}
	if err := highlight.New(highlight.Options{}).Apply(context.Background(), doc, filter.Env{Format: "html"}); err != nil {
		log.Fatal(err)
	}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <div class="highlight">
	// <pre class="chroma"><code class="language-go"><span class="line"><span class="cl"><span class="k">return</span><span class="w">
	// </span></span></span></code></pre>
	// </div>
}

func ExampleStylesheet() {
	css, err := highlight.Stylesheet(highlight.Options{Style: "monokai"})
	if err != nil {
		log.Fatal(err)
	}
	for rule := range strings.Lines(css) {
		if strings.HasPrefix(rule, ".chroma .k ") {
			fmt.Print(rule)
		}
	}
	// Output: .chroma .k { color: #66d9ef }
}
