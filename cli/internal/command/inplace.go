package command

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/rewrite"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// editInPlace makes the filters' changes in each Djot file. A failure in one does not
// stop the others.
func (r *run) editInPlace(ctx context.Context) error {
	if len(r.Filters)+len(r.command.Filters) == 0 {
		return report.Usagef("there is no filter to edit with").WithHint("Name one with -F or -L. To tidy Djot, use djot-format.")
	}
	var paths []string
	var found files.Set
	finder := rewrite.Finder{Writes: !r.Diff, AnySuffix: r.From != nil, Fail: r.messages.Fail, File: func(path string) {
		if found.Guard(path) == nil { // it is not there yet, by any name
			found.Add(path)
			paths = append(paths, path)
		}
	}}
	for _, input := range r.Inputs {
		finder.Visit(input)
	}
	if len(paths) == 0 && r.messages.Status() == report.OK {
		return report.Filef(r.Inputs[0], "there is no .dj or .djot file here, and only Djot can be edited in place")
	}
	if err := r.guardFiles(paths); err != nil {
		return err
	}
	r.process.expectInput(largeInput) // an edit holds three trees and the record
	r.process.catchSignals()
	return r.logged(ctx, func() error {
		if err := r.prepare(ctx); err != nil {
			return err
		}
		for _, path := range paths {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			part := r.messages.Part()
			finish(ctx, part, r.editFile(ctx, path, part))
			r.messages.Merge(part)
			r.messages.Flush()
		}
		return nil
	})
}

func (r *run) editFile(ctx context.Context, path string, messages *report.Report) error {
	limit := cmp.Or(r.MaxSize, reader.DefaultMaxSize)
	text, err := files.ReadText(path, limit)
	if errors.Is(err, files.ErrTooLarge) {
		return report.Filef(path, "the file is larger than the size limit of %s; --max-size raises it", files.FormatSize(limit))
	} else if err != nil {
		return report.Cannot("read", path, err)
	}
	opts := *r.Options
	opts.Inputs = []string{path}
	result, err := r.command.Programs.Edit(ctx, r.pipeline, reader.Source{Name: path, Text: text}, Conversion{Options: &opts, Messages: messages})
	if err = cmp.Or(r.explain(err), checkWarnings(&opts, messages)); err != nil || result == text {
		return err
	}
	if r.Diff {
		messages.FailSilently()
		return r.writeTo(options.Stream, func(w io.Writer) error {
			_, err := io.WriteString(w, rewrite.Diff(path, text, result))
			return err
		})
	}
	if err := files.Replace(path, text, result); err != nil {
		return report.Cannot("write", path, err)
	}
	return nil
}
