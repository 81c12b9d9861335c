package writer_test

import (
	"math/rand/v2"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// djotGenerator makes Djot source, and trees that Djot can express.
type djotGenerator struct{ *rand.Rand }

func newDjotGenerator(seed int) djotGenerator {
	return djotGenerator{rand.New(rand.NewPCG(uint64(seed), 7))}
}

func (g djotGenerator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// upTo returns from one to most items.
func upTo[T any](g djotGenerator, most int, item func() T) []T {
	items := make([]T, 1+g.IntN(most))
	for i := range items {
		items[i] = item()
	}
	return items
}

func (g djotGenerator) inlineToken() string {
	if g.IntN(3) == 0 {
		return g.pick(" ", " ", " ", "a", "b", "word", "é", "世界", "1", "i")
	}
	return g.pick("_", "*", "^", "~", "'", `"`, "{_", "_}", "{*", "*}", "{'", "'}", `{"`, `"}`, "{=", "=}", "{+", "+}", "{-", "-}",
		"[", "]", "(", ")", "](u)", "](a_b)", "][r]", "][]", "![", "]{.c}", "{#i}", `{k="v w"}`, "{}", "{% c %}", "{", "}", "[^n]", "[^m]",
		"`", "``", "`x`", "$", "$$", "{=html}", "<", ">", "<a:b>", "<a@b>", ":", ":s:", "-", "--", "---", ".", "...", "…", "–", "’", "“",
		`\`, `\ `, "\u00a0", `\*`, `\_`, `\[`, `\]`, `\'`, `\"`, `\-`, `\.`, `\@`, `\{`, "\\`", `\\`, `\|`, `\:`, `\^`, "|", "#", "=", "+", "!",
		"@", "@k", "[@k", "-@j", "@{a/}", ";", ",", "%", "&")
}

func (g djotGenerator) inlineSoup() string { return strings.Join(upTo(g, 8, g.inlineToken), "") }

// soup returns lines of markers and inline syntax in no order.
func (g djotGenerator) soup() string {
	marker := func() string {
		return g.pick("", "", "", "  ", "  ", "- ", "* ", "+ ", "1. ", "a) ", "(i) ", "c. ", "d. ", ": ", "> ", "- [ ] ", "- [x] ", "[^n]: ", "[^m]: ")
	}
	line := func() string {
		text := strings.Join(upTo(g, 2, marker), "")
		switch g.IntN(8) {
		case 0, 1:
			return g.pick("", text)
		case 2:
			return text + g.pick(":::", "::::", "::: c", "```", "``` go", "``` =html", "***", "{#i .c}", "{k=v}", "[r]: u", "|:-|-:|", "|-|", "![a](u)")
		case 3:
			return text + g.pick("# ", "## ", "^ ", "# a") + g.pick("", g.inlineSoup())
		case 4:
			return text + "| " + g.inlineSoup() + " | a |"
		}
		return text + g.inlineSoup()
	}
	text := strings.Join(upTo(g, 7, line), "\n") + "\n"
	if g.IntN(8) == 0 {
		text = "---\ntitle: '" + strings.ReplaceAll(g.inlineSoup(), "'", "''") + "'\nabstract: |\n  a" + g.inlineSoup() + "\n---\n" + text
	}
	return text
}

// citingSoup returns a paragraph that is dense with the syntax of citations.
func (g djotGenerator) citingSoup() string {
	return "x" + strings.Join(upTo(g, 12, func() string {
		return g.pick(" ", " ", "[", "[", "]", "]", "@a", "@b", "-@c", "@{d/}", ";", ", p", "e", "_", "*", ".", "-", `\[`, `\]`, `\;`, `\@`, "(", "](u)", "`f`", "[^n]", "\nx")
	}), "") + "\n"
}

func (g djotGenerator) word() string {
	return strings.Join(upTo(g, 3, func() string {
		if g.IntN(2) == 0 {
			return g.pick("a", "word", "I", "1", "é", "世", "…", "–", "—", "’", "‘", "”", "\u00a0", "--", "...", ":::")
		}
		return string(rune('!' + g.IntN('~'-' ')))
	}), "")
}

func (g djotGenerator) phrase() string { return strings.Join(upTo(g, 3, g.word), " ") }

func (g djotGenerator) attr() (attr ast.Attr) {
	if g.IntN(3) == 0 {
		attr.ID = g.pick(g.word(), "a", "a-1")
	}
	if g.IntN(3) == 0 {
		attr.Classes = upTo(g, 2, g.word)
	}
	if g.IntN(3) == 0 {
		attr.Set(g.pick("k", "_k", "-k", "a:b"), g.phrase())
	}
	return attr
}

func (g djotGenerator) someAttr() ast.Attr {
	attr := g.attr()
	attr.AddClass("c")
	return attr
}

// inlines returns no two words in a row, which would be one, and no gap at
// either end.
func (g djotGenerator) inlines(depth int, oneLine bool) (inlines []ast.Inline) {
	afterWord := false
	for i := range 1 + g.IntN(4) {
		inline := g.inline(depth, oneLine)
		_, isWord := inline.(*ast.Str)
		if i > 0 && (isWord && afterWord || g.IntN(2) == 0) {
			gaps := []ast.Inline{&ast.Space{}, &ast.Space{}, &ast.SoftBreak{}, &ast.LineBreak{}}
			if oneLine {
				gaps = gaps[:1]
			}
			inlines = append(inlines, gaps[g.IntN(len(gaps))])
		}
		inlines, afterWord = append(inlines, inline), isWord
	}
	return inlines
}

func (g djotGenerator) inline(depth int, oneLine bool) ast.Inline {
	if depth <= 0 || g.IntN(2) == 0 {
		return strOf(g.word())
	}
	content := g.inlines(depth-1, oneLine)
	switch g.IntN(8) {
	case 0:
		content = append([]ast.Inline{&ast.Space{}}, content...)
	case 1:
		content = append(content, &ast.Space{})
	}
	target := ast.Target{URL: g.phrase(), Title: g.pick("", g.phrase())}
	verbatim := g.pick("", " ") + "x" + g.phrase() + g.pick("", "x ")
	kinds := []ast.Inline{
		&ast.Emph{Inlines: content}, &ast.Strong{Inlines: content}, &ast.Superscript{Inlines: content}, &ast.Subscript{Inlines: content},
		&ast.Quoted{Type: ast.QuoteType(g.IntN(2)), Inlines: content}, ast.NewMark(content), ast.NewInserted(content), ast.NewDeleted(content),
		&ast.Span{Attr: g.attr(), Inlines: content}, ast.NewInlineWrapper(g.someAttr(), &ast.Emph{Inlines: content}),
		&ast.Link{Attr: g.attr(), Inlines: content, Target: target}, &ast.Image{Attr: g.attr(), Inlines: content, Target: target},
		&ast.Code{Attr: g.attr(), Text: g.pick(verbatim, g.word())}, &ast.Math{Type: ast.MathType(g.IntN(2)), Text: verbatim},
		&ast.RawInline{Format: "html", Text: verbatim}, ast.NewSymbol("s"), ast.NewAutolink("a:" + g.word()), nil,
	}
	if inline := kinds[g.IntN(len(kinds))]; inline != nil {
		return inline
	}
	return &ast.Note{Blocks: g.blocks(depth - 1)}
}

func (g djotGenerator) blocks(depth int) []ast.Block {
	return upTo(g, 3, func() ast.Block { return g.block(depth) })
}

func (g djotGenerator) block(depth int) ast.Block {
	text := func() []ast.Inline { return g.inlines(depth, false) }
	if depth <= 0 {
		return paraOf(text()...)
	}
	lines := strings.Join(upTo(g, 3, func() string { return g.pick("", " ", "\t", "```", ":::", g.phrase()) }), "\n")
	switch g.IntN(14) {
	case 0:
		attr := g.attr()
		attr.ID = g.pick("a", "a-1", "word", g.word())
		return &ast.Header{Level: 1 + g.IntN(3), Attr: attr, Inlines: text()}
	case 1:
		return ast.NewCodeBlock(g.attr(), g.pick("", "go"), lines)
	case 2:
		return &ast.RawBlock{Format: "html", Text: lines}
	case 3:
		return &ast.HorizontalRule{}
	case 4:
		return &ast.BlockQuote{Blocks: g.blocks(depth - 1)}
	case 5:
		return &ast.Div{Attr: g.attr(), Blocks: g.blocks(depth - 1)}
	case 6, 7:
		return g.list(depth - 1)
	case 8:
		return ast.NewBlockWrapper(g.someAttr(), g.list(depth-1))
	case 9:
		return &ast.DefinitionList{Items: upTo(g, 2, func() ast.DefinitionItem {
			return ast.DefinitionItem{Term: text(), Definitions: [][]ast.Block{g.blocks(depth - 1)}}
		})}
	case 10:
		return g.table(depth - 1)
	case 11:
		image := &ast.Image{Inlines: text(), Target: ast.Target{URL: g.word()}}
		return &ast.Figure{Attr: g.attr(), Caption: ast.Caption{Blocks: blocksOf(plainOf(text()...))}, Blocks: blocksOf(plainOf(image))}
	}
	return paraOf(text()...)
}

func (g djotGenerator) list(depth int) ast.Block {
	tight, tasks := g.IntN(2) == 0, g.IntN(6) == 0
	items := upTo(g, 3, func() (item []ast.Block) {
		if item = g.blocks(depth); tight {
			item = blocksOf(plainOf(g.inlines(depth, false)...))
			if depth > 0 && g.IntN(2) == 0 {
				item = append(item, g.list(depth-1))
			}
		}
		if tasks {
			return ast.NewTaskItem(g.IntN(2) == 0, item)
		}
		return item
	})
	if tasks || g.IntN(2) == 0 {
		return &ast.BulletList{Items: items}
	}
	list := &ast.OrderedList{
		Start: 1 + g.IntN(26), Style: ast.Decimal + ast.NumberStyle(g.IntN(5)), Delimiter: ast.Period + ast.NumberDelimiter(g.IntN(3)), Items: items,
	}
	if len(items) == 1 {
		list.Start = 1
	}
	return list
}

func (g djotGenerator) table(depth int) *ast.Table {
	table := &ast.Table{Attr: g.attr(), ColSpecs: upTo(g, 3, func() ast.ColSpec { return ast.ColSpec{Align: ast.Alignment(g.IntN(4))} })}
	row := func() (row ast.Row) {
		for range table.ColSpecs {
			row.Cells = append(row.Cells, ast.Cell{RowSpan: 1, ColSpan: 1, Blocks: blocksOf(plainOf(g.inlines(depth, true)...))})
		}
		return row
	}
	table.Bodies = []ast.TableBody{{Rows: upTo(g, 2, row)}}
	if g.IntN(2) == 0 {
		table.Head.Rows = upTo(g, 1, row)
		table.Bodies = append(table.Bodies, ast.TableBody{Head: upTo(g, 1, row)})
		table.Caption.Blocks = blocksOf(plainOf(g.inlines(depth, false)...))
	}
	return table
}
