package writer

import (
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// JSONOptions configures [JSON].
type JSONOptions struct {
	// Version is the Pandoc API to write. The default is [pandocjson.API123].
	Version pandocjson.Version
}

// JSON writes doc as Pandoc JSON, for pandoc -f json and for filters.
func JSON(w io.Writer, doc *ast.Document, opts JSONOptions) error {
	return pandocjson.Encode(w, doc, pandocjson.EncodeOptions{Version: opts.Version})
}
