package external

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// signalPrefix starts what a checkpoint writes to standard error.
const signalPrefix = "\x1echeckpoint "

// progress is how far a run has come, as its checkpoints and messages tell.
type progress struct {
	passed int // the filters before the last checkpoint that was reached, or -1
	since  time.Time
	took   time.Duration // by the last filter
	limit  *time.Timer
	cancel context.CancelCauseFunc

	named   string // the path of the filter that has failed or exited
	refusal error  // from the observer
}

// watch returns a context that ends when any one stage passes the time limit.
func (r *run) watch(ctx context.Context) (_ context.Context, stop func()) {
	ctx, r.cancel = context.WithCancelCause(ctx)
	r.passed, r.since = -1, time.Now()
	if timeout := r.runner.opts.Timeout; timeout > 0 {
		r.limit = time.AfterFunc(timeout, func() { r.cancel(timeoutError{timeout}) })
	}
	return ctx, func() {
		if r.cancel(nil); r.limit != nil {
			r.limit.Stop()
		}
	}
}

// signal takes the word of a checkpoint that it was "reached" or "passed", or that of a
// loader that the filter after done others has "exited".
func (r *run) signal(event string, done int) {
	filters := r.step.Filters
	if event == "exited" && done >= 0 && done < len(filters) {
		r.named = filters[done].Path
		return
	}
	if done < 0 || done > len(filters) || r.checkpoint(done) == nil {
		return
	}
	if r.limit != nil {
		r.limit.Reset(r.runner.opts.Timeout)
	}
	if event == "reached" {
		r.passed, r.took = done, time.Since(r.since)
		return
	}
	r.since = time.Now()
	if done == 0 || !r.checkpoint(done).tree || r.runner.opts.Observe == nil || r.refusal != nil {
		return
	}
	name, between := filters[done-1].Name, &tree{doc: &ast.Document{}}
	saved, err := r.readTree(done)
	if err == nil {
		err = between.accept(saved, r.installed.api())
	}
	if err != nil {
		r.refusal = blame(name, err)
	} else {
		r.refusal = r.observe(Stage{name, r.took, between})
	}
	if r.refusal != nil {
		r.cancel(r.refusal)
	}
}

// culprit returns the name of the filter that caused err, or "" if none did.
func (r *run) culprit(err error) string {
	if name := r.namedFilter(); name != "" {
		return name
	}
	filters := r.step.Filters
	if r.passed >= 0 && r.passed < len(filters) {
		return filters[r.passed].Name // it alone is between two checkpoints
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && r.step.Has(pandoc.Citeproc) && r.passed < len(filters) {
		const citeprocError, bibliographyError, httpError, notFoundError = 24, 25, 61, 99
		status := exit.ExitCode()
		beforeWriter := !r.Writes || r.checkpoint(len(filters)) != nil // or else the writer may have missed a file
		if status == citeprocError || status == bibliographyError || beforeWriter && (status == httpError || status == notFoundError) {
			return "citeproc"
		}
	}
	if r.Writes || r.Source != nil && r.passed < 0 {
		return ""
	}
	return r.suspects()
}

func (r *run) namedFilter() string {
	for _, f := range r.step.Filters {
		if f.Path != "" && strings.Trim(r.named, "'") == strings.Trim(f.Path, "'") {
			return f.Name
		}
	}
	return ""
}

// suspects names the filters that may have ended pandoc.
func (r *run) suspects() string {
	var names []string
	for _, f := range r.step.Filters {
		names = append(names, f.Name)
	}
	return cmp.Or(r.namedFilter(), strings.Join(slices.Compact(names), " or "))
}
