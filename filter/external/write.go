package external

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// write does the last run of a conversion. Beside a file of TeX such as paper.tex, it
// saves the pictures that have no file in paper-media.
func (r *run) write(ctx context.Context) error {
	var pictures map[string][]byte
	if r.writesLaTeX() && r.conversion.Output == nil {
		pictures, r.encoded = extractDataPictures(r.doc, strings.TrimSuffix(r.File, filepath.Ext(r.File))+"-media", texPictures()), nil
	}
	if err := r.writeOutput(ctx); err != nil {
		return err
	}
	return saveFiles(pictures)
}

func (r *run) writeOutput(ctx context.Context) error {
	c, path := r.conversion, r.File
	switch {
	case c.Format == "pdf" && r.To != "pdf" && (c.Output != nil || pandoc.OutputOf(path) != "pdf"):
		return r.writeCopy(ctx, "output.pdf") // only the suffix now asks for a PDF
	case c.Output != nil:
		return r.writeStream(ctx)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return &fs.PathError{Op: "create", Path: path, Err: files.Cause(err)}
	}
	// Lua and templates can ask for the name of the output, so pandoc writes there itself.
	if r.RunsUserCode && files.Replaces(path) {
		r.output = path
		var runErr error
		written, err := files.Lend(path, func() error {
			runErr = r.executeLast(ctx)
			return runErr
		})
		if err != nil && runErr == nil {
			return &fs.PathError{Op: "replace", Path: path, Err: files.Cause(err)}
		} else if err == nil && !written {
			return r.stopped()
		}
		return err
	}
	return r.writeCopy(ctx, filepath.Base(path))
}

func (r *run) writeStream(ctx context.Context) error {
	var result chunks
	if r.stdout = &result; r.IsBinary() {
		r.output = "-" // or pandoc on Windows takes any output for a terminal
	}
	err := r.execute(ctx)
	if err != nil { // so all that there is was printed
		_ = result.writeTo(r.stderr)
		return err
	}
	if err := r.approve(); err != nil {
		return err
	}
	return result.writeTo(r.conversion.Output)
}

// writeCopy has pandoc write in the scratch folder.
func (r *run) writeCopy(ctx context.Context, name string) error {
	path := r.File
	r.output = filepath.Join(r.file("output"), name)
	if err := os.Mkdir(r.file("output"), 0o700); err != nil {
		return err
	}
	if err := r.executeLast(ctx); err != nil {
		return err
	}
	if files.IsFolder(r.output) { // chunkedhtml
		return os.CopyFS(path, os.DirFS(r.output))
	}
	file, err := os.Open(r.output)
	if errors.Is(err, os.ErrNotExist) {
		return r.stopped()
	} else if err != nil {
		return err
	}
	defer file.Close()
	if r.conversion.Output != nil {
		_, err := io.Copy(r.conversion.Output, file)
		return err
	}
	if err := files.WriteFrom(path, file); err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: files.Cause(err)}
	}
	return nil
}

func (r *run) executeLast(ctx context.Context) error {
	if err := r.execute(ctx); err != nil {
		return err
	}
	return r.approve()
}

// approve shows the caller the document that pandoc wrote, and asks if all is well.
func (r *run) approve() error {
	known := len(r.step.Filters) == 0 && r.Source == nil
	if files.IsRegular(r.treeFile(len(r.step.Filters))) {
		if err := r.takeResult(); err != nil {
			return r.fault(err)
		}
		known = true
	}
	if known && r.writesLaTeX() {
		r.warnOfLostImage()
	}
	if known && r.conversion.Inspect != nil {
		r.conversion.Inspect(r.doc)
	}
	if r.conversion.Approve == nil {
		return nil
	}
	return r.conversion.Approve()
}

// writesLaTeX reports whether the result is LaTeX that needs its images as files.
func (r *run) writesLaTeX() bool {
	return pandoc.Is(r.Writer(), pandoc.TeX) && !r.FetchesPictures()
}

// warnOfLostImage speaks for pandoc, which says nothing of an image that is only in
// the media bag or in a data: URI.
func (r *run) warnOfLostImage() {
	for image := range ast.All[*ast.Image](r.doc) {
		inBag := slices.ContainsFunc(r.media, func(item mediaItem) bool { return item.name == image.URL })
		if strings.HasPrefix(image.URL, "data:") || inBag && !files.IsRegular(image.URL) {
			r.env.Report(diag.Diagnostic{Code: CodeLostImage, Nodes: []ast.Node{image},
				Message: "LaTeX cannot hold an image that has no file, so it is left out; --extract-media DIR gives it one"})
			return
		}
	}
}
