package djot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// The reader takes a list for loose if a blank line within it is followed by a
// block other than a list. A blank line after a nested list counts for that one.

// blankLoosens reports whether a blank line between two blocks of a list makes
// it loose.
func blankLoosens(above, below *block) bool {
	return !above.isList() && (!below.isList() || below.attr != nil)
}

// needsBlank reports whether only a blank line ends b.
func needsBlank(b *block) bool {
	if node, ok := b.node.(*ast.Table); ok && b.kind == table {
		return hasCaption(node)
	}
	return b.kind <= plain || b.kind == figure
}

func hasText(item []block, kind blockKind) bool {
	return slices.ContainsFunc(item, func(b block) bool { return b.kind == kind && b.isText() })
}

// listSpacing returns the spacing that gives a list's text its kind, Plain or
// Para. A list that cannot be tight is loose.
func listSpacing(items [][]block) spacing {
	var hasPlain, hasPara, hasSeveral, cannotBeTight, showsLoose bool
	for i, item := range items {
		hasPlain, hasPara = hasPlain || hasText(item, plain), hasPara || hasText(item, paragraph)
		for j := 1; j < len(item); j++ {
			if hasSeveral = true; blankLoosens(&item[j-1], &item[j]) {
				showsLoose, cannotBeTight = true, cannotBeTight || needsBlank(&item[j-1])
			}
		}
		if i > 0 && len(item) > 0 {
			above := &block{}
			if previous := items[i-1]; len(previous) > 0 {
				above = &previous[len(previous)-1]
			}
			showsLoose = showsLoose || blankLoosens(above, &item[0])
		}
	}
	switch {
	case hasPara && !showsLoose:
		return markedLoose
	case hasPara || cannotBeTight || !hasPlain && hasSeveral:
		return spaced
	}
	return tight
}

// items writes a list's items, each by way of write.
func (r *renderer) items(items [][]block, write func(i int, spacing spacing)) {
	spacing := listSpacing(items)
	for i, item := range items {
		if i > 0 && spacing != tight {
			r.blankLine()
		}
		if spacing != markedLoose {
			write(i, spacing)
			continue
		}
		// The comment follows the first text, which is all of one kind once read.
		if first := slices.IndexFunc(item, func(b block) bool { return b.isText() }); first >= 0 {
			item[first].kind, spacing = paragraph, spaced
		}
		write(i, markedLoose)
	}
}

// item writes blocks after a marker, and indented as far as it is wide.
func (r *renderer) item(marker string, blocks []block, spacing spacing) {
	outer := r.open(marker, strings.Repeat(" ", len(marker)))
	// Bullets and the marks of a rule would add up to a rule.
	if len(blocks) > 0 && marker[0] == '-' && (blocks[0].kind == rule || blocks[0].isList()) {
		r.endMarkers()
	}
	r.blocks(blocks, spacing)
	r.close(outer)
}

// hangingItem writes blocks after a marker that is wider than their
// indentation, which only a paragraph does not mind.
func (r *renderer) hangingItem(marker string, blocks []block, spacing spacing) {
	outer := r.open(marker, "  ")
	if len(blocks) > 0 && !blocks[0].isText() {
		r.endMarkers()
	}
	r.blocks(blocks, spacing)
	r.close(outer)
}

func (r *renderer) bulletList(b *block, node *ast.BulletList, otherBullet bool) {
	bullet := cmp.Or(b.marker, "- ")
	if otherBullet {
		bullet = "+ "
	}
	r.items(b.parts, func(i int, spacing spacing) {
		if b.kind != tasks {
			r.item(bullet, b.parts[i], spacing)
		} else if checked, _, _ := ast.AsTaskItem(node.Items[i]); checked {
			r.hangingItem(bullet+"[x] ", b.parts[i], spacing)
		} else {
			r.hangingItem(bullet+"[ ] ", b.parts[i], spacing)
		}
	})
}

func (r *renderer) orderedList(b *block, node *ast.OrderedList) {
	numbers, loss := numberingOf(node)
	if loss != "" {
		r.warn(codeListNumber, loss)
	}
	r.items(b.parts, func(i int, spacing spacing) {
		r.item(numbers.marker(i)+gapAfterInitial(numbers.marker(i), len(b.parts)), b.parts[i], spacing)
	})
}

func (r *renderer) definitionList(b *block, node *ast.DefinitionList) {
	for i, item := range node.Items {
		if i > 0 {
			r.blankLine()
		}
		r.warnings.setBlock(node)
		if len(item.Definitions) > 1 {
			r.warn(codeDefinitions, "a term can have only one definition; its definitions are joined")
		}
		term, blocks := item.Term, b.parts[i]
		if isEmpty(term) && len(blocks) > 0 && (blocks[0].kind <= plain || blocks[0].kind == figure) {
			term = []ast.Inline{&ast.Span{}} // or that block would be the term
		}
		outer := r.open(": ", "  ")
		if !isEmpty(term) {
			if r.paragraph(r.passage(inParagraph, term)); len(blocks) > 0 {
				r.blankLine()
			}
		}
		r.blocks(blocks, spaced)
		r.close(outer)
	}
}

// hasSameBullets reports whether two lists need different bullets to stay apart.
func hasSameBullets(above, below *block) bool {
	_, bulletsAbove := above.node.(*ast.BulletList)
	_, bulletsBelow := below.node.(*ast.BulletList)
	return bulletsAbove && bulletsBelow && above.kind == list && below.kind == list && below.attr == nil
}

// continuesList reports whether the items of below could be read as more of
// those above, with no other marker to turn to.
func continuesList(above, below *block) bool {
	if !above.isList() || below.attr != nil {
		return false
	}
	switch second := below.node.(type) {
	case *ast.BulletList:
		// Other parsers join tasks whatever their bullets.
		return above.kind == tasks && below.kind == tasks
	case *ast.DefinitionList:
		_, same := above.node.(*ast.DefinitionList)
		return same
	case *ast.OrderedList:
		first, ok := above.node.(*ast.OrderedList)
		return ok && mayMerge(first, second)
	default:
		return false
	}
}
