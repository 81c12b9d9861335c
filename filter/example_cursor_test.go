package filter_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// show prints the tree that f makes of some Djot.
func show(f filter.Filter, djot string) {
	blocks, err := reader.Blocks(djot)
	doc := &ast.Document{Blocks: blocks}
	if err == nil {
		err = f.Apply(context.Background(), doc, filter.Env{Format: "revealjs", InputFiles: []string{"talk.dj"}})
	}
	if err != nil {
		fmt.Println(err)
	}
	fmt.Print(ast.Dump(doc.Blocks...))
}

func ExampleReplaceText() {
	show(filter.ReplaceText(regexp.MustCompile(`RFC (\d+)`), func(c *filter.InlineCursor, match []string) error {
		if _, inLink := filter.Enclosing[*ast.Link](c); inLink {
			return nil
		}
		c.Replace(&ast.Link{Inlines: ast.Words(match[0]), Target: ast.Target{URL: "rfc" + match[1] + ".html"}})
		return nil
	}), "Dates (RFC 3339) sort well.")
	// Output:
	// Para
	//   "Dates ("
	//   Link URL="rfc3339.html" "RFC 3339"
	//   ") sort well."
}

func ExampleNodeCursor_Attr() {
	show(filter.Walk{Para: func(c *filter.BlockCursor, _ *ast.Para) error {
		if c.Attr().HasClass("draft") {
			c.Delete()
		} else {
			c.Attr().AddClass("final")
		}
		return nil
	}}, "{.draft}\nNot yet.\n\nReady.")
	// Output:
	// Div {.final wrapper="1"}
	//   Para "Ready."
}

func ExampleWalk_ApplyToChildren() {
	dropRules := filter.Walk{HorizontalRule: func(c *filter.BlockCursor, _ *ast.HorizontalRule) error {
		c.Delete()
		return nil
	}}
	show(filter.Walk{BlockQuote: func(c *filter.BlockCursor, quote *ast.BlockQuote) error {
		return dropRules.ApplyToChildren(c.Context(), quote, c.Env())
	}}, "> Quoted.\n>\n> ***\n\n***")
	// Output:
	// BlockQuote
	//   Para "Quoted."
	// HorizontalRule
}

func ExampleWalk_ApplyToInlines() {
	title := ast.Words("Spring tides")
	err := filter.Walk{Space: func(c *filter.InlineCursor, _ *ast.Space) error {
		c.Replace(&ast.LineBreak{})
		return nil
	}}.ApplyToInlines(context.Background(), &title, filter.Env{})
	fmt.Print(ast.Dump(title...), err)
	// Output:
	// "Spring"
	// LineBreak
	// "tides"
	// <nil>
}

func ExampleCursor_Env() {
	show(filter.Walk{Document: func(c *filter.Cursor, _ *ast.Document) error {
		fmt.Println(c.Env().InputFiles, c.Format(), c.Env().FormatIs("html"))
		return nil
	}}, "")
	// Output: [talk.dj] revealjs true
}

func ExampleEnv_WithReporter() {
	doc := &ast.Document{Blocks: []ast.Block{&ast.CodeBlock{Text: "make"}}}
	env := filter.Env{}.WithReporter(func(d diag.Diagnostic) { fmt.Println(d) })
	err := filter.Walk{CodeBlock: func(c *filter.BlockCursor, _ *ast.CodeBlock) error {
		c.Warnf("no caption")
		return errors.New("no language")
	}}.Apply(context.Background(), doc, env)
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		fmt.Print(d.Message, " in ", ast.Dump(d.Nodes[0]))
	}
	// Output:
	// warning: no caption
	// no language in CodeBlock "make"
}
