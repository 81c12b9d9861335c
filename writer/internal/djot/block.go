package djot

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// spacing says what stands between blocks.
type spacing uint8

const (
	spaced spacing = iota // blank lines
	tight                 // blank lines only next to lists, where they do not count
	// markedLoose is spaced, with a comment after the first paragraph to make a
	// list loose that its blank lines do not.
	markedLoose
)

const (
	looseComment  = "{% loose list %}"
	lostLineBlock = "Djot has no line blocks; a paragraph with line breaks is written"
)

func (r *renderer) blocks(blocks []block, spacing spacing) {
	otherBullet := false
	for i := range blocks {
		b := &blocks[i]
		if r.err != nil {
			return
		}
		if i > 0 {
			above := &blocks[i-1]
			r.between(above, b, spacing)
			otherBullet = !otherBullet && hasSameBullets(above, b)
		}
		r.block(b, otherBullet)
		if spacing == markedLoose && b.kind == paragraph && b.isText() {
			r.blankLine()
			r.line(looseComment)
			spacing = spaced
		}
	}
}

func (r *renderer) between(above, below *block, spacing spacing) {
	switch {
	case spacing != tight || !blankLoosens(above, below):
		if r.blankLine(); continuesList(above, below) {
			r.line(separator)
		}
	case runsOn(above, below):
		r.line(separator)
	}
}

// runsOn reports whether below could continue above if it followed directly.
func runsOn(above, below *block) bool {
	startsWithText := below.isText() || below.kind == figure
	switch above.kind {
	case heading, quote:
		return startsWithText || below.kind == above.kind
	case table:
		return below.kind == table
	}
	return false
}

func (r *renderer) block(b *block, otherBullet bool) {
	if r.depth++; r.depth == 1 && !r.warnings.inNote {
		r.warnings.top = b.node
	}
	defer func() { r.depth-- }()
	r.warnings.setBlock(b.node)
	r.warnOf(b.losses)
	if b.kind == div {
		r.div(b)
		return
	}
	if b.attr != nil {
		r.blockAttributes(*b.attr)
	}
	switch node := b.node.(type) {
	case *ast.Header:
		r.heading(node)
	case *ast.CodeBlock:
		r.codeBlock(node)
	case *ast.RawBlock:
		r.fenced("="+r.formatName(node.Format, ""), node.Text)
	case *ast.HorizontalRule:
		r.line("* * * *")
	case *ast.BlockQuote:
		outer := r.open("> ", "> ")
		r.blocks(b.parts[0], spaced)
		r.close(outer)
	case *ast.BulletList:
		r.bulletList(b, node, otherBullet)
	case *ast.OrderedList:
		r.orderedList(b, node)
	case *ast.DefinitionList:
		r.definitionList(b, node)
	case *ast.Table:
		r.table(node)
	case *ast.Figure:
		r.figure(node)
	case *ast.LineBlock:
		r.warn(codeLineBlock, lostLineBlock)
		r.paragraph(r.passage(inParagraph, textOf(node)))
	case *ast.Para, *ast.Plain:
		r.paragraph(r.passage(inParagraph, textOf(node)))
	case *ast.Div: // is of the kind div
	}
}

func (r *renderer) div(b *block) {
	attr, class := *b.attr, b.marker
	if attr.Classes = r.spellableClasses(attr.Classes); class == "" && len(attr.Classes) == 1 && consistsOf(attr.Classes[0], djotchar.IsWordByte) {
		class, attr.Classes = attr.Classes[0], nil
	}
	r.blockAttributes(attr)
	r.fence(':', b.colons, class)
	r.openDivs++
	r.blocks(b.parts[0], spaced)
	r.openDivs--
	r.fence(':', b.colons, "")
}
