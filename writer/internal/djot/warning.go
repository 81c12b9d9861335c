package djot

import (
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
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
	codeTextStyle      = "text-style"
)

// excerptSize is about how many bytes of text a warning quotes.
const excerptSize = 30

// Warning has the fields of writer.Warning.
type Warning struct {
	Code    string
	Message string
	Where   string
}

type warnings struct {
	list []Warning
	seen map[Warning]bool
	// headings holds the excerpts made so far.
	headings map[*ast.Header]string
	place
}

// place is what is being written.
type place struct {
	block   ast.Block
	heading *ast.Header
	metaKey string
	inMeta  bool
	inNote  bool

	description string // made on first use
}

func (p *place) setBlock(block ast.Block) { p.block, p.description = block, "" }

// warn records a warning, once for each place.
func (r *renderer) warn(code, message string) {
	w := &r.warnings
	if w.seen == nil {
		w.seen, w.headings = map[Warning]bool{}, map[*ast.Header]string{}
	}
	if w.heading != nil && w.headings[w.heading] == "" {
		w.headings[w.heading] = excerpt(w.heading)
	}
	if w.description == "" {
		w.description = w.describe(w.headings[w.heading])
	}
	if warning := (Warning{code, message, w.description}); !w.seen[warning] {
		w.seen[warning], w.list = true, append(w.list, warning)
	}
}

func (p *place) describe(heading string) string {
	var parts []string
	if p.block != nil && p.block != ast.Block(p.heading) {
		if text := excerpt(p.block); text != `""` {
			parts = append(parts, "at "+text)
		}
	}
	if p.inNote {
		parts = append(parts, "in a footnote")
	}
	switch {
	case p.inMeta:
		parts = append(parts, "in the metadata under "+quoted(p.metaKey))
	case p.heading != nil:
		parts = append(parts, "under the heading "+heading)
	case len(parts) == 0:
		return "before the first heading"
	}
	return strings.Join(parts, ", ")
}

// excerpt quotes the first words in nodes, looking at only a few of them.
func excerpt[N ast.Node](nodes ...N) string {
	var text []byte
	visited := 0
	for node := range ast.All[ast.Node](nodes...) {
		if visited++; visited > 4*excerptSize || len(text) > excerptSize {
			break
		}
		switch node := node.(type) {
		case *ast.Str:
			text = append(text, node.Text[:min(len(node.Text), 2*excerptSize)]...)
		case *ast.Code:
			text = append(text, node.Text[:min(len(node.Text), 2*excerptSize)]...)
		case *ast.Space, *ast.SoftBreak, *ast.LineBreak, ast.Block:
			text = append(text, ' ')
		}
	}
	return quoted(strings.Join(strings.Fields(string(text)), " "))
}

// quoted returns the start of text in quotes, without control characters.
func quoted(text string) string {
	if len(text) > excerptSize {
		text = strings.ToValidUTF8(text[:excerptSize], "") + "…"
	}
	return strconv.QuoteToGraphic(text)
}
