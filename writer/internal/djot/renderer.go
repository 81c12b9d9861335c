// Package djot renders a tree as Djot.
package djot

import (
	"errors"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Config says where lines end.
type Config struct {
	Columns        int
	KeepSoftBreaks bool
}

// Warning has the fields of writer.Warning.
type Warning struct{ Code, Message, Where string }

// Write renders doc.
func Write(io.Writer, *ast.Document, Config) ([]Warning, error) {
	return nil, errors.ErrUnsupported
}
