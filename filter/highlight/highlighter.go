package highlight

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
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
	done     map[blockKey]string
	doneSize int
}

// maxDoneSize is the size in bytes at which a Highlighter forgets its results.
const maxDoneSize = 32 << 20

type blockKey struct {
	language, text string
	numbered       bool
	firstLine      int
}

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
		language, attr := languageOf(code)
		first, err := firstLine(&attr)
		if err != nil {
			warn([]ast.Node{code}, "%v", err)
		}
		key := blockKey{language, code.Text, numbersAll || slices.ContainsFunc(attr.Classes, asksForNumbers), first}
		markup, err := h.markup(ctx, &l, key)
		if err != nil && ctx.Err() == nil && !errors.Is(err, errGivenUp) {
			warn([]ast.Node{code}, "a block of %s is left plain: %v", language, err)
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

func (h *Highlighter) markup(ctx context.Context, l *lexing, key blockKey) (string, error) {
	if key.language == "" {
		return "", nil
	}
	h.mutex.Lock()
	markup, ok := h.done[key]
	h.mutex.Unlock()
	if ok {
		return markup, nil
	}
	tokens, err := l.tokens(ctx, key.language, key.text)
	if tokens == nil {
		return "", err
	}
	markup = listing{key.language, tokens, key.numbered, key.firstLine}.markup()

	key.language, key.text = strings.Clone(key.language), strings.Clone(key.text) // or the whole source stays in memory
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.doneSize += len(key.text) + len(markup); h.done == nil || h.doneSize > maxDoneSize {
		h.done, h.doneSize = map[blockKey]string{}, 0
	}
	h.done[key] = markup
	return markup, nil
}

// firstLine returns 1 with its error.
func firstLine(attr *ast.Attr) (int, error) {
	text, ok := attr.Lookup("startFrom")
	if !ok {
		return 1, nil
	}
	line, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 1, fmt.Errorf("startFrom=%q is not a line number", text)
	}
	return int(line), nil
}
