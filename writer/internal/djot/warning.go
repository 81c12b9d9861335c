package djot

import (
	"cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
)

// The codes of warnings.
const (
	codeAttribute      = "attribute"
	codeCaption        = "caption"
	codeCharacter      = "character"
	codeCitation       = "citation"
	codeDefinitions    = "definitions"
	codeFigure         = "figure"
	codeLineBlock      = "line-block"
	codeListNumber     = "list-number"
	codeMetadata       = "metadata"
	codeTableCell      = "table-cell"
	codeTableSpan      = "table-span"
	codeTableStructure = "table-structure"
	codeTableWidth     = "table-width"
	codeVerbatim       = "verbatim"
	codeTextStyle      = "text-style"
)

type warnings struct {
	found []diag.Diagnostic
	seen  map[warningKey]bool
	position
}

type warningKey struct {
	code, message string
	block         ast.Block
}

// position is what is being written.
type position struct {
	// inline, block and top are the innermost inline, the innermost block,
	// and the block of the document that holds them.
	inline     ast.Inline
	block, top ast.Block
	metaKey    string
	inNote     bool
}

func (p *position) setBlock(block ast.Block) { p.inline, p.block = nil, block }

func (p *position) nodes() (nodes []ast.Node) {
	if p.inline != nil {
		nodes = append(nodes, p.inline)
	}
	if p.block != nil {
		nodes = append(nodes, p.block)
	}
	if p.top != nil && p.top != p.block {
		nodes = append(nodes, p.top)
	}
	return nodes
}

// warn adds a warning, once for each block.
func (r *renderer) warn(code, message string) {
	w := &r.warnings
	if w.inline == nil && w.block == nil {
		message += " (in the metadata under " + quoted(w.metaKey) + ")"
	}
	if key := (warningKey{code, message, w.block}); !w.seen[key] {
		w.seen[key] = true
		w.found = append(w.found, diag.Diagnostic{Code: code, Message: message, Nodes: w.nodes()})
	}
}

func (r *renderer) warnOf(losses []loss) {
	for _, l := range losses {
		r.warn(l.code, l.message)
	}
}

// excerpt quotes the first words in node, even if there are none.
func excerpt(node ast.Node) string { return cmp.Or(place.Excerpt(node), `""`) }

func quoted(text string) string { return place.Quote(text) }
