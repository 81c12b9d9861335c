// Package crossref numbers figures, tables, equations, listings, sections and
// theorems, and turns citations such as @fig:map into links to them. It is the
// commands' --crossref; docs/cross-references.md has the syntax and the metadata.
//
// [New] serves one document. For a site, [Scan] each page, make an [Index] of the
// outlines, and filter each page with [Index.Page]. Run either before citeproc,
// which gets the citations that are left.
package crossref

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// The codes of the filter's warnings. The subject is the identifier or the key.
const (
	CodeUndefined = "undefined-reference" // a reference to nothing that has a number
	CodeAmbiguous = "ambiguous-reference" // a reference to what several other pages have
	CodeSetting   = "crossref-setting"    // metadata that cannot be followed

	codeInvalidAttribute = "invalid-attribute" // as the reader's
)

// Options tells the filter when to run, and what happens to the document afterwards.
type Options struct {
	// IfReferenced makes the filter do nothing unless the document, or some page of the
	// site, refers to something in it that would get a number.
	IfReferenced bool
	// ShiftHeadings is what will be added to the level of each heading.
	ShiftHeadings int
	// NumberOffset is added to the numbers of the first headings, level by level, as
	// by pandoc's --number-offset.
	NumberOffset []int
	// PlainHeadings says that headings will not show their numbers. Otherwise they
	// get the attribute "number", which transform.NumberSections and pandoc's
	// --number-sections both show in place of their own count.
	PlainHeadings bool
	// NumberCitedHeadings makes the filter show the numbers of all headings, in spite of
	// PlainHeadings, if a reference has the number of one.
	NumberCitedHeadings bool
	// NoRaw makes the filter do without raw LaTeX and Typst, for a document that
	// transform.Safe is going to clean.
	NoRaw bool
	// PandocReads says that pandoc has read the document. What it leaves as raw TeX or as
	// text, such as a bare align or a reference right after a Chinese letter, then counts.
	PandocReads bool
	// PandocFormat is the output format with its extensions, if pandoc writes it.
	PandocFormat string
}

// New returns the filter for a document that stands alone.
func New(opts Options) filter.Filter { return alone{opts} }

type alone struct{ opts Options }

func (alone) String() string { return "crossref" }

// Concerns tells a pipeline whether the filter has work in a document with these sources.
func (a alone) Concerns(sources ...string) bool { return !a.opts.IfReferenced || MayRefer(sources...) }

func (a alone) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	if err := cmp.Or(ctx.Err(), validate(doc)); err != nil {
		return err
	}
	own, _ := readSettings(doc.Meta)
	found, err := findUnshared(ctx, doc, env, a.opts, newKinds(own.kinds))
	if err != nil {
		return err
	}
	return NewIndex(a.opts, []*Outline{found.outline("", own)}).rewrite(ctx, doc, found, 0, nil, env)
}

// Page returns the filter for the page whose outline had position i. The function
// url gives the URL, from this page, of the page at another position.
func (x *Index) Page(i int, url func(other int) string) filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		if i < 0 || i >= len(x.pages) || url == nil {
			return errors.New("crossref: want a page of the index, and a function for URLs")
		}
		if err := cmp.Or(ctx.Err(), validate(doc)); err != nil {
			return err
		}
		found, err := findUnshared(ctx, doc, env, x.opts, x.kinds)
		if err != nil {
			return err
		}
		return x.rewrite(ctx, doc, found, i, url, env)
	})
}

func validate(doc *ast.Document) error {
	if doc == nil {
		return errors.New("crossref: the document is nil")
	}
	return ast.Validate(doc)
}

// findUnshared has an empty walk copy the nodes that are there twice, if one of them
// is to be numbered.
func findUnshared(ctx context.Context, doc *ast.Document, env filter.Env, opts Options, kinds kinds) (*finder, error) {
	if found := find(doc, opts, kinds); !found.hasSharedNode {
		return found, nil
	}
	if err := (filter.Walk{}).Apply(ctx, doc, env); err != nil {
		return nil, err
	}
	return find(doc, opts, kinds), nil
}

// IsReference reports whether the key of a citation, such as "fig:map" or "Fig:map",
// is the filter's to resolve in any document. Its metadata may define more.
func IsReference(key string) bool {
	k, ok := builtInKind(prefixOf(identifierOf(key)))
	return ok && !k.optional
}

// MayRefer is a quick test of the sources of a document or a site. It reports whether
// they have a \ref, an \eqref, or text such as @fig:map with a prefix that is built in or
// that a label has too.
func MayRefer(sources ...string) bool {
	if cited := prefixesAfter("@", sources); len(cited) > 0 {
		identifiers, labels := prefixesAfter("#", sources), prefixesAfter(`\label`, sources)
		for prefix := range cited {
			if identifiers[prefix] || labels[prefix] || IsReference(prefix+":a") {
				return true
			}
		}
	}
	return slices.ContainsFunc(sources, func(text string) bool {
		return strings.Contains(text, `\ref{`) || strings.Contains(text, `\eqref{`)
	})
}

func prefixesAfter(mark string, sources []string) map[string]bool {
	prefixes := map[string]bool{}
	for _, source := range sources {
		_, rest, _ := strings.Cut(source, mark)
		for after := range strings.SplitSeq(rest, mark) {
			after = strings.TrimPrefix(after, "{")
			if end := strings.IndexFunc(after, isNotInKey); end > 0 && after[end] == ':' {
				prefixes[identifierOf(after[:end])] = true
			}
		}
	}
	return prefixes
}

func isNotInKey(r rune) bool { return r > 'z' || !djotchar.IsWordByte(byte(r)) }
