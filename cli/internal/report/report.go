// Package report tells the user what went wrong: on standard error, in the log,
// and by the exit status.
package report

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// Options says what a [Report] shows and keeps.
type Options struct {
	Program string   // starts a message that names no file
	Quiet   bool     // warnings are counted and logged, but not shown
	Verbose bool     // timings are shown
	Log     bool     // messages are kept for WriteLog
	NoWarn  []string // the codes of warnings that are dropped altogether
}

// Report collects the messages of a run. It is safe to use from many goroutines.
type Report struct {
	opts   Options
	stderr io.Writer // nil in a part

	mutex    sync.Mutex
	pending  []byte
	log      []diag.Diagnostic
	warnings int
	status   Status
}

// flushSize bounds what is held back: a document can have very many warnings.
const flushSize = 32 << 10

// New returns a report that shows messages on stderr. End with [Report.Flush].
func New(stderr io.Writer, opts Options) *Report { return &Report{opts: opts, stderr: stderr} }

// Part returns a report that shows nothing until it is given to [Report.Merge],
// so that jobs done in parallel can be reported in order.
func (r *Report) Part() *Report { return &Report{opts: r.opts} }

// Merge adds a part that is no longer in use.
func (r *Report) Merge(part *Report) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.pending = append(r.pending, part.pending...)
	r.log = append(r.log, part.log...)
	r.warnings += part.warnings
	r.raise(part.status)
	r.flushPast(flushSize)
}

// Warn reports a warning.
func (r *Report) Warn(warning diag.Diagnostic) {
	if warning.Severity == diag.Error { // not the last that a filter reported, which gives the status
		r.Fail(&Error{Diagnostic: warning})
		return
	}
	if slices.Contains(r.opts.NoWarn, warning.Code) {
		return
	}
	if warning.Hint != "" && !strings.Contains(warning.Hint, "\n") { // one line, also in the log
		warning.Message, warning.Hint = warning.Message+"; "+warning.Hint, ""
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.warnings++
	if r.add(warning, !r.opts.Quiet); warning.Code == CodePandoc {
		r.flushPast(0) // what else pandoc says is not held back
	}
}

// Fail reports an error, with the status [Failed] unless it is an *[Error].
func (r *Report) Fail(err error) {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		failure = Filef("", "%v", err)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.raise(failure.Status)
	d := failure.Diagnostic
	d.Severity, d.Code = diag.Error, "" // only the codes of warnings are promised
	r.add(d, true)
}

// FailSilently sets the status [Failed] for what the user knows of already.
func (r *Report) FailSilently() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.raise(Failed)
}

// Timing shows how long a stage took, if that was asked for.
func (r *Report) Timing(stage string, took time.Duration) {
	if r.opts.Verbose {
		line := fmt.Appendf(nil, "%s: %8.1f ms  ", r.opts.Program, took.Seconds()*1000)
		_, _ = r.Write(append(appendPrintable(line, stage), '\n')) // it cannot fail
	}
}

// Write shows text as it is, after the messages so far. It never fails.
func (r *Report) Write(text []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.pending = append(r.pending, text...)
	r.flushPast(0)
	return len(text), nil
}

// Stderr returns the standard error for another program: the user's own if
// possible, so that the program can tell a terminal.
func (r *Report) Stderr() io.Writer {
	if r.Flush(); r.stderr != nil {
		return r.stderr
	}
	return r
}

// Flush shows the messages that were held back.
func (r *Report) Flush() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.flushPast(0)
}

// Warnings returns the number of warnings so far.
func (r *Report) Warnings() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.warnings
}

// Status returns the exit status for the errors so far.
func (r *Report) Status() Status {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.status
}

// raise keeps the first status, except that any failure outweighs warnings.
func (r *Report) raise(status Status) {
	if status != OK && (r.status == OK || r.status == HadWarnings) {
		r.status = status
	}
}

func (r *Report) add(d diag.Diagnostic, show bool) {
	if r.opts.Log {
		d.Nodes = nil // they would keep the tree of each page of a site
		r.log = append(r.log, d)
	}
	if show {
		r.pending = appendLines(r.pending, d, r.opts.Program)
		r.flushPast(flushSize)
	}
}

func (r *Report) flushPast(size int) {
	if r.stderr != nil && len(r.pending) > size {
		_, _ = r.stderr.Write(r.pending) // there is nowhere to report a failure
		r.pending = r.pending[:0]
	}
}
