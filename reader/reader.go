package reader

import (
	"cmp"
	"context"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// Source is the content of a file.
type Source struct {
	// Name is used in messages. Among several sources it is also the path by
	// which links in the others reach this one.
	Name string
	// Text is the file as it was saved: UTF-8 or, with a byte order mark,
	// UTF-16, with any line endings. Anything else is an error. The tree shares
	// its memory.
	Text string
}

// The limits that apply where [Options] gives none.
const (
	DefaultMaxSize  = 128 << 20
	DefaultMaxDepth = 512
)

// Options says how to read. The zero value reads Djot with its default
// extensions. A limit of zero or less is the default.
type Options struct {
	Format Format
	// MaxSize is the most bytes that the sources may have together.
	MaxSize int64
	// MaxDepth is how deep containers, inline markup and footnotes may nest.
	MaxDepth int
	// MaxExpansion is how much a document may grow by repeating its own parts:
	// footnotes and references used many times, padding of short table rows,
	// and YAML aliases. It is in bytes of ordinary text, each of which takes at
	// most 16 in memory and 8 in the output; denser markup counts for more than
	// its length. The default is ten times the size of the sources, but at least
	// 10 MiB, and at most eight times MaxSize or 64 KiB, whichever is more.
	MaxExpansion int64
	// Citations turns on the extension citations, unless the format turns it off
	// by name, as a bibliography in the front matter does. It is for Markdown,
	// when something is to process the citations.
	Citations bool
	// ImagePath, if set, is given the path or URL of each picture with the name of
	// the source that spells it, and returns the one to use. It may also return
	// a warning, which is reported with the place of the image. It comes after
	// the extension rebase_relative_paths.
	ImagePath func(source, path string) (string, *diag.Diagnostic)
	// Reference, if set, is asked for the target of a reference link whose label no
	// source defines.
	Reference func(label string) (target ast.Target, found bool)
	// Phrases lets the Djot reader make one Str of a run of words with the lone spaces
	// and newlines between them, which halves the memory that prose takes. Such a tree
	// is not Pandoc's, so no filter should see it. It gives the same HTML, and with
	// pandocjson.EncodeOptions.Phrases the same JSON.
	Phrases bool
	// Lang is the language of the document, if something besides its front matter
	// gives one. Chinese or Japanese, in either place, turns on east_asian_line_breaks
	// in the formats djot and markdown.
	Lang string
	// WarnOfTextInHTML asks for a warning of prose in a Markdown file's blocks of HTML.
	// Set it if the tree may go to a format that leaves HTML out.
	WarnOfTextInHTML bool
	// Record, if set, is filled with the place of every construct. Its type is
	// internal: it serves this module's formatter, language server and pipeline.
	Record *record.Record
}

// Parse makes one document of sources. Labels of references and footnotes mean
// their own source's definition first, generated identifiers are unique in the
// whole, links between the sources become internal, and a later source's front
// matter overrides an earlier one's key by key.
//
// The diagnostics are warnings, in the order of the text. The end of ctx stops
// the reading with its error. Any other error is a *[diag.Diagnostic], whose
// cause may be a *[LimitError].
func Parse(ctx context.Context, opts Options, sources ...Source) (*ast.Document, []diag.Diagnostic, error) {
	inputs := make([]markup.Source, len(sources))
	for i, source := range sources {
		inputs[i] = markup.Source(source)
	}
	return markup.Read(ctx, opts.internal(sources...), inputs)
}

// ParseMetadata reads a file of YAML, JSON or, if its name ends with ".toml",
// TOML as if it were front matter. Its warnings and errors are those of [Parse].
func ParseMetadata(ctx context.Context, opts Options, source Source) (ast.MetaMap, []diag.Diagnostic, error) {
	doc, warnings, err := markup.ReadMetadata(ctx, opts.internal(source), markup.Source(source))
	if err != nil {
		return nil, nil, err
	}
	return doc.Meta, warnings, nil
}

// FrontMatter returns the front matter of source as it was typed, with its
// fences, in UTF-8 and with "\n" for line endings. It is empty if there is none.
func FrontMatter(opts Options, source Source) string {
	return markup.FrontMatter(opts.internal(source), markup.Source(source))
}

// Read is [Parse] without a context.
func Read(opts Options, sources ...Source) (*ast.Document, []diag.Diagnostic, error) {
	return Parse(context.Background(), opts, sources...)
}

func (o Options) internal(sources ...Source) markup.Options {
	return markup.Options{
		Format: o.Format.internal(), Limits: o.limits(sources...), Citations: o.Citations, ImagePath: o.ImagePath, Reference: o.Reference,
		Phrases: o.Phrases, Lang: o.Lang, WarnOfTextInHTML: o.WarnOfTextInHTML, Record: o.Record,
	}
}

func (o Options) limits(sources ...Source) markup.Limits {
	var size int64
	for _, source := range sources {
		size += int64(len(source.Text))
	}
	maxSize := cmp.Or(max(o.MaxSize, 0), DefaultMaxSize)
	return markup.Limits{
		MaxSize:      maxSize,
		MaxDepth:     cmp.Or(max(o.MaxDepth, 0), DefaultMaxDepth),
		MaxExpansion: expansion.Limit(o.MaxExpansion, size, maxSize),
	}
}
