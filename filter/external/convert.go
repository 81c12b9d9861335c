package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// Convert has pandoc write doc to w in a format such as "latex" or "gfm+smart".
// It writes nothing unless pandoc succeeds.
//
// An error is not an *[Error], as no filter failed. It wraps [ErrNoPandoc],
// pandoc's *[os/exec.ExitError] or the context's error, if one was the cause.
func (r *Runner) Convert(ctx context.Context, w io.Writer, doc *ast.Document, format string) error {
	return withScratch(func(scratch string) error {
		var result chunks
		if err := r.convert(ctx, doc, format, scratch, "-", &result); err != nil {
			return err
		}
		for _, chunk := range result {
			if _, err := w.Write(chunk); err != nil {
				return err
			}
		}
		return nil
	})
}

// ConvertFile is [Runner.Convert] to a file, which is untouched unless pandoc
// succeeds. If format is "", pandoc chooses it by the file's suffix.
func (r *Runner) ConvertFile(ctx context.Context, path string, doc *ast.Document, format string) error {
	return withScratch(func(scratch string) error {
		folder := filepath.Join(scratch, "output")
		if err := os.Mkdir(folder, 0o700); err != nil {
			return err
		}
		result := filepath.Join(folder, filepath.Base(path))
		if err := r.convert(ctx, doc, format, scratch, result, r.stderr()); err != nil {
			return err
		}
		if isDir(result) { // chunkedhtml
			return os.CopyFS(path, os.DirFS(result))
		}
		file, err := os.Open(result)
		if errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("pandoc ended without writing %s", path)
		} else if err != nil {
			return err
		}
		defer file.Close()
		err = files.Write(path, func(w io.Writer) error {
			_, err := io.Copy(w, file)
			return err
		})
		if err != nil {
			return fmt.Errorf("writing %s: %w", path, err)
		}
		return nil
	})
}

func (r *Runner) convert(ctx context.Context, doc *ast.Document, format, scratch, output string, stdout io.Writer) error {
	if doc == nil {
		return errNilDocument
	}
	args := []string{"--output=" + output}
	if format != "" {
		args = append(args, "--to="+format)
	}
	err := r.limited(ctx, func(ctx context.Context) error {
		p, err := r.pandocRun(ctx, &job{doc: doc}, append(args, r.opts.PandocArgs...)...)
		if err != nil {
			return err
		}
		// What a killed pandoc or PDF engine leaves behind goes with scratch.
		p.env = []string{"TMPDIR=" + scratch, "TMP=" + scratch}
		p.stdout = stdout
		return p.run(ctx)
	})
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrNoPandoc):
		return fmt.Errorf("this output format %w", err)
	}
	return fmt.Errorf("pandoc: %w", err)
}
