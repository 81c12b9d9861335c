package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

var errClosedPipe = errors.New("the reader of the output has left")

// slowToWrite is the size of input from which Ctrl-C is likely enough to come
// during writing that a handler, to remove the draft, is worth its start-up.
const slowToWrite = 2 << 20

func (j Job) write(ctx context.Context, in *input, programs Programs) error {
	if err := j.checkWarnings(); err != nil {
		return err
	}
	j.Report.Flush()
	toFile := j.Output != options.Stream
	if toFile && in.size >= slowToWrite {
		ctx = j.run.process.catchSignals(ctx)
	}
	if j.OutputDir != "" {
		if err := os.MkdirAll(filepath.Dir(j.Output), 0o777); err != nil {
			return report.Cannot("write", j.Output, err)
		}
	}
	if j.To.Writer == format.Pandoc && toFile && files.Replaces(j.Output) {
		return programs.ConvertFile(ctx, in.doc)
	}
	return j.output(ctx, j.Output, func(w io.Writer) error {
		switch j.To.Writer {
		case format.JSON:
			return writer.JSON(w, in.doc, writer.JSONOptions{Version: *cmp.Or(j.PandocAPI, &in.api)})
		case format.HTML:
			return writer.HTML(w, in.doc, j.htmlOptions())
		case format.Djot:
			return j.writeDjot(w, in.doc)
		default:
			return programs.Convert(ctx, w, in.doc)
		}
	})
}

// output has render write a file or standard output, and tells the faults of
// that from render's own.
func (j Job) output(ctx context.Context, name string, render func(io.Writer) error) error {
	var renderErr error
	write := func(w io.Writer) error {
		out := &watchedWriter{ctx: ctx, w: w}
		if err := render(out); out.err == nil {
			renderErr = err
		}
		return cmp.Or(out.err, renderErr, ctx.Err())
	}
	var err error
	if name == options.Stream {
		name, err = "<stdout>", write(j.run.streams.Out)
	} else {
		err = files.Write(name, write)
	}
	switch _, explained := errors.AsType[*report.Error](renderErr); {
	case err == nil || explained:
		return renderErr
	case renderErr != nil:
		return j.failure(renderErr)
	case files.IsClosedPipe(err):
		return errClosedPipe
	}
	return report.Cannot("write", name, err)
}

// watchedWriter remembers its first error, and fails once ctx has ended.
type watchedWriter struct {
	ctx context.Context
	w   io.Writer
	err error
}

func (w *watchedWriter) Write(data []byte) (n int, err error) {
	if w.err = cmp.Or(w.err, w.ctx.Err()); w.err == nil {
		n, w.err = w.w.Write(data)
	}
	return n, w.err
}

func (j Job) htmlOptions() writer.HTMLOptions {
	opts := writer.HTMLOptions{
		IDPrefix: j.IDPrefix, Standalone: j.Standalone, Template: j.run.template,
		CSS: j.CSS, Math: j.Math, MathURL: j.MathURL,
	}
	if j.Safe && j.Math == writer.MathJax {
		opts.Math = writer.SafeMathJax
	}
	if first := j.Inputs[0]; first != options.Stream {
		opts.FallbackTitle = strings.TrimSuffix(filepath.Base(first), filepath.Ext(first))
	}
	return opts
}

// writeDjot holds the text back if one of the writer's warnings could still fail
// the job.
func (j Job) writeDjot(w io.Writer, doc *ast.Document) error {
	var held bytes.Buffer
	first := w
	if j.FailIfWarnings {
		first = &held
	}
	warnings, err := writer.Djot(first, doc, writer.DjotOptions{Wrap: j.Wrap, Columns: j.Columns})
	for _, warning := range warnings {
		j.Report.Warn(report.Message{File: j.name(), Code: warning.Code, Text: warning.String()})
	}
	if err = cmp.Or(err, j.checkWarnings()); err == nil {
		_, err = held.WriteTo(w)
	}
	return err
}

func readTemplate(path string) (*template.Template, error) {
	data, err := readSmallFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := charset.Decode(data)
	if err != nil {
		return nil, report.Filef(path, "%v", err)
	}
	if strings.Contains(text, "$body$") && !strings.Contains(text, "{{") {
		return nil, report.Filef(path, "this is a template for pandoc; want one for Go's html/template").
			WithHint("Start from what --print-default-template prints.")
	}
	layout, err := template.New(path).Parse(text)
	if err != nil {
		return nil, report.Filef("", "%v", err) // it names the file and the line
	}
	return layout, nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
