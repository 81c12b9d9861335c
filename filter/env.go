package filter

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
)

// CodeFilter is the code of a filter's warning that has none of its own.
const CodeFilter = "filter"

// Env is what a filter knows about the conversion that it is part of.
type Env struct {
	// Format is the output format without extensions, such as "html" or "docx".
	Format string
	// InputFiles and OutputFile are the names as they were given, and in a site
	// those of the page. They are empty for standard input and output.
	InputFiles []string
	OutputFile string
	// MaxExpansion is how much a built-in filter may add to the document by copying
	// parts of it, in bytes of text. The default is 10 MiB.
	MaxExpansion int64
	// Locator is set by the pipeline, for [Env.Position].
	Locator place.Locator

	report func(diag.Diagnostic)
	// lastError is held back from report, to be what the running filter returns.
	lastError *atomic.Pointer[diag.Diagnostic]
	within    *Cursor // whose Env this is, if any
}

// FormatIs reports whether the output format is one of names, or of its family:
//
//   - "html" is also html4, html5, chunkedhtml, the EPUB formats and the slide
//     shows in HTML;
//   - "latex" is also beamer and pdf;
//   - "markdown" is also gfm, commonmark and their variants;
//   - "epub", "docbook", "jats" and "asciidoc" are also their versions.
func (e Env) FormatIs(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return name == e.Format || isInFamily(e.Format, name) })
}

func isInFamily(format, family string) bool {
	switch family {
	case "html":
		return pandoc.Is(format, pandoc.HTMLFamily)
	case "latex":
		return format == "beamer" || format == "pdf"
	case "markdown":
		return format == "gfm" || strings.HasPrefix(format, "commonmark") || strings.HasPrefix(format, family)
	case "epub", "docbook", "jats", "asciidoc":
		return strings.HasPrefix(format, family)
	}
	return false
}

// Report gives a warning, which needs only a Message. With the Env of a cursor,
// one that has no place gets that of the handler's node.
//
// With the Severity [diag.Error] it gives an error. The filter goes on, so that it
// can report more, and then fails with the last of them.
func (e Env) Report(d diag.Diagnostic) {
	if e.report == nil && d.Severity != diag.Error {
		return
	}
	if !hasPlace(d) {
		e.within.locate(&d)
	}
	d.Code = cmp.Or(d.Code, CodeFilter)
	passed := &d
	if d.Severity == diag.Error && e.lastError != nil {
		passed = e.lastError.Swap(&d)
	}
	if passed != nil && e.report != nil {
		e.report(*passed)
	}
}

// run calls apply, and returns its error or else the last that it reported.
func (e Env) run(apply func(Env) error) error {
	e.lastError = new(atomic.Pointer[diag.Diagnostic])
	err := apply(e)
	switch reported := e.lastError.Load(); {
	case reported == nil:
	case err == nil:
		return reported
	case e.report != nil:
		e.report(*reported)
	}
	return err
}

// WithReporter returns e with report as the receiver of [Env.Report]. It is for a
// program that applies filters without a pipeline. By default warnings are dropped.
func (e Env) WithReporter(report func(diag.Diagnostic)) Env {
	e.report = report
	return e
}

// placed wraps err in a diagnostic about the cursor's node, unless it has a place already.
func (c *Cursor) placed(err error) error {
	d := diag.Diagnostic{Severity: diag.Error, Code: CodeFilter, Message: err.Error(), Err: err}
	if c.locate(&d); len(d.Nodes) == 0 {
		return err
	}
	if inner, ok := errors.AsType[*diag.Diagnostic](err); ok {
		if hasPlace(*inner) {
			return err
		}
		d.Code, d.Subject, d.Hint = cmp.Or(inner.Code, d.Code), inner.Subject, inner.Hint
	}
	return &d
}

func hasPlace(d diag.Diagnostic) bool { return d.File != "" || len(d.Nodes) > 0 }
