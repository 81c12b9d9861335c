package site

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

func (b *build) outputFile(output string) string {
	return filepath.Join(b.site.opts.OutputDir, filepath.FromSlash(output))
}

// publish writes an output that is no copy, and that no pipeline writes.
func (b *build) publish(fromTop string, content []byte) error {
	if b.Wrote != nil {
		b.writing.Lock()
		b.Wrote(fromTop, content)
		b.writing.Unlock()
	}
	if b.Wrote != nil && b.Write == nil && b.site.isPublished(fromTop) {
		if old, err := fs.ReadFile(b.site.published, fromTop); err == nil && bytes.Equal(old, content) {
			return nil
		}
	}
	return b.write(fromTop, bytes.NewReader(content))
}

func (b *build) write(fromTop string, content io.Reader) (err error) {
	output := b.outputFile(fromTop)
	if b.Write != nil {
		var data bytes.Buffer
		if _, err = io.Copy(&data, content); err == nil {
			b.writing.Lock()
			defer b.writing.Unlock()
			err = b.Write(fromTop, data.Bytes())
		}
	} else if err = b.reads.Guard(output); err != nil {
		return err
	} else if err = os.MkdirAll(filepath.Dir(output), 0o777); err == nil {
		err = files.WriteFrom(output, content)
	}
	if err != nil {
		return files.Cannot("write", output, err)
	}
	return nil
}

// reportPage reports on a page that is finished.
func (b *build) reportPage(ctx context.Context, c *conversion) {
	if b.Done != nil {
		b.Done(c.Page, c.title)
	}
	for _, name := range c.namedFiles {
		if b.Refers != nil {
			b.Refers("", b.site.label(name))
		}
	}
	for _, d := range c.diagnostics {
		b.report(d)
	}
	if c.diagnostics = nil; c.err != nil && ctx.Err() == nil && !errors.Is(c.err, errCiteprocFailed) {
		b.failIn(c.Name, c.err)
	}
}

func (b *build) report(d diag.Diagnostic) {
	if b.Report != nil {
		b.Report(d)
	}
}

func (b *build) fail(err error) { b.failIn("", err) }

// failIn reports err, which is about file unless it names another.
func (b *build) failIn(file string, err error) {
	d := diag.Diagnostic{Message: err.Error()}
	if placed, ok := errors.AsType[*diag.Diagnostic](err); ok {
		d = *placed
	}
	d.Severity, d.File, d.Err = diag.Error, cmp.Or(d.File, file), err
	b.failure = cmp.Or(b.failure, error(&d))
	b.report(d)
}
