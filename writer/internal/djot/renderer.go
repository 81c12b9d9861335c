// Package djot renders a tree as Djot, as the inverse of this module's reader.
//
// A survey first checks the tree and collects what depends on all of it
// (survey.go). Blocks are then lowered to those that Djot has (lower.go) and
// written line by line under the markers of their containers (lines.go). The
// inlines of a block become a draft in which nothing is escaped (draft.go), so
// that each escape can be decided with both its neighbours in view (escape.go).
//
// Where two things would run together, the empty attributes {} keep them apart.
package djot

import (
	"fmt"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

const separator = "{}"

// Config says where the lines of a paragraph end.
type Config struct {
	// Columns is the width that lines are filled to, or 0 for no limit.
	Columns        int
	KeepSoftBreaks bool
}

type renderer struct {
	Config
	lines
	*survey

	draft    draft
	escaped  []byte
	notes    noteQueue
	warnings warnings
	openDivs int
	depth    int // of the block being written
	// takenIDs follows the reader as it gives identifiers to the headings written
	// so far. It holds those that a later heading cannot get.
	takenIDs ident.Set
	// inYAML says that the output is a block of front matter, which cannot hold
	// every character.
	inYAML bool
	// metaKey is the key of the metadata value being written.
	metaKey string
	// isUnspaced says that the document is in Chinese or Japanese.
	isUnspaced bool
}

// Write renders doc. It writes nothing if the tree is invalid.
func Write(w io.Writer, doc *ast.Document, config Config) ([]diag.Diagnostic, error) {
	found, err := takeSurvey(doc)
	if err != nil {
		return nil, fmt.Errorf("cannot write Djot: %w", err)
	}
	r := &renderer{Config: config, survey: found, warnings: warnings{seen: map[warningKey]bool{}}}
	r.lines = lines{w: w, buf: make([]byte, 0, min(flushSize, 256*len(doc.Blocks))+4<<10)}
	lang, _ := doc.Meta.Text("lang")
	r.isUnspaced = metavalue.IsUnspaced(lang)
	r.frontMatter(doc.Meta)
	if body := lower(doc.Blocks); len(body) > 0 {
		r.startPart()
		r.blocks(body, spaced)
	}
	r.noteDefinitions()
	r.flush()
	if r.err != nil {
		return nil, r.err
	}
	return r.warnings.found, nil
}
