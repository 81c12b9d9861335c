package mathml

import (
	"strconv"
	"strings"
)

type tableKind uint8

const (
	matrix    tableKind = iota // also an array
	alignment                  // pairs of columns that meet at their &
	gathering                  // centred lines
	multiline                  // the first line at the left and the last at the right
)

// A layout is how an environment sets its rows.
type layout struct {
	kind        tableKind
	left, right string   // delimiters
	spec        []column // the last stands for all that follow
	style       style
	gap         float64 // between columns, in ems
	hasTags     bool    // each row takes its own \tag
	endsInText  bool    // the cells after the first are text
}

type column struct {
	align                 byte // 'l', 'c' or 'r'
	ruleBefore, ruleAfter string
}

// The rules of a table, as CSS borders.
const (
	solidRule  = ".05em solid"
	dashedRule = ".05em dashed"
	doubleRule = ".25em double"
)

// maxColumns bounds the columns that a specification or a cell may claim.
const maxColumns = 100

type table struct {
	layout
	rows      []*tableRow
	columns   int
	ruleBelow string
}

type tableRow struct {
	cells     []cell
	columns   int // that the cells span
	tag       *node
	ruleAbove string
	// partRule has the first and the last column of a \cline above, counted from 1.
	partRule   [2]int
	spaceBelow float64
	text       *node // of \intertext, in place of cells
}

type cell struct {
	atoms []*node
	span  int
	own   *column // from \multicolumn
}

func (p *parser) tableNode(t *table) *node {
	return p.between(t.left, t.right, p.newNode(node{tag: "mtable", table: t}))
}

// rows reads cells and rows up to a token that ends them, which it leaves.
func (p *parser) rows(l layout) *table {
	t := &table{layout: l}
	outerTag := p.tag
	for more := true; more; {
		row := p.startRow()
		if l.hasTags {
			p.tag = &row.tag
		}
		for hasCell := true; hasCell; hasCell = p.accept("&") {
			c := p.cell(l.endsInText && len(row.cells) > 0)
			row.cells, row.columns = append(row.cells, c), row.columns+c.span
		}
		isBlank := len(row.cells) == 1 && len(row.cells[0].atoms) == 0 && row.tag == nil
		switch end := p.next(); end.text {
		case `\\`:
			row.spaceBelow = p.spaceAfterRow()
			t.add(row)
		case `\intertext`, `\shortintertext`:
			if !isBlank {
				t.add(row)
			}
			t.add(&tableRow{text: p.inFont(textFont, end.text)})
		default:
			p.back(end)
			if more = false; isBlank && len(t.rows) > 0 {
				t.ruleBelow = row.ruleAbove
			} else {
				t.add(row)
			}
		}
	}
	p.tag = outerTag
	return t
}

func (t *table) add(row *tableRow) {
	t.rows, t.columns = append(t.rows, row), max(t.columns, row.columns)
}

// startRow reads the rules above a row.
func (p *parser) startRow() *tableRow {
	row := &tableRow{}
	for {
		switch t := p.take(); t.text {
		case `\hline`, `\hdashline`, `\toprule`, `\midrule`, `\bottomrule`:
			row.ruleAbove = addRule(row.ruleAbove, t.text == `\hdashline`)
		case `\cline`:
			first, last, _ := strings.Cut(p.wordArgument(t.text), "-")
			if row.partRule[0] != 0 {
				p.fail(`a row has more than one \cline`)
			}
			row.partRule = [2]int{p.columnNumber(t.text, first), p.columnNumber(t.text, last)}
		default:
			p.back(t)
			return row
		}
	}
}

// spaceAfterRow reads the [length] after \\. As in amsmath, a bracket after a space
// starts the next row.
func (p *parser) spaceAfterRow() float64 {
	if p.peek().text == "*" {
		p.next()
	}
	if p.peek().text != "[" {
		return 0
	}
	return p.length(p.wordOption())
}

func (p *parser) cell(isText bool) cell {
	t := p.take()
	switch t.text {
	case `\multicolumn`:
		span, spec := p.columnNumber(t.text, p.wordArgument(t.text)), p.columnSpec(p.wordArgument(t.text))
		c := cell{atoms: p.atoms(), span: span}
		if len(spec) > 0 {
			c.own = &spec[0]
		}
		return c
	case `\hdotsfor`:
		span := p.columnNumber(t.text, p.wordArgument(t.text))
		return cell{atoms: append([]*node{p.leaf("mi", strings.Repeat("…", min(span, 10)))}, p.atoms()...), span: span}
	}
	p.back(t)
	outer := p.font
	if isText {
		p.font = textFont
	}
	atoms := p.atoms()
	p.font = outer
	return cell{atoms: atoms, span: 1}
}

func (p *parser) columnNumber(command, text string) int {
	n, _ := strconv.Atoi(text)
	if n < 1 || n > maxColumns {
		p.fail("%s takes 1 to %d columns", command, maxColumns)
		return 1
	}
	return n
}
