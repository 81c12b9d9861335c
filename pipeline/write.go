package pipeline

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// settleWriter makes our own writers values, which is how they are recognised.
func (r *run) settleWriter() (err error) {
	switch chosen := r.Writer.(type) {
	case nil:
		if r.Writer = (HTML{}); filepath.Ext(r.OutputFile) != "" {
			if r.Writer, err = WriterNamed(FormatOf(r.OutputFile)); err != nil {
				return files.Fault(r.OutputFile, "there is no writer for this suffix; set the pipeline's Writer")
			}
		}
	case *HTML:
		r.Writer = *cmp.Or(chosen, &HTML{})
	case *Djot:
		r.Writer = *cmp.Or(chosen, &Djot{})
	case *JSON:
		r.Writer = *cmp.Or(chosen, &JSON{})
	}
	return nil
}

func (r *run) write(ctx context.Context) error {
	if err := r.approve(); err != nil {
		return err
	}
	return r.output(ctx, func(w io.Writer) error { return r.aboutDocument(r.render(ctx, r.bounded(w))) })
}

func (r *run) render(ctx context.Context, w io.Writer) error {
	switch chosen := r.Writer.(type) {
	case HTML:
		r.pictures.Relink(r.OutputFile, r.doc)
		return r.renderHTML(ctx, w, chosen)
	case JSON:
		return pandocjson.Encode(w, r.doc, pandocjson.EncodeOptions{
			Version: *cmp.Or(chosen.Version, &r.api), Phrases: r.readsPhrases(), SkipValidation: r.isKnownValid(),
		})
	case Djot:
		r.pictures.Relink(r.OutputFile, r.doc)
	}
	if r.Approve == nil {
		return r.Writer.Write(ctx, w, r.doc, r.env())
	}
	return r.writeOnceApproved(ctx, w, r.Writer, "")
}

// htmlMayWarn reports whether we write HTML with MathML or colours, which may fail
// for a formula or a block.
func (r *run) htmlMayWarn() bool {
	html, isHTML := r.Writer.(HTML)
	return isHTML && (r.Highlighter != nil || writer.HTMLOptions(html).WritesMathML())
}

func (r *run) renderHTML(ctx context.Context, w io.Writer, html HTML) error {
	html.IDPrefix = cmp.Or(html.IDPrefix, r.Transforms.IDPrefix)
	html.SkipValidation = r.isKnownValid()
	html.MaxExpansion = cmp.Or(html.MaxExpansion, r.env().MaxExpansion)
	if r.Transforms.Safe != nil && html.Math == writer.MathJax {
		html.Math = writer.SafeMathJax
	}
	if r.Highlighter != nil {
		html.Highlighter.Highlight, html.Highlighter.CSS = r.Highlighter.Start(ctx, r.doc.Meta, r.env())
	}
	frontMatter := ""
	if texts := r.texts(); r.FrontMatter && len(texts) > 0 {
		frontMatter = reader.FrontMatter(r.options, texts[0])
	}
	if r.Approve != nil && r.htmlMayWarn() {
		return r.writeOnceApproved(ctx, w, html, frontMatter)
	}
	if _, err := io.WriteString(w, frontMatter); err != nil {
		return err
	}
	return html.Write(ctx, w, r.doc, r.env())
}

// output has render write the file or the stream, and tells the faults of that
// from render's own.
func (r *run) output(ctx context.Context, render func(io.Writer) error) error {
	var renderErr error
	write := func(w io.Writer) error {
		out := &watchedWriter{ctx: ctx, w: w}
		if err := render(out); out.err == nil {
			renderErr = err
		}
		return cmp.Or(out.err, renderErr, ctx.Err())
	}
	var err error
	if r.Output != nil {
		err = write(r.Output)
	} else if err = os.MkdirAll(filepath.Dir(r.OutputFile), 0o777); err == nil {
		err = files.Write(r.OutputFile, write)
	}
	if err == nil || renderErr != nil {
		return renderErr
	}
	return files.Cannot("write", cmp.Or(r.OutputFile, "<stdout>"), err)
}

// aboutDocument names the input in an error that names no file.
func (r *run) aboutDocument(err error) error {
	if err == nil {
		return nil
	}
	failure := r.failure(err)
	failure.File = cmp.Or(failure.File, r.name())
	return failure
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
