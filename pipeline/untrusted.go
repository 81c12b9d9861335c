package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Untrusted returns the pipeline that makes an HTML fragment of a stranger's
// Djot, such as a comment. It takes 64 KiB, nested 32 deep; reads no front matter
// or citations, so that all is text; applies [transform.Safe] and marks links as
// not endorsed; and starts identifiers with idPrefix, by default "user-". Give
// each text on a page its own prefix.
//
// The result is an ordinary value, whose limits and Safe options can be changed.
// All of the above still holds with another Reader, such as one for Markdown.
func Untrusted(idPrefix string) Pipeline {
	return Pipeline{
		Reader: Markup{}, TextOnly: true, MaxSize: 64 << 10, MaxDepth: 32,
		Transforms: Transforms{IDPrefix: cmp.Or(idPrefix, "user-"), Safe: &transform.SafeOptions{NoFollow: true}},
		Writer:     HTML{},
	}
}

// textOnly returns format without front matter and citations.
func textOnly(format reader.Format) reader.Format {
	for extension := range format.Extensions() {
		if extension == "citations" || strings.HasSuffix(extension, "_metadata_block") {
			format, _ = format.With("-" + extension) // it is one of the format's own
		}
	}
	return format
}

// readWith reads with the caller's own reader. That knows nothing of the pipeline's
// limits, so they are checked before and after.
func (r *run) readWith(ctx context.Context, inputs []Input) error {
	inputs, err := r.withinSize(ctx, inputs)
	if err != nil {
		return err
	}
	switch r.doc, err = r.Reader.Read(ctx, inputs, r.env()); {
	case err != nil:
		return err
	case r.doc == nil:
		return errors.New("the reader returned no document")
	case r.TextOnly && len(r.doc.Meta) > 0:
		return fault(r.name(), "part of the text was read as metadata, and would be lost")
	case r.MaxDepth > 0 && isDeeper(r.doc, r.MaxDepth+1):
		return pastLimit(r.name(), reader.DepthLimit, int64(r.MaxDepth), fmt.Sprint("nested deeper than the nesting limit of ", r.MaxDepth))
	}
	return nil
}

// withinSize returns the inputs if they keep to MaxSize. To know that of a stream,
// it reads it into memory.
func (r *run) withinSize(ctx context.Context, inputs []Input) ([]Input, error) {
	if r.MaxSize <= 0 || r.foreign != nil { // or that has been seen to
		return inputs, nil
	}
	inputs = slices.Clone(inputs)
	for i, in := range inputs {
		if file, err := in.open(ctx); err == nil { // else it may be a name that only the reader knows
			text, err := r.readText(in.label(), file)
			if file.Close(); err != nil {
				return nil, err
			}
			if in.Reader != nil || file.Size == files.UnknownSize {
				in.Reader = strings.NewReader(text)
			}
		}
		inputs[i] = in
	}
	return inputs, nil
}

// isDeeper reports whether more than levels nodes with children lie within each
// other below node. The paragraph around words is one.
func isDeeper(node ast.Node, levels int) (found bool) {
	visit := func(child ast.Node) { found = found || levels < 0 || isDeeper(child, levels-1) }
	ast.VisitChildren(node, func(inlines *[]ast.Inline) {
		for _, inline := range *inlines {
			visit(inline)
		}
	}, func(blocks *[]ast.Block) {
		for _, block := range *blocks {
			visit(block)
		}
	})
	return found
}
