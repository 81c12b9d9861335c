package pipeline

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// readsPhrases reports whether to read with [reader.Options.Phrases]: the input is
// Djot, and only our transforms and a writer that copes with phrases will see the tree.
func (r *run) readsPhrases() bool {
	readsAlone := r.Output == nil && r.OutputFile == ""
	if readsAlone || len(r.sources) == 0 || !strings.HasPrefix(r.options.Format.Name(), "djot") || len(r.Filters) > 0 || r.Relink != nil && !r.RelinkTakesPhrases {
		return false
	}
	switch chosen := r.Writer.(type) {
	case HTML:
		return len(chosen.Hooks) == 0
	case JSON:
		return r.Transforms == Transforms{} && (chosen.Version == nil || *chosen.Version == pandocjson.API123)
	}
	return false
}

// isKnownValid reports whether only our own code has touched the body, and the
// metadata, which may be the caller's, is valid.
func (r *run) isKnownValid() bool {
	return r.readsPhrases() && r.Relink == nil && ast.Validate(r.doc.Meta) == nil
}
