package reader

import (
	"cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// Source is the content of a file.
type Source struct {
	// Name is used in messages. Among several sources it is also the path by
	// which links in the others reach this one.
	Name string
	// Text is the file as it was saved: UTF-8 or, with a byte order mark,
	// UTF-16, with any line endings. Other bytes are read as Windows-1252. The
	// tree shares its memory.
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
	// and YAML aliases. It is in bytes of source text. The default is 32 MiB
	// plus ten times the size of the sources.
	MaxExpansion int64
}

// Read makes one document of sources. Labels of references and footnotes mean
// their own source's definition first, generated identifiers are unique in the
// whole, links between the sources become internal, and a later source's front
// matter overrides an earlier one's key by key.
//
// Warnings are in the order of the text. A non-nil error is an *[Error].
func Read(opts Options, sources ...Source) (*ast.Document, []Warning, error) {
	inputs := make([]markup.Source, len(sources))
	for i, source := range sources {
		inputs[i] = markup.Source(source)
	}
	return result(markup.Read(opts.Format.internal(), opts.limits(sources...), inputs))
}

// ReadMetadata reads a file of YAML or JSON as if it were front matter.
func ReadMetadata(opts Options, source Source) (ast.MetaMap, []Warning, error) {
	doc, warnings, err := result(markup.ReadMetadata(opts.Format.internal(), opts.limits(source), markup.Source(source)))
	if err != nil {
		return nil, nil, err
	}
	return doc.Meta, warnings, nil
}

func (o Options) limits(sources ...Source) markup.Limits {
	expansion := int64(32 << 20)
	for _, source := range sources {
		expansion += 10 * int64(len(source.Text))
	}
	return markup.Limits{
		MaxSize:      cmp.Or(max(o.MaxSize, 0), DefaultMaxSize),
		MaxDepth:     cmp.Or(max(o.MaxDepth, 0), DefaultMaxDepth),
		MaxExpansion: cmp.Or(max(o.MaxExpansion, 0), expansion),
	}
}

func result(doc *ast.Document, found []*markup.Warning, failure *markup.Failure) (*ast.Document, []Warning, error) {
	if failure != nil {
		return nil, nil, newError(failure)
	}
	if len(found) == 0 {
		return doc, nil, nil
	}
	warnings := make([]Warning, len(found))
	for i, warning := range found {
		warnings[i] = Warning(*warning)
	}
	return doc, warnings, nil
}
