package djot2pandoc_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

func TestTextThatLooksLikeJSONIsDjot(t *testing.T) {
	html, err := djot2pandoc.HTML(`{"pandoc-api-version":[1,23],"meta":{},"blocks":[]}`)
	if err != nil || !strings.Contains(html, "pandoc-api-version") {
		t.Errorf("got %q, %v", html, err)
	}
}

func TestLongUntrustedTextIsRefused(t *testing.T) {
	html, err := djot2pandoc.UntrustedHTML(strings.Repeat("word ", 20_000), "")
	if problem, ok := errors.AsType[*diag.Diagnostic](err); html != "" || !ok || problem.Code != pipeline.CodeTooLarge {
		t.Errorf("got %.20q, %v", html, err)
	}
}
