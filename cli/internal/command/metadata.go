package command

import (
	"context"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// addMetadata gives the pipeline the command line's metadata, unless pandoc adds it
// as it reads.
func (r *run) addMetadata(ctx context.Context) error {
	if r.PandocAddsMetadata() {
		return nil
	}
	r.pipeline.Metadata = r.Metadata
	for _, file := range r.MetadataFiles {
		read := readSmallFile
		if file.IsMarkdown || r.InputFormat().ByPandoc {
			read = func(string) (string, error) { return r.markdownAsJSON(ctx, file) }
		}
		text, err := read(file.Path)
		if err != nil {
			return r.explain(err)
		}
		r.pipeline.MetadataFiles = append(r.pipeline.MetadataFiles, reader.Source{Name: file.Path, Text: text})
	}
	return nil
}

// markdownAsJSON returns a metadata file in Markdown as a Pandoc document, which a
// pipeline takes whatever the format of its inputs.
func (r *run) markdownAsJSON(ctx context.Context, file options.MetadataFile) (string, error) {
	fields, err := r.readMarkdownMetadata(ctx, file)
	if err != nil {
		return "", err
	}
	var json strings.Builder
	err = pandocjson.Encode(&json, &ast.Document{Meta: fields}, pandocjson.EncodeOptions{})
	return json.String(), err
}

// readMarkdownMetadata asks pandoc if that writes, since it keeps raw TeX and HTML.
func (r *run) readMarkdownMetadata(ctx context.Context, file options.MetadataFile) (ast.MetaMap, error) {
	path := file.Path
	if r.To.Writer == format.Pandoc && !file.IsTOML() {
		return r.command.Programs.ReadMetadata(ctx, path, r.conversion())
	}
	text, err := readSmallFile(path)
	if err != nil {
		return nil, err
	}
	opts := reader.Options{Format: markdown.Markdown(), MaxExpansion: r.MaxExpansion}
	fields, warnings, err := reader.ParseMetadata(ctx, opts, reader.Source{Name: path, Text: text})
	for _, warning := range warnings {
		if warning.Code != reader.CodeMissingTarget { // their #links lead into the document
			r.messages.Warn(warning)
		}
	}
	return fields, err
}
