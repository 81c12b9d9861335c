package command

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// prepare turns the options into the pipeline.
func (r *run) prepare(ctx context.Context) (err error) {
	if r.To.IsBinary() && r.Output == options.Stream && r.OutputDir == "" && isTerminal(r.streams.Out) {
		return report.Usagef("%s is not text, and would garble the terminal", r.To.Name).
			WithHint("Name a file: -o out%s", r.To.Suffix())
	}
	for _, warning := range r.Warnings {
		r.messages.Warn(warning)
	}
	r.messages.Flush()

	r.pipeline = pipeline.Pipeline{
		MaxSize: r.MaxSize, MaxExpansion: r.MaxExpansion,
		Citations: r.resolvesCitations(),
		Target:    r.Target, FrontMatter: r.FrontMatter, SafeFolders: r.ResourcePath,
		Transforms: pipeline.Transforms{
			ShiftHeadings: r.ShiftHeadingLevelBy, NumberSections: r.NumberSections,
			TOC: r.TOC, TOCDepth: r.TOCDepth, IDPrefix: r.IDPrefix,
		},
	}
	for _, f := range r.command.Filters {
		if last, ok := f.(Last); ok {
			r.last = append(r.last, last.Chain)
		} else {
			r.pipeline.Filters = slices.Clip(append(r.pipeline.Filters, f))
		}
	}
	if r.To.Name == "html5" && r.Target == "" {
		r.pipeline.Target = r.To.Name // as pandoc tells filters
	}
	if r.Safe {
		r.pipeline.Transforms.Safe = &transform.SafeOptions{}
		if r.OutputDir != "" {
			r.pipeline.SafeFolders = slices.Concat([]string{files.Top(r.Inputs)}, r.ResourcePath)
		}
	}
	if err := r.addMetadata(ctx); err != nil {
		return err
	}
	if r.pipeline.Highlighter, err = r.highlighter(); err != nil {
		return err
	}
	r.pipeline.Writer, err = r.ownWriter()
	return err
}

// ownWriter returns nil if pandoc writes the output.
func (r *run) ownWriter() (pipeline.Writer, error) {
	switch r.To.Writer {
	case format.JSON:
		return pipeline.JSON{Version: r.PandocAPI}, nil
	case format.Djot:
		return pipeline.Djot{Wrap: r.Wrap, Columns: r.Columns}, nil
	case format.Tree:
		return pipeline.Tree{}, nil
	case format.HTML:
		return r.htmlWriter()
	}
	return nil, nil
}

// readSmallFile reads a file that is no document, such as a template.
func readSmallFile(path string) (string, error) {
	text, err := files.ReadText(path, reader.DefaultMaxSize)
	if errors.Is(err, files.ErrTooLarge) {
		return "", report.Filef(path, "the file is larger than the size limit of %s", files.FormatSize(reader.DefaultMaxSize))
	} else if err != nil {
		return "", report.Cannot("read", path, err)
	}
	return text, nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// resolvesCitations reports whether an option asks for something to be made of
// citations, which Markdown then has.
func (r *run) resolvesCitations() bool {
	s := r.Settings
	return r.Crossref || r.HasFilter(pandoc.Citeproc) ||
		s.On("natbib") || s.On("biblatex") || s.Text("cite-method") == "natbib" || s.Text("cite-method") == "biblatex"
}
