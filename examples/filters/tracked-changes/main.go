// Tracked-changes turns {+insertions+} and {-deletions-} into changes that Word
// can accept or reject. Other formats than docx keep them as they are.
//
// A change may say who made it and when:
//
//	{+soon+}{author="Legal" date="2026-03-01T09:00:00Z"}
//
// The default author is the first one in the metadata.
package main

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() { filter.Main(filter.Walk{Span: track}) }

func track(c *filter.InlineCursor, span *ast.Span) error {
	if c.Format() != "docx" {
		return nil
	}
	if text, attr, ok := span.AsInserted(); ok {
		c.Replace(change("insertion", text, attr, c.Meta()))
	} else if text, attr, ok := span.AsDeleted(); ok {
		c.Replace(change("deletion", text, attr, c.Meta()))
	}
	return nil
}

// change returns the span that pandoc's docx writer takes for a tracked change.
func change(class string, text []ast.Inline, attr ast.Attr, meta ast.MetaMap) *ast.Span {
	attr.AddClass(class)
	if authors := meta.Strings("author"); len(authors) > 0 && attr.Get("author") == "" {
		attr.Set("author", authors[0])
	}
	return &ast.Span{Attr: attr, Inlines: text}
}
