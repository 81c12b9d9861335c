package workspace

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// metadataOf returns the metadata that a conversion would have, and the files that
// it comes from.
func (w *Workspace) metadataOf(ctx context.Context, doc *document) (meta ast.MetaMap, origins []string) {
	meta = ast.MetaMap{}
	for _, name := range doc.defaults.All("metadata-file") {
		path := doc.path(name)
		file := w.readCached("metadata:", path, func(file *bibliographyFile, text string) {
			file.meta, _, file.err = reader.ParseMetadata(ctx, reader.Options{Format: doc.format}, reader.Source{Name: path, Text: text})
		})
		maps.Copy(meta, file.meta)
		origins = append(origins, path)
	}
	if doc.failed() {
		for _, file := range doc.files {
			maps.Copy(meta, salvageFrontMatter(ctx, file))
		}
	}
	if doc.record.Document != nil {
		maps.Copy(meta, doc.record.Document.Meta)
	}
	for _, setting := range doc.defaults.Settings {
		maps.Copy(meta, setting.Metadata)
	}
	return meta, slices.Concat(doc.inputs, origins, doc.defaults.Files)
}

func (f *File) frontMatter() (record.Range, bool) {
	if children := f.Root.Children; len(children) > 0 && children[0].Kind == record.FrontMatter {
		return children[0].Range, true
	}
	return record.Range{}, false
}

// salvageFrontMatter reads each key of broken YAML by itself.
func salvageFrontMatter(ctx context.Context, f *File) ast.MetaMap {
	meta := ast.MetaMap{}
	whole, _ := f.frontMatter()
	var fields []string
	for line := range strings.Lines(whole.Of(f.Text)) {
		if len(fields) > 0 && strings.IndexByte(" \t\n-", line[0]) >= 0 && !strings.HasPrefix(line, "---") {
			fields[len(fields)-1] += line
		} else {
			fields = append(fields, line)
		}
	}
	for _, field := range fields {
		read, _, _ := reader.ParseMetadata(ctx, reader.Options{}, reader.Source{Text: field})
		maps.Copy(meta, read)
	}
	return meta
}

// frontMatterKey returns where a key of YAML or TOML is written, at any depth.
func (f *File) frontMatterKey(key string) (record.Range, bool) {
	front, _ := f.frontMatter()
	match := regexp.MustCompile(`[\s\[{,.](` + regexp.QuoteMeta(strings.ToValidUTF8(key, "")) + `)\s*[:=.\]]`).FindStringSubmatchIndex(front.Of(f.Text))
	if match == nil {
		return record.Range{}, false
	}
	return record.Range{Start: front.Start + match[2], End: front.Start + match[3]}, true
}
