// Package inplace runs filters over Djot source, and rewrites only the source of
// the nodes that they change. Every other byte stays: comments, reference
// definitions, footnote labels, wrapping, line endings and the encoding.
//
// Each node of the filtered tree is paired with the one that it came from, and each
// difference becomes a small edit (patch.go). The result is read again. A node that
// does not read back right is written anew in the next attempt (spell.go), and failing
// that its parent is (verify.go).
package inplace

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Options says how to read a file, and what its filter is told. The zero value
// reads Djot with its default extensions.
type Options struct {
	// Format is Djot, with any extensions.
	Format reader.Format
	// The limits are those of [reader.Options].
	MaxSize      int64
	MaxDepth     int
	MaxExpansion int64
	// Metadata and MetadataFiles are given to the filter as by [pipeline.Pipeline].
	// Their fields reach the file only if the filter changes them.
	Metadata      ast.MetaMap
	MetadataFiles []reader.Source
	// Target is the output format that the filter is told, by default "djot".
	Target string
	// Report gets the filter's warnings.
	Report func(diag.Diagnostic)
}

// The codes of the errors with which a file is left alone.
const (
	CodeNotDjot     = "not-djot"     // the file is Markdown or JSON
	CodeUnwritable  = "unwritable"   // no Djot reads back as the filtered tree
	CodeLostComment = "lost-comment" // a node that stays would lose a comment
)

// File applies f to the Djot file at path, and reports whether that changed it.
// The file is replaced whole or not at all, and keeps its permissions and links.
// If nothing changed, it is not touched.
func File(ctx context.Context, path string, f filter.Filter, opts Options) (changed bool, err error) {
	text, err := files.ReadText(path, max(opts.MaxSize, reader.DefaultMaxSize))
	if err != nil {
		return false, files.Cannot("read", path, err)
	}
	result, err := Source(ctx, path, text, f, opts)
	if err != nil || result == text {
		return false, err
	}
	if err := files.Replace(path, text, result); err != nil {
		return false, files.Cannot("write", path, err)
	}
	return true, nil
}

// Source is [File] for the content of a file, as it was saved. It returns the new
// content. An error is that of ctx, or else a *[diag.Diagnostic].
func Source(ctx context.Context, name, text string, f filter.Filter, opts Options) (string, error) {
	for _, format := range [...]string{opts.Format.Name(), pipeline.FormatOf(name)} {
		if format != "" && !strings.HasPrefix(format, "djot") {
			return "", &diag.Diagnostic{Severity: diag.Error, Code: CodeNotDjot, File: name, Message: "only Djot can be edited in place, and this is " + format}
		}
	}
	// These extensions put things in the tree that the author did not write.
	format, err := opts.Format.With("-sourcepos-rebase_relative_paths")
	if err != nil {
		return "", err
	}
	opts.Format = format
	j := &job{
		ctx:     ctx,
		input:   reader.Source{Name: name, Text: text},
		options: reader.Options{Format: format, MaxSize: opts.MaxSize, MaxDepth: opts.MaxDepth, MaxExpansion: opts.MaxExpansion},
	}
	var old *source
	var readErr error
	var reading sync.WaitGroup
	reading.Go(func() { old, readErr = j.read(false) })
	err = j.filter(f, opts)
	reading.Wait()
	if err != nil || readErr != nil {
		return "", cmp.Or(err, readErr)
	}
	return j.rewrite(old)
}

// job is the work on one file.
type job struct {
	ctx     context.Context
	input   reader.Source
	options reader.Options

	filtered *ast.Document
	// filteredMarkup is listed while the source is still being read.
	filteredMarkup []ast.Node
	// What the filter was given: the nodes of the body, and a copy of the metadata.
	givenNodes place.Snapshot
	givenMeta  ast.MetaMap
}

// filter runs f in a pipeline, which it ends before the writer.
func (j *job) filter(f filter.Filter, opts Options) error {
	errFiltered := errors.New("the filter has run")
	var filtering bool
	watched := filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		j.filtered, j.givenNodes, j.givenMeta = doc, bodyNodes(doc), ast.Clone(doc.Meta)
		filtering = true
		if err := (filter.Chain{f}).Apply(ctx, doc, env); err != nil {
			return err
		}
		if err := ast.Validate(doc); err != nil {
			return err
		}
		tidy(doc)
		j.filteredMarkup = markupIn(ast.MetaBlocks(doc.Blocks), len(j.givenNodes))
		return errFiltered
	})
	err := pipeline.Pipeline{
		Reader: pipeline.Markup{Format: opts.Format}, MaxSize: opts.MaxSize, MaxDepth: opts.MaxDepth, MaxExpansion: opts.MaxExpansion,
		Metadata: opts.Metadata, MetadataFiles: opts.MetadataFiles, Filters: []filter.Filter{watched}, Target: opts.Target, Writer: pipeline.Djot{},
	}.Run(j.ctx, pipeline.Job{
		Inputs: []pipeline.Input{{Name: j.input.Name, Reader: strings.NewReader(j.input.Text)}},
		Output: &strings.Builder{},
		Report: func(d diag.Diagnostic) {
			if filtering && opts.Report != nil {
				opts.Report(d)
			}
		},
	})
	if errors.Is(err, errFiltered) {
		return nil
	}
	return err
}

func bodyNodes(doc *ast.Document) place.Snapshot {
	return place.Take(&ast.Document{Blocks: doc.Blocks})
}

// rewrite returns the source that reads as the filtered tree.
func (j *job) rewrite(old *source) (string, error) {
	given := &ast.Document{Meta: j.givenMeta}
	tidy(given)
	j.filtered.Meta = withChanges(old.doc.Meta, given.Meta, j.filtered.Meta)
	if ast.Equal(old.doc, j.filtered) {
		return j.input.Text, nil
	}
	if result, ok := newEditor(j, old).editFields(); ok {
		return result, nil
	}
	old, err := j.read(true)
	if err != nil {
		return "", err
	}
	e := newEditor(j, old)
	e.findOrigins()
	for range maxAttempts {
		if result, err := e.attempt(); !errors.Is(err, errTryAgain) {
			return result, err
		}
	}
	return "", e.unwritable()
}

// withChanges returns the file's own metadata with the changes that the filter made to
// what it was given.
func withChanges(own, before, after ast.MetaMap) ast.MetaMap {
	result := ast.MetaMap{}
	maps.Copy(result, after)
	for key, given := range before {
		if !ast.Equal(given, after[key]) || ast.Equal(given, own[key]) {
			continue
		}
		delete(result, key)
		if own[key] != nil {
			result[key] = ast.Clone(own[key])
		}
	}
	return result
}
