package pipeline

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline/internal/confine"
)

// confine leaves the document only files of its own to name. Keys are those of its own
// metadata; the rest is trusted.
func (r *run) confine(ctx context.Context, keys []string) error {
	_, converts := r.Writer.(Converter)
	if !converts && len(r.Filters) == 0 && r.Relink == nil {
		return nil // nothing would read them
	}
	r.remember()
	r.fence = &confine.Fence{Folders: r.folders()}
	own := &ast.Document{Meta: ast.MetaMap{}, Blocks: r.doc.Blocks}
	for _, key := range keys {
		if r.Metadata[key] == nil {
			own.Meta[key], r.ownKeys = r.doc.Meta[key], append(r.ownKeys, key)
		}
	}
	chain := filter.Chain{r.fence.Metadata()}
	if r.writerReadsPictures() || r.typesets() {
		chain = append(chain, r.fence.Pictures())
	}
	err := chain.Apply(ctx, own, r.env())
	for _, key := range r.ownKeys {
		delete(r.doc.Meta, key)
	}
	maps.Copy(r.doc.Meta, own.Meta)
	r.doc.Blocks = own.Blocks
	return err
}

// folders returns those in which the document names its files.
func (r *run) folders() (folders []string) {
	for _, in := range r.Inputs {
		if files.CanReread(in.Name) {
			folders = append(folders, filepath.Dir(in.Name))
		}
	}
	return slices.Compact(append(folders, r.SafeFolders...))
}

// typesets reports whether the output is a program for a typesetter, which reads the
// files that it names.
func (r *run) typesets() bool {
	format := r.Writer.Format()
	return pandoc.Is(format, pandoc.TeX) || format == "typst" || format == "ms"
}

func (r *run) writerReadsPictures() bool {
	converter, converts := r.Writer.(Converter)
	return converts && !converter.LinksPictures(r.OutputFile)
}

// confineResult returns the filters that come last of all: for what citeproc has taken
// from a bibliography, and for what a typesetter would run as code.
func (r *run) confineResult() (chain filter.Chain) {
	if r.writerReadsPictures() || r.typesets() {
		chain = append(chain, r.fence.CitedPictures())
	}
	if r.typesets() {
		chain = append(chain, confine.Typesetting(r.ownKeys))
	}
	return chain
}
