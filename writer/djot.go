package writer

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer/internal/djot"
)

// DefaultColumns is the line width that applies where [DjotOptions] gives none.
const DefaultColumns = 72

// DjotOptions configures [Djot]. The zero value fills lines to 72 columns.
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

// Warning tells of structure that a format cannot express, and of what was
// written in its place.
type Warning struct {
	// Code names the kind of loss, such as "table-span", and does not change
	// between releases.
	Code    string
	Message string
	// Where describes the place, such as `under the heading "Results"`, since a
	// tree has no line numbers.
	Where string
}

// String returns the message and the place.
func (w Warning) String() string { return w.Message + " (" + w.Where + ")" }

// Djot writes doc as Djot that reads back, with the reader's default
// extensions, to the same tree. What Djot cannot express is written as the
// nearest thing that it can, with a warning if structure is lost. Text is never
// lost, and internal links keep their targets.
//
// Warnings are in the order of the output. Nothing is written if the tree is
// invalid.
func Djot(w io.Writer, doc *ast.Document, opts DjotOptions) ([]Warning, error) {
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
	found, err := djot.Write(w, doc, config)
	if err != nil {
		return nil, err
	}
	var warnings []Warning
	for _, warning := range found {
		warnings = append(warnings, Warning(warning))
	}
	return warnings, nil
}
