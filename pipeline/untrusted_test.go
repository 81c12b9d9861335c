package pipeline_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// ownReader is a reader that the pipeline does not know.
type ownReader struct{ pipeline.Markup }

func TestUntrustedTextKeepsItsStart(t *testing.T) {
	for _, format := range []reader.Format{reader.Djot(), markdown.Markdown(), markdown.GFM()} {
		p := pipeline.Untrusted("")
		p.Reader, p.Citations = pipeline.Markup{Format: format}, true
		for _, comment := range []string{
			"---\nnote: first\n---\n\nsecond", "---\nnote: [first\n---\n\nsecond", "+++\nfirst = 1\n+++\n\nsecond",
			`{"meta":{"first":"second"}}`, "@first [@second]",
		} {
			html, _ := convert(t, p, pipeline.Job{Inputs: text(comment)})
			if !strings.Contains(html, "first") || !strings.Contains(html, "second") || strings.Contains(html, "citation") {
				t.Errorf("%s: %q gave %q", format.Name(), comment, html)
			}
		}
	}
	p := pipeline.Untrusted("")
	p.Reader = ownReader{}
	if err := p.Run(t.Context(), pipeline.Job{Inputs: text("---\nnote: I disagree\n---\n"), Output: io.Discard}); err == nil {
		t.Error("a comment was lost as metadata")
	}
	if html, _ := convert(t, p, pipeline.Job{Inputs: text(strings.Repeat("> ", 32) + "deep")}); !strings.Contains(html, "deep") {
		t.Errorf("got %q", html)
	}
}

func TestUntrustedLimitsHoldForAnyReader(t *testing.T) {
	large, deep := strings.Repeat(" ", 65<<10), strings.Repeat("> ", 33)+"a"
	deepJSON := `{"pandoc-api-version":[1,23],"meta":{},"blocks":[` + strings.Repeat(`{"t":"BlockQuote","c":[`, 200) + strings.Repeat("]}", 201)
	for _, test := range []struct {
		reader pipeline.Reader
		deep   string
	}{{pipeline.Markup{}, deep}, {pipeline.Markup{Format: markdown.GFM()}, deep}, {ownReader{}, deep}, {pipeline.JSON{}, deepJSON}} {
		p := pipeline.Untrusted("")
		p.Reader = test.reader
		for input, want := range map[string]reader.Limit{large: reader.SizeLimit, test.deep: reader.DepthLimit} {
			err := p.Run(t.Context(), pipeline.Job{Inputs: text(input), Output: io.Discard})
			problem, _ := errors.AsType[*diag.Diagnostic](err)
			if limit, ok := errors.AsType[*reader.LimitError](err); !ok || limit.Limit != want || problem.Code != pipeline.CodeTooLarge {
				t.Errorf("%T: want the limit %s, got %#v", test.reader, want, err)
			}
		}
	}
}
