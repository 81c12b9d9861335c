package djot

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// maxBlockDepth bounds the indentation and the fences, which grow with each level,
// and so keeps the output linear in the tree.
const maxBlockDepth = 2_500

// survey is what must be known of the whole document before writing starts.
// Taking it finds all that cannot be written, so nothing else checks.
type survey struct {
	ids         map[string]int // how many nodes have each
	headers     []*ast.Header
	sharedNotes map[string]*sharedNote
	// headingLabels is made on first use.
	headingLabels map[string]bool
}

type surveyor struct {
	survey
	err        error
	blockDepth int
	// replaced says that the nodes being visited are not written.
	replaced    bool
	sharedSpans []*ast.Span
	inlines     func(*[]ast.Inline)
	blocks      func(*[]ast.Block)
}

func takeSurvey(doc *ast.Document) (*survey, error) {
	if err := ast.Validate(doc); err != nil {
		return nil, err
	}
	s := &surveyor{survey: survey{ids: map[string]int{}}}
	s.inlines, s.blocks = s.visitInlines, s.visitBlocks
	s.meta(doc.Meta)
	s.visitBlocks(&doc.Blocks)
	if s.err != nil {
		return nil, s.err
	}
	s.sharedNotes = groupSharedNotes(s.sharedSpans)
	return &s.survey, nil
}

func (s *surveyor) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// descend reports whether to go a level down. If so, the caller must go up again.
func (s *surveyor) descend() bool {
	if s.blockDepth > maxBlockDepth {
		s.fail(fmt.Errorf("blocks are nested more than %d deep", maxBlockDepth))
		return false
	}
	s.blockDepth++
	return true
}

func (s *surveyor) visitInlines(list *[]ast.Inline) {
	for _, inline := range *list {
		if _, isWord := inline.(*ast.Str); !isWord && !skim.IsGap(inline) {
			s.inline(inline)
		}
	}
}

func (s *surveyor) inline(inline ast.Inline) {
	switch inline := inline.(type) {
	case *ast.Code:
		s.identifier(inline.ID)
		return
	case *ast.Link:
		s.identifier(inline.ID)
	case *ast.Image:
		s.identifier(inline.ID)
	case *ast.Span:
		s.identifier(inline.ID)
		if _, _, ok := inline.AsSharedNote(); ok {
			s.sharedSpans = append(s.sharedSpans, inline)
		}
	case *ast.Quoted:
		checkEnum(s, "quote type", inline.Type, ast.DoubleQuote)
	case *ast.Math:
		checkEnum(s, "math type", inline.Type, ast.DisplayMath)
	case *ast.Cite:
		s.cite(inline)
		return
	default: // has only what is within it
	}
	ast.VisitChildren(inline, s.inlines, s.blocks)
}

func (s *surveyor) cite(cite *ast.Cite) {
	for i := range cite.Citations {
		citation := &cite.Citations[i]
		checkEnum(s, "citation mode", citation.Mode, ast.SuppressAuthor)
		s.visitInlines(&citation.Prefix)
		s.visitInlines(&citation.Suffix)
	}
	outer := s.replaced
	s.replaced = outer || canSpellKeys(cite, false)
	s.visitInlines(&cite.Inlines)
	s.replaced = outer
}

func (s *surveyor) visitBlocks(list *[]ast.Block) {
	if !s.descend() {
		return
	}
	for _, block := range *list {
		s.block(block)
		ast.VisitChildren(block, s.inlines, s.blocks)
	}
	s.blockDepth--
}

func (s *surveyor) block(block ast.Block) {
	if attributed, ok := block.(ast.Attributed); ok {
		s.identifier(attributed.Attributes().ID)
	}
	switch block := block.(type) {
	case *ast.Header:
		s.headers = append(s.headers, block)
	case *ast.OrderedList:
		checkEnum(s, "number style", block.Style, ast.UpperAlpha)
		checkEnum(s, "number delimiter", block.Delimiter, ast.TwoParens)
	case *ast.Table:
		s.table(block)
	default: // has nothing else of note
	}
}

func (s *surveyor) table(table *ast.Table) {
	for _, column := range table.ColSpecs {
		checkEnum(s, "alignment", column.Align, ast.AlignCenter)
	}
	for _, group := range rowGroups(table) {
		s.identifier(group.attr.ID)
		for _, row := range group.rows {
			s.identifier(row.ID)
			for i := range row.Cells {
				s.identifier(row.Cells[i].ID)
				checkEnum(s, "alignment", row.Cells[i].Align, ast.AlignCenter)
			}
		}
	}
	if isTooSparse(table) {
		s.fail(errors.New("a table has so few cells for its rows and columns that filling the gaps would take too much room"))
	}
}

func (s *surveyor) meta(value ast.MetaValue) {
	if !s.descend() {
		return
	}
	switch value := value.(type) {
	case ast.MetaMap:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			s.meta(value[key])
		}
	case ast.MetaList:
		for _, item := range value {
			s.meta(item)
		}
	default:
		ast.VisitChildren(value, s.inlines, s.blocks)
	}
	s.blockDepth--
}

func (s *surveyor) identifier(id string) {
	if id != "" && !s.replaced {
		s.ids[id]++
	}
}

func checkEnum[E ~uint8](s *surveyor, kind string, value, last E) {
	if value > last {
		s.fail(fmt.Errorf("invalid %s %d", kind, uint8(value)))
	}
}
