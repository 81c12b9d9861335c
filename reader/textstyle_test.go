package reader_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func TestTextStylesAreWrittenAsTyped(t *testing.T) {
	for _, text := range []string{
		"[a]{.smallcaps} [b]{#i .c .underline} [d]{.underline .smallcaps} [[e]{.smallcaps}]{.smallcaps}\n",
		"_a_{.smallcaps} {+b+}{.underline} {-c-}{.smallcaps} {=d=}{.underline} :e:{.underline} []{.smallcaps}\n",
		"[a]{.inserted .underline} [b]{.deleted .smallcaps}\n",
	} {
		doc, _, err := reader.Read(reader.Options{}, reader.Source{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		warnings, err := writer.WriteDjot(&got, doc, writer.DjotOptions{Wrap: writer.WrapNone})
		if got.String() != text || len(warnings) > 0 || err != nil {
			t.Errorf("%s is written as\n%s%v %v", text, &got, warnings, err)
		}
	}
}

func TestTextStylesInMarkdown(t *testing.T) {
	doc, _, err := reader.Read(reader.Options{Format: markdown.Markdown()}, reader.Source{Text: "[a]{.smallcaps} [b]{.underline} [c]{.d}"})
	const want = `Para[Span({.smallcaps} [SmallCaps["a"]]) _ Span({.underline} [Underline["b"]]) _ Span({.d} ["c"])]` + "\n"
	if err != nil || notation(doc) != want {
		t.Errorf("got %s, %v", notation(doc), err)
	}
}
