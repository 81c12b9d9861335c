package pipeline

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// Transforms are the changes of package transform, which apply after the filters
// in the order of the fields. Pandoc as the writer makes all but Safe itself.
type Transforms struct {
	ShiftHeadings  int
	NumberSections bool
	// TOC adds a table of contents down to level TOCDepth, by default 3. It is
	// where the template of an HTML page puts it, and otherwise at the start.
	TOC      bool
	TOCDepth int
	// IDPrefix also starts the identifiers that the HTML writer makes.
	IDPrefix string
	// Safe, if set, also turns writer.MathJax into writer.SafeMathJax, and keeps pandoc and
	// citeproc from reading any file that the document names but its own.
	Safe *transform.SafeOptions
}

func (r *run) transform(ctx context.Context) error {
	var chain filter.Chain
	if r.Relink != nil {
		chain = append(chain, r.Relink, filter.Func(func(context.Context, *ast.Document, filter.Env) error {
			r.checkLinks()
			return nil
		}))
	}
	if _, converts := r.Writer.(Converter); !converts {
		chain = append(chain, r.structureFilters()...)
	}
	if r.Transforms.Safe != nil {
		chain = append(chain, transform.Safe(*r.Transforms.Safe))
	}
	if r.fence != nil {
		chain = append(chain, r.confineResult()...)
	}
	if len(chain) == 0 {
		return nil
	}
	if r.htmlMayWarn() {
		r.remember()
	}
	env := r.env()
	env.Format = r.Writer.Format()
	return r.aboutDocument(transform.Join(chain...).Apply(ctx, r.doc, env))
}

func (r *run) structureFilters() (chain filter.Chain) {
	t := r.Transforms
	if t.ShiftHeadings != 0 {
		chain = append(chain, transform.ShiftHeadings(t.ShiftHeadings))
	}
	if t.NumberSections {
		chain = append(chain, transform.NumberSections())
	}
	if t.TOC {
		html, isHTML := r.Writer.(HTML)
		isPage := isHTML && writer.HTMLOptions(html).IsPage()
		chain = append(chain, transform.TableOfContents(transform.TableOfContentsOptions{Depth: t.TOCDepth, InBody: !isPage}))
	}
	if t.IDPrefix != "" {
		chain = append(chain, transform.PrefixIdentifiers(t.IDPrefix))
	}
	return chain
}
