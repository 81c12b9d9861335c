package pipeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/pipeline/internal/confine"
	"github.com/djot2pandoc/djot2pandoc/pipeline/internal/pictures"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// run is the state of one job.
type run struct {
	Pipeline
	Job

	doc *ast.Document
	// sources and options are what was given to the reader of markup, if that
	// made doc, so that it can be read again.
	sources  []reader.Source
	options  reader.Options
	api      pandocjson.Version // of JSON inputs
	size     int64              // of the inputs so far
	pictures pictures.Finder
	chapters []string       // the input files, if they lie in several folders
	foreign  []foreignInput // if another program parses Markdown
	// fence is set if the document is confined to its own files. OwnKeys are then those of
	// its own metadata.
	fence   *confine.Fence
	ownKeys []string
	// fromFiles is set if the metadata files had to be read before the document.
	fromFiles *fileMetadata

	reporting sync.Mutex    // a filter may warn from many goroutines
	finder    *place.Finder // made for the first diagnostic that has nodes
	snapshot  place.Snapshot
	// heldBack are warnings of #links whose targets may yet turn up.
	heldBack []diag.Diagnostic
	refusal  error // from Approve
}

func (r *run) convert(ctx context.Context) error {
	switch {
	case len(r.Inputs) == 0:
		return errors.New("the job has no input")
	case r.Output == nil && r.OutputFile == "":
		return errors.New("the job has no output")
	}
	if err := cmp.Or(r.settleWriter(), r.guardInputs()); err != nil {
		return err
	}
	r.options = reader.Options{MaxSize: r.MaxSize, MaxDepth: r.MaxDepth, MaxExpansion: r.MaxExpansion}
	if err := r.loadForeign(ctx); err != nil {
		return err
	}

	if converter, ok := r.Writer.(Converter); ok {
		return r.convertWith(ctx, converter)
	}
	if err := r.readAll(ctx); err != nil {
		return err
	}
	if err := r.filter(ctx, r.Filters); err != nil {
		return err
	}
	r.checkFilteredLinks()

	r.begin(Writing)
	if err := r.transform(ctx); err != nil {
		return err
	}
	return r.write(ctx)
}

// readAll reads the document and its metadata.
func (r *run) readAll(ctx context.Context) error {
	r.begin(Reading)
	if err := r.read(ctx); err != nil {
		return err
	}
	ownKeys := slices.Sorted(maps.Keys(r.doc.Meta))
	if err := r.addMetadata(ctx); err != nil {
		return err
	}
	if r.findNamedFiles(ctx); r.Transforms.Safe != nil {
		if err := r.confine(ctx, ownKeys); err != nil {
			return err
		}
	}
	if err := r.guardNamedFiles(); err != nil {
		return err
	}
	r.begin(Filtering)
	return nil
}

func (r *run) filter(ctx context.Context, filters []filter.Filter) error {
	if len(filters) > 0 || r.Relink != nil {
		r.remember()
	}
	if err := filter.Chain(filters).Apply(ctx, r.doc, r.env()); err != nil {
		failure := asDiagnostic(err)
		failure.Code = cmp.Or(failure.Code, filter.CodeFilter)
		return failure
	}
	return nil
}

// checkFilteredLinks reports the #links that still have no target, unless Relink may yet
// give them one.
func (r *run) checkFilteredLinks() {
	if r.Relink == nil {
		r.checkLinks()
	}
}

func (r *run) env() filter.Env {
	env := filter.Env{Format: r.Target, OutputFile: r.OutputFile, MaxExpansion: expansion.Limit(r.MaxExpansion, r.size, r.maxSize())}
	if env.Format == "" {
		env.Format = r.Writer.Format()
	}
	for _, in := range r.Inputs {
		if in.Name != "" {
			env.InputFiles = append(env.InputFiles, in.Name)
		}
	}
	env.Locator = r.place
	return env.WithReporter(r.warn)
}

func (r *run) warn(d diag.Diagnostic) {
	if r.Report == nil {
		return
	}
	r.reporting.Lock()
	defer r.reporting.Unlock()
	r.locate(&d)
	r.Report(d)
}

func (r *run) begin(stage Stage) {
	if r.Progress != nil {
		r.Progress(stage)
	}
}

// name is the input to name in a message about the document as a whole, or ""
// if there are several.
func (r *run) name() string {
	if len(r.Inputs) != 1 {
		return ""
	}
	return r.Inputs[0].label()
}

func (r *run) failure(err error) *diag.Diagnostic {
	failure := asDiagnostic(err)
	if _, isLimit := errors.AsType[*reader.LimitError](err); isLimit {
		failure.Code = cmp.Or(failure.Code, CodeTooLarge)
	}
	r.locate(failure)
	if limit, ok := errors.AsType[expansion.Error](err); ok { // the fault is the input's, not the filter's
		failure.Code, failure.File = "", cmp.Or(failure.File, r.name())
		failure.Err = &reader.LimitError{Limit: reader.ExpansionLimit, Max: limit.Max, Message: limit.Error()}
	}
	return failure
}

// asDiagnostic returns a new diagnostic that wraps err, with the place and the
// hint of any within it.
func asDiagnostic(err error) *diag.Diagnostic {
	failure := diag.Diagnostic{Message: err.Error()}
	if inner, ok := errors.AsType[*diag.Diagnostic](err); ok {
		failure = *inner
		failure.Message = strings.Replace(err.Error(), inner.Error(), inner.Message, 1)
	}
	failure.Severity, failure.Err = diag.Error, err
	return &failure
}
