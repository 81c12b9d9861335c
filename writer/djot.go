package writer

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/writer/internal/djot"
)

// DefaultColumns is the line width that applies where [DjotOptions] gives none.
const DefaultColumns = 72

// DjotOptions configures [WriteDjot]. The zero value fills lines to 72 columns.
type DjotOptions struct {
	Wrap Wrap
	// Columns is the width that WrapAuto fills lines to, in terminal columns. A
	// word, URL or table row that is wider is not broken. Zero means
	// [DefaultColumns].
	Columns int
}

// Wrap says where the lines of a paragraph end.
type Wrap uint8

// The ways to wrap, which are those of pandoc's --wrap.
const (
	WrapAuto     Wrap = iota // fill the lines
	WrapNone                 // one line for each paragraph
	WrapPreserve             // end a line at each ast.SoftBreak
)

// ParseWrap returns the Wrap named "auto", "none" or "preserve".
func ParseWrap(name string) (Wrap, error) {
	for wrap := WrapAuto; wrap <= WrapPreserve; wrap++ {
		if wrap.String() == name {
			return wrap, nil
		}
	}
	return 0, fmt.Errorf("unknown way to wrap %q; use auto, none or preserve", name)
}

// String returns the name that [ParseWrap] reads.
func (w Wrap) String() string {
	if w > WrapPreserve {
		return fmt.Sprintf("Wrap(%d)", uint8(w))
	}
	return [...]string{"auto", "none", "preserve"}[w]
}

// WriteDjot writes doc as Djot that reads back, with the reader's default
// extensions, to the same tree. What Djot cannot express is written as the
// nearest thing that it can, with a warning if structure is lost. Text is never
// lost, and internal links keep their targets.
//
// Warnings are in the order of the output. Each has the nodes in question or, if
// it is about metadata that has none, names the key. Nothing is written if the
// tree is invalid.
func WriteDjot(w io.Writer, doc *ast.Document, opts DjotOptions) ([]diag.Diagnostic, error) {
	switch {
	case doc == nil:
		return nil, errors.New("cannot write Djot: the document is nil")
	case opts.Wrap > WrapPreserve:
		return nil, fmt.Errorf("cannot write Djot: invalid %s", opts.Wrap)
	case opts.Columns < 0:
		return nil, fmt.Errorf("cannot write Djot: invalid line width %d", opts.Columns)
	}
	config := djot.Config{KeepSoftBreaks: opts.Wrap == WrapPreserve}
	if opts.Wrap == WrapAuto {
		config.Columns = cmp.Or(opts.Columns, DefaultColumns)
	}
	return djot.Write(w, doc, config)
}
