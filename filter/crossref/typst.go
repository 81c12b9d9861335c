package crossref

import (
	"fmt"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

type typst struct{}

func (typst) format() string { return "typst" }

// typstKinds has the kind of figure for each form, or Typst would go by what is in it.
var typstKinds = [...]string{figure: "image", table: "table"}

func (typst) heading(_ *rewriter, it *item) (before, after string) {
	return "#context [#set heading(numbering: (..) => " + typstString(it.number.String()) + ") if heading.numbering != none", "]"
}

func (typst) numbered(r *rewriter, it *item, hasText bool) (before, after string) {
	separator := ""
	if hasText {
		separator = r.words.separator + " "
	}
	return fmt.Sprintf("#[#set figure(kind: %s, supplement: %s, numbering: (..) => %s)\n#set figure.caption(separator: %s)",
		typstKinds[it.kind.form], typstString(r.words.title(it.role)), typstString(it.number.String()), typstString(separator)), "]"
}

// typstInList is true within a list of figures or tables.
const typstInList = `state("crossref-in-list", false)`

// keepNotesFromLists is for a caption, whose footnotes an outline would repeat.
func (t typst) keepNotesFromLists(node ast.Node) {
	ast.VisitChildren(node, func(list *[]ast.Inline) {
		replaceIn(list, func(inline ast.Inline) []ast.Inline {
			if _, ok := inline.(*ast.Note); ok {
				return slices.Concat(rawInline(t, "#context if not "+typstInList+".get() ["), []ast.Inline{inline}, rawInline(t, "];"))
			}
			t.keepNotesFromLists(inline)
			return nil
		})
	}, func(list *[]ast.Block) {
		for _, block := range *list {
			t.keepNotesFromLists(block)
		}
	})
}

func (typst) unnumbered(ast.Block) (before, after string) {
	return "#[#set figure(numbering: none, outlined: false)", "]"
}

func (typst) row(cells int) (before, between, after string) {
	return fmt.Sprintf("#grid(columns: (1fr,) * %d, gutter: 1em, [", cells), "], [", "])"
}

// typstFigureAsRow starts a call that sets the blocks of the next figure side by side.
const typstFigureAsRow = "#(row => { let cells = row.children.find(c => c.func() == figure).body.children" +
	".filter(c => c not in (parbreak(), [ ])); grid(columns: (1fr,) * cells.len(), gutter: 1em, ..cells) })["

// typstEquation makes an equation even of a formula that pandoc leaves as text.
func typstEquation(math *ast.Math, number string) []ast.Inline {
	opening := "#math.equation(block: true, numbering: (..) => " + typstString("("+number+")") + ")["
	return slices.Concat(rawInline(typst{}, opening), []ast.Inline{math}, rawInline(typst{}, "]"))
}

func (typst) list(f form) string {
	return fmt.Sprintf("#%s.update(true)\n#outline(title: none, target: figure.where(kind: %s))\n#%[1]s.update(false)", typstInList, typstKinds[f])
}

// beforeApostrophe returns what must follow a reference if the text after it starts
// with an apostrophe, of which Typst would make a prime, as after any digit.
func (o output) beforeApostrophe(after []ast.Inline) []ast.Inline {
	if len(after) > 0 && slices.Contains(o.typesetters, typesetter(typst{})) && strings.HasPrefix(ast.PlainText(after[0]), "’") {
		return rawInline(typst{}, `\u{2060}#box[]\u{2060}`)
	}
	return nil
}

func typstString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ").Replace(text) + `"`
}
