package pipeline

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Reader makes one document of the inputs of a job, and gives its warnings to env.
type Reader interface {
	Read(ctx context.Context, inputs []Input, env filter.Env) (*ast.Document, error)
}

// Markup is the [Reader] for Djot, which is its zero value, and for Markdown.
type Markup struct {
	Format reader.Format
	// ExpandTabs turns tabs into spaces before reading, with a stop every four characters,
	// as pandoc does.
	ExpandTabs bool
}

// Read implements [Reader], with the default limits.
func (m Markup) Read(ctx context.Context, inputs []Input, env filter.Env) (*ast.Document, error) {
	return readAlone(ctx, m, inputs, env)
}

// readAlone serves a caller that wraps one of our readers. A pipeline that is
// given one directly reads for it, and so knows the sources.
func readAlone(ctx context.Context, ours Reader, inputs []Input, env filter.Env) (*ast.Document, error) {
	r := &run{Pipeline: Pipeline{Reader: ours, Writer: HTML{}}, Job: Job{Inputs: inputs, Report: env.Report}}
	if err := r.read(ctx); err != nil {
		return nil, err
	}
	return r.doc, nil
}

func (r *run) read(ctx context.Context) error {
	stated, err := r.statedReader()
	if err != nil {
		return err
	}
	switch stated.(type) {
	case nil, Markup, JSON:
	default:
		return r.readForeign(ctx)
	}
	for i := range r.Inputs {
		if err := r.readInput(ctx, i, stated); err != nil {
			return err
		}
	}
	if markup, ok := r.Reader.(Markup); ok {
		if r.options.Format = markup.Format; r.TextOnly {
			r.options.Format = textOnly(markup.Format)
		}
		r.askConditionalFilters()
		r.heedMetadata(ctx)
		_, writesJSON := r.Writer.(JSON)
		r.options.WarnOfTextInHTML = writesJSON && r.Transforms.Safe == nil
		r.options.Reference = r.Reference
		r.findChapters()
		return r.parse(ctx, stated == nil)
	}
	return nil
}

// statedReader returns the reader that the pipeline or the suffixes give, or nil.
func (r *run) statedReader() (Reader, error) {
	switch chosen := r.Reader.(type) {
	case nil:
	case *Markup:
		return *cmp.Or(chosen, &Markup{}), nil
	case *JSON:
		return JSON{}, nil
	default:
		return chosen, nil
	}
	var stated Reader
	var statedBy Input
	for _, in := range r.Inputs {
		switch found, err := ReaderNamed(FormatOf(in.Name)); {
		case err != nil:
		case stated == nil:
			stated, statedBy = found, in
		case formatName(found) != formatName(stated):
			return nil, mixedFormats(statedBy, stated, in, found)
		}
	}
	return stated, nil
}

func formatName(ours Reader) string {
	if markup, ok := ours.(Markup); ok {
		return markup.Format.Name()
	}
	return "json"
}

func mixedFormats(a Input, readerA Reader, b Input, readerB Reader) error {
	failure := files.Fault("", "%s is %s and %s is %s, but one document has one input format", a.label(), formatName(readerA), b.label(), formatName(readerB))
	failure.Code = CodeMixedFormats
	return failure
}

// readInput decodes JSON, or adds markup to the sources. It settles r.Reader.
func (r *run) readInput(ctx context.Context, i int, found Reader) error {
	in := r.Inputs[i]
	file, err := in.open(ctx)
	if err != nil {
		return files.Cannot("read", in.label(), err)
	}
	defer file.Close()
	if found == nil {
		head, err := file.Head()
		if err != nil {
			return files.Cannot("read", in.label(), err)
		}
		if found = (Markup{}); startsJSON(head) {
			found = JSON{}
		}
	}
	if i > 0 && formatName(found) != formatName(r.Reader) {
		return mixedFormats(r.Inputs[0], r.Reader, in, found)
	}
	if r.Reader = found; formatName(found) == "json" {
		return r.readJSON(in.label(), file)
	}
	text, err := r.readText(in.label(), file)
	if markup, _ := found.(Markup); markup.ExpandTabs {
		if decoded, failure := charset.Decode(in.label(), text); failure == nil { // or else the reader reports it
			text = expandTabs(decoded)
		}
	}
	r.sources = append(r.sources, reader.Source{Name: in.label(), Text: text})
	return err
}

func expandTabs(text string) string {
	var expanded strings.Builder
	for {
		before, after, found := strings.Cut(text, "\t")
		if expanded.WriteString(before); !found {
			return expanded.String()
		}
		column := utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:])
		expanded.WriteString("    "[column%4:])
		text = after
	}
}

func (in Input) open(ctx context.Context) (file *files.Input, err error) {
	if in.Reader == nil {
		file, err = files.Open(in.Name)
	} else {
		file, err = files.NewInput(in.Reader)
	}
	if err == nil {
		file.StopWith(ctx)
	}
	return file, err
}

func (r *run) readText(name string, file *files.Input) (string, error) {
	text, err := file.Text(r.maxSize() - r.size)
	if errors.Is(err, files.ErrTooLarge) {
		return "", r.tooLarge(name)
	} else if err != nil {
		return "", files.Cannot("read", name, err)
	}
	r.size += int64(len(text))
	return text, nil
}

// parse is told whether nothing named the format, so that it may not be Djot after all.
func (r *run) parse(ctx context.Context, isAssumed bool) error {
	options := r.options
	options.Phrases = r.readsPhrases()
	doc, warnings, err := reader.Parse(ctx, options, r.sources...)
	if err != nil {
		return asDiagnostic(err)
	}
	for i, warning := range warnings {
		if isAssumed && warning.Code == reader.CodeMarkdownHabit {
			warnings[i].Hint += "; or, if this is Markdown and not Djot, give -f markdown"
		}
	}
	r.doc = doc
	r.warnOrHold(warnings, len(r.Filters) > 0 || r.Relink != nil)
	return nil
}

// warnOrHold reports a reader's warnings. If the document may still gain targets,
// it holds back those about #links.
func (r *run) warnOrHold(warnings []diag.Diagnostic, mayGainTargets bool) {
	for _, warning := range warnings {
		if mayGainTargets && warning.Code == reader.CodeMissingTarget && strings.HasPrefix(warning.Subject, "#") {
			r.heldBack = append(r.heldBack, warning)
		} else {
			r.warn(warning)
		}
	}
}
