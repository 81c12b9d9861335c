package pipeline

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// A Converter is a [Writer] that also runs the filters and makes the transforms, as
// pandoc can in one run. A pipeline calls Convert in place of Write.
type Converter interface {
	Writer
	Convert(ctx context.Context, c Conversion, env filter.Env) error
	// LinksPictures reports whether the output file has the paths of its pictures, which
	// must then lead there from its folder.
	LinksPictures(outputFile string) bool
}

// A Conversion is the part of a job that a pipeline leaves to a [Converter].
type Conversion struct {
	// Document is nil if Reader has yet to read Inputs.
	Document *ast.Document
	Reader   Reader
	Inputs   []Input
	// Filters end with the pipeline's own work on their result, such as Transforms.Safe.
	Filters []filter.Filter
	// Transforms are to be made, but for Safe.
	Transforms Transforms
	// Output is nil if the environment's OutputFile is to be replaced.
	Output io.Writer

	// Inspect, if set, is to be shown what the filters leave, at any time before Approve.
	Inspect func(*ast.Document)
	// Approve is to be asked last of all before any output appears.
	Approve func() error
}

// convertWith does the job with a converter as its writer.
func (r *run) convertWith(ctx context.Context, converter Converter) (err error) {
	c := Conversion{Reader: r.Reader, Filters: slices.Clip(r.Filters), Transforms: r.Transforms, Approve: r.approve}
	// What pandoc reads has no positions, so as under pandoc its links are not checked.
	_, isNamed := r.Reader.(namedReader)
	if !isNamed || !r.canLeaveReading() {
		err = r.readAll(ctx)
		c.Document = r.doc
	} else {
		c.Inputs, err = r.withinSize(ctx, r.foreignInputs(false))
	}
	if err != nil {
		return err
	}
	if len(r.Filters) > 0 || r.Relink != nil {
		r.remember()
	}

	var ownErr error
	movesPictures := converter.LinksPictures(r.OutputFile) && r.pictures.NeedsRelinking(r.OutputFile)
	if movesPictures || r.Transforms.Safe != nil || r.Relink != nil {
		c.Filters = append(c.Filters, filter.Func(func(ctx context.Context, doc *ast.Document, _ filter.Env) error {
			if r.doc = doc; !isNamed {
				r.checkFilteredLinks()
			}
			if ownErr = r.transform(ctx); ownErr == nil && movesPictures {
				r.pictures.Relink(r.OutputFile, doc)
			}
			return ownErr
		}))
	} else if !isNamed {
		c.Inspect = func(*ast.Document) { r.checkFilteredLinks() }
	}
	if c.Document == nil && r.mayNameOutput() { // only pandoc will know what the document names
		c.Inspect = func(doc *ast.Document) { r.doc = doc }
		c.Approve = func() error { return cmp.Or(r.guardNamedFiles(), r.approve()) }
	}

	r.begin(Writing)
	convert := func(w io.Writer) error {
		c.Output = w
		err := converter.Convert(ctx, c, r.env())
		return cmp.Or(ownErr, err)
	}
	if r.Output == nil && files.Replaces(r.OutputFile) {
		return convert(nil)
	}
	return r.output(ctx, convert)
}
