package report

import (
	"bufio"
	"io"
	"strconv"

	"github.com/goccy/go-json/jsontext"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// Log returns the messages, if they were to be kept.
func (r *Report) Log() []diag.Diagnostic {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.log
}

// Text returns a message as it is shown, in whole lines.
func (r *Report) Text(d diag.Diagnostic) string { return string(appendLines(nil, d, r.opts.Program)) }

// WriteLog writes the messages as a JSON array, with one object on each line.
func (r *Report) WriteLog(w io.Writer) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	out := bufio.NewWriter(w)
	before, end := "[\n  ", "[]\n"
	for _, e := range r.log {
		_, _ = out.Write(appendJSON(append(out.AvailableBuffer(), before...), e)) // Flush has the error
		before, end = ",\n  ", "\n]\n"
	}
	_, _ = out.WriteString(end)
	return out.Flush()
}

// appendJSON writes every field, set or not, so that all entries have one shape.
func appendJSON(json []byte, e diag.Diagnostic) []byte {
	text := func(key, value string) {
		json, _ = jsontext.AppendQuote(append(json, key...), value) // bytes that are not UTF-8 become U+FFFD
	}
	number := func(key string, value int) { json = strconv.AppendInt(append(json, key...), int64(value), 10) }
	text(`{"severity":`, e.Severity.String())
	text(`,"file":`, e.File)
	number(`,"line":`, e.Start.Line)
	number(`,"column":`, e.Start.Column)
	text(`,"code":`, e.Code)
	text(`,"subject":`, e.Subject)
	text(`,"message":`, e.Message)
	return append(json, '}')
}
