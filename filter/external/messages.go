package external

import (
	"bytes"
	"fmt"
	"maps"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// The codes of this package's warnings.
const (
	CodePandoc    = "pandoc"     // pandoc has warned
	CodeLostImage = "lost-image" // an image has no file, which LaTeX needs
)

// messages is pandoc's standard error. It takes out the signals of checkpoints,
// reports the warnings, and shows the rest as it is.
type messages struct {
	*run
	line     []byte   // not yet ended
	warning  []string // the lines of a warning that may go on
	seen     map[string]bool
	quotable map[string]ast.Node
}

// longestLine bounds what is held for a program that never ends its line.
const longestLine = 64 << 10

func (m *messages) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		if m.line = append(m.line, part...); part[len(part)-1] == '\n' || len(m.line) > longestLine {
			m.endLine()
		}
	}
	return len(data), nil
}

// flush is for when pandoc has ended.
func (m *messages) flush() {
	if len(m.line) > 0 {
		m.line = append(m.line, '\n')
		m.endLine()
	}
	m.endWarning()
	maps.Copy(m.warned, m.seen)
}

func (m *messages) endLine() {
	line, signal, signalled := strings.Cut(strings.NewReplacer(m.loaders...).Replace(string(m.line)), signalPrefix)
	m.line = m.line[:0]
	// A filter may have left its own line open.
	before, text, warns := strings.Cut(line, "[WARNING] ")
	switch {
	case warns:
		m.show(before)
		m.warning = []string{strings.TrimSpace(text)}
	case m.warning != nil && strings.HasPrefix(line, "  "):
		m.warning = append(m.warning, strings.TrimSpace(line))
	default:
		if _, name, failed := strings.Cut(line, "Error running filter "); failed {
			m.named = strings.TrimSuffix(strings.TrimSpace(name), ":")
		}
		if !strings.HasPrefix(line, "[INFO] ") || !strings.Contains(line, " filter "+m.scratch) {
			m.show(line)
		}
	}
	var event string
	var done int
	if _, err := fmt.Sscan(signal, &event, &done); signalled && err == nil {
		m.signal(event, done)
	}
}

func (m *messages) show(text string) {
	if m.endWarning(); text != "" {
		_, _ = m.stderr.Write([]byte(text)) // there is nowhere to report a failure
	}
}

func (m *messages) endWarning() {
	text := strings.Join(m.warning, " ")
	m.warning = nil
	// Pandoc 2 decodes the input files, although their text is not used.
	if text == "" || m.warned[text] || m.Source == nil && strings.HasSuffix(text, "is not UTF-8 encoded: falling back to latin1.") {
		return
	}
	if m.seen == nil {
		m.seen = map[string]bool{}
	}
	m.seen[text] = true
	warning := diag.Diagnostic{Code: CodePandoc, Message: "pandoc: " + text}
	if key, ok := strings.CutPrefix(text, "Citeproc: citation "); ok && strings.HasSuffix(key, " not found") {
		warning.Subject = strings.TrimSuffix(key, " not found")
	} else if quoted := quotedIn(text); quoted != "" {
		if node := m.firstWith(quoted); node != nil {
			warning.Subject, warning.Nodes = quoted, []ast.Node{node}
		}
	}
	m.env.Report(warning)
}

// quotedIn returns the URL of the image or the formula that a warning is about, or "".
func quotedIn(warning string) string {
	for _, form := range [...]struct{ before, after string }{
		{"Could not fetch resource ", ": "},
		{"Could not convert image ", ": "},
		{"Could not determine image size for ", ": "},
		{"Could not convert TeX math ", ", rendering as TeX"},
	} {
		if rest, ok := strings.CutPrefix(warning, form.before); ok {
			quoted, _, _ := strings.Cut(rest, form.after)
			return strings.Trim(quoted, "'")
		}
	}
	return ""
}

// firstWith returns the first image with a URL, or formula with a text, or nil.
func (m *messages) firstWith(quoted string) ast.Node {
	key := func(text string) string { return strings.Join(strings.Fields(ident.Unescape(text)), " ") }
	if m.quotable == nil {
		m.quotable = map[string]ast.Node{}
		for node := range ast.All[ast.Inline](m.doc) {
			var text string
			switch node := node.(type) {
			case *ast.Image:
				text = key(node.URL)
			case *ast.Math:
				text = key(node.Text)
			}
			if text != "" && m.quotable[text] == nil {
				m.quotable[text] = node
			}
		}
	}
	return m.quotable[key(quoted)]
}
