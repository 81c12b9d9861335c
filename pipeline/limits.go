package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// A reader bounds the tree, but not what a writer makes of it: Djot indents each
// line for every container, however the input spelled it. So whoever limits the
// input has the output limited too. These factors leave room for the densest
// markup as JSON, and for a page's template.
const (
	leastMaxOutput     = 8 << 20
	outputPerByte      = 144
	outputPerExpansion = 8
)

// bounded returns w with the limit on output, if there is one.
func (r *run) bounded(w io.Writer) io.Writer {
	if r.MaxSize <= 0 || max(r.MaxSize, r.MaxExpansion) > math.MaxInt64/(2*outputPerByte) {
		return w
	}
	return &boundedWriter{w: w, maxSize: r.MaxSize, limit: max(leastMaxOutput, outputPerByte*r.MaxSize+outputPerExpansion*max(r.MaxExpansion, 0))}
}

type boundedWriter struct {
	w                       io.Writer
	written, limit, maxSize int64
}

func (b *boundedWriter) Write(data []byte) (int, error) {
	if b.written += int64(len(data)); b.written > b.limit {
		return 0, pastLimit("", reader.SizeLimit, b.maxSize, fmt.Sprintf("the output would be larger than the %d MiB that the size limit allows", b.limit>>20))
	}
	return b.w.Write(data)
}

func pastLimit(file string, limit reader.Limit, most int64, message string) *diag.Diagnostic {
	return files.Fault(file, "%w", &reader.LimitError{Limit: limit, Max: most, Message: message})
}

// maxSize returns the limit on the inputs together.
func (r *run) maxSize() int64 {
	if _, ok := r.Reader.(JSON); ok {
		return cmp.Or(max(r.MaxSize, 0), pandocjson.DefaultMaxSize)
	}
	return cmp.Or(max(r.MaxSize, 0), reader.DefaultMaxSize)
}

func (r *run) tooLarge(name string) error {
	return pastLimit(name, reader.SizeLimit, r.maxSize(), "the input is larger than the size limit of "+files.FormatSize(r.maxSize()))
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
		return files.Fault(r.name(), "part of the text was read as metadata, and would be lost")
	case r.MaxDepth > 0 && isDeeper(r.doc, r.MaxDepth+1):
		return pastLimit(r.name(), reader.DepthLimit, int64(r.MaxDepth), fmt.Sprint("nested deeper than the nesting limit of ", r.MaxDepth))
	}
	return nil
}

// withinSize returns the inputs if they keep to MaxSize. To know that of a stream,
// it reads it into memory.
func (r *run) withinSize(ctx context.Context, inputs []Input) ([]Input, error) {
	if r.MaxSize <= 0 || r.foreign != nil { // loadForeign has kept to it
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
