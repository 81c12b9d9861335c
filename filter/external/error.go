package external

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// ErrStopped is within the error of a Lua filter that ended pandoc with status 0,
// as one does that only prints a count of words. Nothing was written.
var ErrStopped = errors.New("it ended pandoc without writing a document")

// Error says which filter failed, and why.
type Error struct {
	Filter string // its name as it was given, or "" for a Go filter outside a [Runner.Chain]
	Cause  Cause
	Err    error // the details; wraps an *exec.ExitError or a context's error, if there was one
}

func (e *Error) Error() string {
	if e.Filter == "" {
		return e.Err.Error()
	}
	// The errors of a filter.Named start with its name already.
	return "filter " + e.Filter + ": " + strings.TrimPrefix(fmt.Sprint(e.Err), e.Filter+": ")
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Cause is the kind of an [Error].
type Cause uint8

// The causes.
const (
	Failed          Cause = iota // none of the others, such as an error from a Go filter
	NotFound                     // there is no such file or program
	NoInterpreter                // nothing can run the file
	NoPandoc                     // a Lua filter or citeproc has no usable pandoc
	Exited                       // its exit status was not zero
	Signaled                     // a signal ended it
	NoOutput                     // it wrote nothing
	StrayOutput                  // it wrote text that is not part of the JSON
	BadJSON                      // what it wrote is not a document
	WrongAPIVersion              // it answered in another version than it was given
	EndlessOutput                // it wrote more than Options.MaxOutput
	TimedOut                     // it ran past Options.Timeout or the context's deadline
	Canceled                     // the context was canceled
)

// failure is an Error that does not know its filter yet.
type failure struct {
	cause Cause
	error
}

func (f failure) Unwrap() error { return f.error }

func fail(cause Cause, format string, args ...any) error {
	return failure{cause, fmt.Errorf(format, args...)}
}

// withCause returns the error of a program that failed, in its own words if it is
// one of ours and has said why.
func withCause(err error, said *diag.Diagnostic) error {
	if err == nil || said == nil {
		return err
	}
	said.Err = err
	return failure{Exited, said}
}

// blame makes err the fault of the named filter, unless it is that of another.
func blame(name string, err error) error {
	if _, blamed := errors.AsType[*Error](err); blamed || err == nil {
		return err
	}
	cause := Failed
	if known, ok := errors.AsType[failure](err); ok {
		cause = known.cause
	} else if errors.Is(err, context.DeadlineExceeded) {
		cause = TimedOut
	} else if errors.Is(err, context.Canceled) {
		cause = Canceled
	}
	return &Error{Filter: name, Cause: cause, Err: err}
}

// timeoutError is a context.DeadlineExceeded that names the limit.
type timeoutError struct{ limit fmt.Stringer }

func (e timeoutError) Error() string { return "timed out after " + e.limit.String() }
func (timeoutError) Unwrap() error   { return context.DeadlineExceeded }

// limited runs work within the time limit. If work fails once its context has
// ended, that is the cause, whatever work made of it.
func (r *Runner) limited(ctx context.Context, work func(context.Context) error) error {
	if r.opts.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.opts.Timeout, timeoutError{r.opts.Timeout})
		defer cancel()
	}
	err := work(ctx)
	if err == nil || ctx.Err() == nil {
		return err
	}
	if timeout, ok := errors.AsType[timeoutError](context.Cause(ctx)); ok {
		return timeout
	}
	return ctx.Err()
}
