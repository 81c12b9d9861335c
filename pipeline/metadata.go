package pipeline

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// fileMetadata is what the metadata files hold, up to the first error.
type fileMetadata struct {
	fields   ast.MetaMap
	warnings []diag.Diagnostic
	err      error
	// asksCitations says that a file names works to cite, and lacksCitations that a
	// file was read without being asked for them.
	asksCitations, lacksCitations bool
	records                       []*record.Record
}

func (r *run) readMetadataFiles(ctx context.Context, withRecords bool) *fileMetadata {
	opts := r.options
	opts.MaxSize, opts.ImagePath = 0, nil // those are for the document
	m := &fileMetadata{fields: ast.MetaMap{}}
	for _, source := range r.MetadataFiles {
		if withRecords {
			opts.Record = &record.Record{Words: true}
			m.records = append(m.records, opts.Record)
		}
		fields, warnings, err := parseMetadata(ctx, opts, source)
		if m.err = err; err != nil {
			break
		}
		if metavalue.HasBibliography(fields) {
			m.asksCitations = true
		} else if !opts.Citations {
			m.lacksCitations = true
		}
		m.warnings = append(m.warnings, warnings...)
		maps.Copy(m.fields, fields)
	}
	return m
}

// parseMetadata reads a metadata file, which may be a Pandoc document in JSON.
func parseMetadata(ctx context.Context, opts reader.Options, source reader.Source) (ast.MetaMap, []diag.Diagnostic, error) {
	if !strings.HasPrefix(source.Text, `{"pandoc-api-version":`) {
		return reader.ParseMetadata(ctx, opts, source)
	}
	doc, _, err := pandocjson.Decode(strings.NewReader(source.Text), pandocjson.DecodeOptions{MaxDepth: opts.MaxDepth})
	if err != nil {
		return nil, nil, files.Fault(source.Name, "not a valid Pandoc document: %w", err)
	}
	return doc.Meta, nil, nil
}

// heedMetadata sets the options of reading that depend on metadata from outside the
// document.
func (r *run) heedMetadata(ctx context.Context) {
	r.options.Citations = r.Citations || metavalue.HasBibliography(r.Metadata)
	r.options.Lang, _ = r.Metadata.Text("lang")
	if len(r.MetadataFiles) > 0 {
		r.fromFiles = r.readMetadataFiles(ctx, false)
		r.options.Citations = r.options.Citations || r.fromFiles.asksCitations
		lang, _ := r.fromFiles.fields.Text("lang")
		r.options.Lang = cmp.Or(r.options.Lang, lang)
	}
}

func (r *run) addMetadata(ctx context.Context) error {
	if len(r.MetadataFiles) == 0 && len(r.Metadata) == 0 {
		return nil
	}
	r.options.Citations = r.options.Citations || metavalue.HasBibliography(r.doc.Meta)
	m := r.fromFiles
	if m == nil || m.lacksCitations && r.options.Citations {
		m = r.readMetadataFiles(ctx, false)
	}
	r.warnOrHold(m.warnings, true) // their #links lead into the document
	if m.err == nil {
		r.mergeMetadata(m.fields, r.doc)
	}
	return m.err
}

// mergeMetadata gives doc the fields of the files, then its own, then the pipeline's.
func (r *run) mergeMetadata(fromFiles ast.MetaMap, doc *ast.Document) {
	maps.Copy(fromFiles, doc.Meta)
	maps.Copy(fromFiles, ast.Clone(r.Metadata)) // jobs must share no node
	doc.Meta = fromFiles
}
