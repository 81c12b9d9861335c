package mathml

import (
	"slices"
	"strconv"
)

// MathML Core leaves alignment, spacing and rules to CSS. Chromium moves
// mathematics to the right only for the value with its prefix.
const (
	alignLeft  = "text-align:left;"
	alignRight = "text-align:right;text-align:-webkit-right;"
)

// needsMargins reports whether t has tags or text, which go to the page's margins.
func (t *table) needsMargins() bool {
	return slices.ContainsFunc(t.rows, func(row *tableRow) bool { return row.tag != nil || row.text != nil })
}

// table writes t. If it is wide, two more columns take up the rest of the line.
func (w *writer) table(t *table, s style, isWide bool) {
	w.raw("<mtable")
	if t.style != inheritedStyle {
		s = t.style
	}
	w.raw(s.attrs())
	css := ""
	if isWide {
		css = "width:100%;"
	}
	if t.ruleBelow != "" || slices.ContainsFunc(t.rows, func(row *tableRow) bool { return row.ruleAbove != "" }) {
		css += "border-collapse:collapse;" + border("bottom", t.ruleBelow)
	}
	w.attribute("style", css)
	w.raw(">")
	hasMargins := t.needsMargins()
	for i, row := range t.rows {
		w.raw("<mtr")
		w.attribute("style", border("top", row.ruleAbove))
		w.raw(">")
		if row.text != nil {
			w.intertext(row.text, t.columns+2)
		} else {
			if isWide {
				w.raw(`<mtd style="width:50%;padding:0"></mtd>`)
			}
			w.cells(t, i, s)
			if hasMargins {
				w.tag(row, t.columns, isWide)
			}
		}
		w.raw("</mtr>")
	}
	w.raw("</mtable>")
}

func border(side, rule string) string {
	if rule == "" {
		return ""
	}
	return "border-" + side + ":" + rule + ";"
}

func (w *writer) startCell(span int, css string) {
	w.raw("<mtd")
	if span > 1 {
		w.attribute("columnspan", strconv.Itoa(span))
	}
	w.attribute("style", css)
	w.raw(">")
}

func (w *writer) cells(t *table, rowIndex int, s style) {
	row, index := t.rows[rowIndex], 0
	for i, c := range row.cells {
		col := t.column(rowIndex, index)
		if c.own != nil {
			col = *c.own
		}
		css := "padding:0" // of many empty cells, the last keeps the columns apart
		if len(c.atoms) > 0 || i == 0 || col.ruleAfter != "" || i+1 < len(row.cells) && len(row.cells[i+1].atoms) > 0 {
			css = t.cellStyle(row, col, index, index+c.span)
		}
		if row.partRule[0] <= index+1 && index < row.partRule[1] {
			css = border("top", solidRule) + css
		}
		w.startCell(c.span, css)
		atoms := c.atoms
		if t.kind == alignment && index%2 == 1 || t.kind == multiline && rowIndex > 0 {
			// The cell goes on from another, so an operator at its start has an operand.
			if len(atoms) > 0 && (atoms[0].class != ordinary || atoms[0].look != nil) {
				atoms = append([]*node{{tag: "mi", look: atoms[0].look}}, atoms...)
			}
		}
		w.row(atoms, s)
		if i == 0 && s < scriptStyle && len(t.rows) > 1 {
			w.raw("<mspace", strutAttrs, "></mspace>")
		}
		w.raw("</mtd>")
		index += c.span
	}
}

func (t *table) column(rowIndex, index int) column {
	switch {
	case t.kind == alignment:
		return column{align: "rl"[index%2]}
	case t.kind == multiline && rowIndex == 0:
		return column{align: 'l'}
	case t.kind == multiline && rowIndex == len(t.rows)-1:
		return column{align: 'r'}
	case index < len(t.spec):
		return t.spec[index]
	case len(t.spec) > 0:
		return column{align: t.spec[len(t.spec)-1].align}
	}
	return column{align: 'c'}
}

// cellStyle returns the CSS of a cell that spans the columns from start to before end.
func (t *table) cellStyle(row *tableRow, col column, start, end int) string {
	left, right, vertical := t.gap/2, t.gap/2, 0.08
	switch {
	case t.kind == alignment && start%2 == 0:
		left, right = t.gap, 0
	case t.kind == alignment:
		left, right = 0, 0
	case t.kind == multiline && col.align == 'l':
		right = 2
	case t.kind == multiline && col.align == 'r':
		left = 2
	}
	edge := 0.0
	if t.kind == matrix && t.style != scriptStyle {
		edge = 0.15
	}
	if start == 0 && col.ruleBefore == "" && t.kind != multiline {
		left = edge
	}
	if end == t.columns && col.ruleAfter == "" && t.kind != multiline {
		right = edge
	}
	if len(t.rows) == 1 {
		vertical = 0
	} else if t.kind != matrix || t.style == displayStyle {
		vertical = 0.18
	}
	css := ""
	switch col.align {
	case 'l':
		css = alignLeft
	case 'r':
		css = alignRight
	}
	return css + border("left", col.ruleBefore) + border("right", col.ruleAfter) +
		"padding:" + em(vertical) + " " + em(right) + " " + em(max(0, vertical+row.spaceBelow)) + " " + em(left)
}

// tag writes the last cell of a row, after one that stands for those it lacks.
func (w *writer) tag(row *tableRow, columns int, isWide bool) {
	if row.columns < columns {
		w.startCell(columns-row.columns, "padding:0")
		w.raw("</mtd>")
	}
	css := alignRight + "padding:0 0 0 1em"
	if isWide {
		css += ";width:50%"
	}
	if w.startCell(1, css); row.tag != nil {
		w.node(row.tag, textStyle)
	}
	w.raw("</mtd>")
}

// intertext writes text as a paragraph, which unlike mathematics can wrap.
func (w *writer) intertext(text *node, columns int) {
	w.startCell(columns, alignLeft+"padding:.4em 0")
	w.raw(`<mrow displaystyle="false" style="display:block">`)
	parts := []*node{text}
	if text.tag == "mrow" && text.attrs == "" {
		parts = text.children
	}
	for _, part := range parts {
		if part.tag == "mtext" && part.attrs == "" && part.look == nil {
			w.node(part.with(` style="display:inline;white-space:normal"`), textStyle)
		} else {
			w.raw(`<mrow style="display:inline math">`)
			w.row([]*node{part}, textStyle)
			w.raw("</mrow>")
		}
	}
	w.raw("</mrow></mtd>")
}
