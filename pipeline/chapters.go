package pipeline

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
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
	if !files.AreScattered(paths) {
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

// findNamedFiles gives the files that the metadata names their paths from the working
// directory, since pandoc does not look in the chapters' folders.
func (r *run) findNamedFiles(ctx context.Context) {
	if r.chapters == nil {
		return
	}
	keys := metavalue.FileKeys()
	if r.writerReadsPictures() {
		keys = append(keys, "css")
	}
	for _, key := range keys {
		values, isChanged := slices.Clone(r.doc.Meta.List(key)), false
		for i, value := range values {
			if file := r.namedFile(ctx, key, ast.PlainText(value)); file != "" {
				values[i], isChanged = ast.MetaString(filepath.ToSlash(file)), true
			}
		}
		if isChanged {
			r.doc.Meta[key] = metavalue.OneOrList(values)
		}
	}
}

// namedFile returns the file beside a chapter that a field means by path, or "". If the
// chapters have different files there, it is the one beside the chapter that sets the field.
func (r *run) namedFile(ctx context.Context, key, path string) string {
	if path = metavalue.FileName(key, path); !ident.IsRelative(path) || files.IsRegular(path) {
		return ""
	}
	found := beside(r.chapters, path)
	if slices.ContainsFunc(found, func(file string) bool { return !files.SameContent(found[0], file) }) {
		found = beside([]string{r.sourceOfField(ctx, key)}, path)
	}
	if len(found) == 0 {
		return ""
	}
	return found[0]
}

// beside returns the files to which a relative path leads from each of the inputs.
func beside(inputs []string, path string) (found []string) {
	for _, input := range inputs {
		if file := filepath.Join(filepath.Dir(input), path); files.IsRegular(file) {
			found = append(found, file)
		}
	}
	return found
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
