package programs

import (
	"bytes"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
)

// pandocMessages is pandoc's standard error. It reports pandoc's warnings as the
// command's own, so that --quiet, --log and --fail-if-warnings cover them, and
// shows the rest as it is.
type pandocMessages struct {
	report *report.Report
	file   string

	mutex   sync.Mutex
	line    []byte   // not yet ended
	warning []string // the lines of a warning that may go on
}

// longestLine bounds what is held for a program that never ends its line.
const longestLine = 64 << 10

func (m *pandocMessages) Write(data []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for part := range bytes.Lines(data) {
		if m.line = append(m.line, part...); part[len(part)-1] == '\n' || len(m.line) > longestLine {
			m.endLine()
		}
	}
	return len(data), nil
}

// flush is for when pandoc has ended.
func (m *pandocMessages) flush() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.line) > 0 {
		m.line = append(m.line, '\n')
		m.endLine()
	}
	m.endWarning()
	m.report.Flush()
}

func (m *pandocMessages) endLine() {
	line := string(m.line)
	if text, starts := strings.CutPrefix(line, "[WARNING] "); starts {
		m.endWarning()
		m.warning = []string{strings.TrimSpace(text)}
	} else if m.warning != nil && strings.HasPrefix(line, "  ") {
		m.warning = append(m.warning, strings.TrimSpace(line))
	} else {
		m.endWarning()
		_, _ = m.report.Write(m.line) // it cannot fail
	}
	m.line = m.line[:0]
}

func (m *pandocMessages) endWarning() {
	if m.warning != nil {
		m.report.Warn(report.Message{File: m.file, Code: report.CodePandoc, Text: "pandoc: " + strings.Join(m.warning, " ")})
		m.warning = nil
	}
}
