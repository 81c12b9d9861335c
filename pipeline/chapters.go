package pipeline

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/pictures"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// findChapters notes the inputs that are files, if a path in one could be taken for
// another's, and has the reader ask about each picture.
func (r *run) findChapters() {
	paths := make([]string, len(r.Inputs))
	for i, in := range r.Inputs {
		if in.Reader == nil {
			paths[i] = in.Name
		}
	}
	if !pictures.AreScattered(paths) {
		return
	}
	r.chapters = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	if !r.options.Format.Extensions()["rebase_relative_paths"] {
		r.options.ImagePath = r.picturePath
	}
}

func (r *run) picturePath(source, url string) (string, *diag.Diagnostic) {
	if !slices.Contains(r.chapters, source) {
		return url, nil
	}
	return r.pictures.Path(source, url)
}

// findNamedFiles makes the front matter say whose file it means, where pandoc could
// otherwise take that of another chapter.
func (r *run) findNamedFiles(ctx context.Context) {
	if r.chapters == nil {
		return
	}
	for _, key := range pictures.FileKeys() {
		paths := r.doc.Meta.Strings(key)
		if !slices.ContainsFunc(paths, r.isInDoubt) {
			continue
		}
		values, folder := slices.Clone(r.doc.Meta.List(key)), filepath.Dir(r.sourceOfField(ctx, key))
		for i, path := range paths {
			if own := filepath.Join(folder, path); r.isInDoubt(path) && files.IsRegular(own) {
				values[i] = ast.MetaString(filepath.ToSlash(own))
			}
		}
		if r.doc.Meta[key] = values; len(values) == 1 {
			r.doc.Meta[key] = values[0]
		}
	}
}

// isInDoubt reports whether path leads to no file from the working directory, and to
// different ones from the chapters.
func (r *run) isInDoubt(path string) bool {
	return ident.IsRelative(path) && !files.IsRegular(path) && pictures.Differ(pictures.Beside(r.chapters, path))
}

// sourceOfField returns the last source whose front matter has key.
func (r *run) sourceOfField(ctx context.Context, key string) string {
	for _, source := range slices.Backward(r.texts()) {
		source.Text = reader.FrontMatter(r.options, source)
		if doc, _, err := reader.Parse(ctx, r.options, source); err == nil && doc.Meta[key] != nil {
			return source.Name
		}
	}
	return ""
}
