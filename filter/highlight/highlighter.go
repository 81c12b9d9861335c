package highlight

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// CodeNotHighlighted is the code of the warning for code that is left plain, or
// not coloured as the document asks.
const CodeNotHighlighted = "not-highlighted"

//go:embed default.css
var defaultCSS string

// A Highlighter colours code while the HTML is written, as a pipeline's
// Highlighter. Unlike the filter it leaves the tree alone, so it is safe after
// transform.Safe. The zero value is ready to use, for many documents at once.
type Highlighter struct {
	// Style is one of [Styles]. Without it or a Theme, the document's "highlight-style"
	// decides, and without that the colours follow the page into light and dark.
	Style string
	// Theme is the text of one of pandoc's .theme files.
	Theme string

	mutex sync.Mutex
	// done holds recent results, so that a preview colours only what has changed.
	done     map[block]string
	doneSize int
}

// maxDoneSize is the size in bytes at which a Highlighter forgets its results.
const maxDoneSize = 32 << 20

// Check returns the error for an unknown Style or a faulty Theme.
func (h *Highlighter) Check() error {
	_, err := h.stylesheet(nil)
	return err
}

// Start returns the function that gives the markup of each block of one document,
// and the stylesheet for it. These are the fields of a writer.HTMLHighlighter.
func (h *Highlighter) Start(ctx context.Context, meta ast.MetaMap, env filter.Env) (colour func(*ast.CodeBlock) string, css string) {
	warn := func(nodes []ast.Node, format string, args ...any) {
		env.Report(diag.Diagnostic{Code: CodeNotHighlighted, Nodes: nodes, Message: fmt.Sprintf(format, args...)})
	}
	if style, _ := meta.Text("highlight-style"); style == "none" && h.Style == "" && h.Theme == "" {
		return nil, ""
	}
	css, err := h.stylesheet(meta)
	if err != nil {
		warn(nil, "code has the default colours: %v", err)
		css = defaultCSS
	}
	if wanted, stated := meta.Bool("highlight-stylesheet"); stated && !wanted {
		css = ""
	}
	numbersAll, _ := meta.Bool("highlight-line-numbers")
	var l lexing
	return func(code *ast.CodeBlock) string {
		b, _, err := blockOf(code, numbersAll)
		if err != nil {
			warn([]ast.Node{code}, "%v", err)
		}
		markup, err := h.markup(ctx, &l, b)
		if err != nil && ctx.Err() == nil {
			warn([]ast.Node{code}, "a block of %s is left plain: %v", b.language, err)
		}
		return markup
	}, css
}

func (h *Highlighter) stylesheet(meta ast.MetaMap) (string, error) {
	if h.Theme != "" {
		style, err := parseTheme([]byte(h.Theme))
		if err != nil {
			return "", err
		}
		return theme{light: style}.stylesheet()
	}
	opts := Options{Style: h.Style}
	if h.Style == "" {
		opts.Style, _ = meta.Text("highlight-style")
		opts.DarkStyle, _ = meta.Text("highlight-dark-style")
	}
	if (opts.Style == "" || opts.Style == "default" || opts.Style == "idiomatic") && opts.DarkStyle == "" {
		return defaultCSS, nil
	}
	return Stylesheet(opts)
}

func (h *Highlighter) markup(ctx context.Context, l *lexing, b block) (string, error) {
	if b.language == "" {
		return "", nil
	}
	h.mutex.Lock()
	markup, ok := h.done[b]
	h.mutex.Unlock()
	if ok {
		return markup, nil
	}
	tokens, err := l.tokens(ctx, b.language, b.text)
	if tokens == nil {
		return "", err
	}
	markup = listing{b, tokens}.markup()

	b.language, b.text = strings.Clone(b.language), strings.Clone(b.text) // or the whole source stays in memory
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.doneSize += len(b.text) + len(markup); h.done == nil || h.doneSize > maxDoneSize {
		h.done, h.doneSize = map[block]string{}, 0
	}
	h.done[b] = markup
	return markup, nil
}
