package djotserve

import (
	"io"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/editor/preview"
)

// transcript passes a build's standard error on to the terminal, and keeps it for the
// browser.
type transcript struct {
	terminal io.Writer
	report   *report.Report // nil if the command line was refused

	mutex sync.Mutex
	text  []byte
}

const longestTranscript = 256 << 10

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.text) < longestTranscript {
		t.text = append(t.text, data...)
	}
	return t.terminal.Write(data)
}

func (t *transcript) takeLog(r *report.Report) { t.report = r }

// shown returns the messages for the browser: whatever filters printed, then our own.
// After an error there are no warnings, which may be only its effects.
func (t *transcript) shown(status report.Status, quiet bool) (messages []preview.Message) {
	isOurs := map[string]bool{}
	if t.report != nil {
		for _, d := range t.report.Log() {
			text := t.report.Text(d)
			for line := range strings.Lines(text) {
				isOurs[line] = true
			}
			if d.Severity == diag.Error || !quiet && (status == report.OK || status == report.HadWarnings) {
				messages = append(messages, preview.Message{File: d.File, Text: text})
			}
		}
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var printed strings.Builder
	for line := range strings.Lines(string(t.text)) {
		if !isOurs[line] {
			printed.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	if printed.Len() == 0 {
		return messages
	}
	return append([]preview.Message{{Text: printed.String()}}, messages...)
}
