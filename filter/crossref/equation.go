package crossref

import (
	"cmp"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// findEquation is given whatever has attributes, and notes which formula they label.
func (f *finder) findEquation(node ast.Attributed) {
	attr := node.Attributes()
	if f.kindOf(attr.ID) == nil || f.byID[attr.ID] != nil && f.byID[attr.ID].labelled == attr {
		return
	}
	if f.kinds.labels(attr.ID, equation) {
		formulas := slices.DeleteFunc(slices.Collect(ast.All[*ast.Math](node)), func(m *ast.Math) bool { return m.Type != ast.DisplayMath })
		if len(formulas) == 1 && f.labels[formulas[0]] == nil {
			f.labels[formulas[0]] = attr
			return
		}
	}
	f.unfit[attr.ID] = true
}

// findFormula gives a number to each row that has a label or a tag. The formula's own
// identifier labels the first of them, or else the whole.
func (f *finder) findFormula(math *ast.Math) {
	f.hasSharedNode = f.hasSharedNode || f.formulas[math] != nil
	parsed, attr := parseFormula(math.Text), f.labels[math]
	isLabelled := func(r *row) bool { return slices.Contains(r.labels, attr.ID) }
	if attr != nil && !slices.ContainsFunc(parsed.rows, isLabelled) {
		first := parsed.rows[max(slices.IndexFunc(parsed.rows, (*row).isMarked), 0)]
		first.labels = slices.Insert(first.labels, 0, attr.ID)
	}
	name, _ := cutEnvironment(math.Text)
	if !numbersItself(name) && !slices.ContainsFunc(parsed.rows, (*row).isMarked) {
		return
	}
	f.formulas[math] = parsed
	anchor := ""
	for _, r := range parsed.rows {
		labels := r.labels
		if r.isMarked() && labels == nil {
			labels = []string{""}
		}
		for i, label := range labels {
			k := f.kindOf(label)
			hasPrefix := k != nil
			if k == nil || k.form != equation {
				k = f.kinds.byKey["eq"]
			}
			it := f.add(math, &ast.Attr{ID: label}, entry{kind: k, counted: true, isAlias: i > 0, ownNumber: r.tag.text})
			if hasPrefix {
				anchor = cmp.Or(anchor, it.id)
			}
			it.anchor, r.items = anchor, append(r.items, it)
		}
	}
}

// equationStyle sets the number at the margin, with or without a stylesheet.
const equationStyle = "display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: center; gap: 1em;"

func (r *rewriter) equation(math *ast.Math, f *formula) []ast.Inline {
	isBoxed := r.mayBeLaTeX && (r.inTable || r.inFigure || r.inLine)
	if !slices.ContainsFunc(f.rows, (*row).isMarked) {
		if f.keepsLines = f.displayed != ""; isBoxed {
			math.Text = f.bare()
		} else {
			math.Text = f.withTags()
		}
		return nil
	}
	if attr := r.labels[math]; attr != nil {
		attr.ID = ""
	}
	span := &ast.Span{Attr: ast.Attr{Classes: []string{"equation"}}, Inlines: []ast.Inline{math}}
	ownTag := f.rows[0].tag
	anchors := r.markRows(f, span)
	switch whole := f.rows[0]; {
	case r.native == latex{} && !isBoxed:
		return append(anchors, rawInline(r.native, f.withTags())...)
	case r.showsTags && f.keepsLines:
		math.Text = f.withTags()
	case len(f.rows) > 1:
		math.Text = f.bare()
	case r.isHTML:
		math.Text = f.bare()
		span.Set("style", equationStyle)
		number := r.numberText(whole.items[0].number)
		if whole.tag.shown != whole.tag.text {
			number = inParentheses(number)
		}
		span.Inlines = append(span.Inlines, &ast.Span{Attr: ast.Attr{Classes: []string{"equation-number"}}, Inlines: number})
	case r.native == typst{} && ownTag.source == "" && !r.inTable:
		math.Text = f.bare()
		span.Inlines = typstEquation(math, whole.items[0].number.String())
	default:
		math.Text = f.bare() + besideFormula(whole.tag.shown)
	}
	return append(anchors, span)
}

// markRows makes a tag of each number. It returns the anchors for the labels, but for
// the one that it puts on span.
func (r *rewriter) markRows(f *formula, span *ast.Span) (anchors []ast.Inline) {
	for _, row := range f.rows {
		if row.items == nil || r.err != nil {
			continue
		}
		if row.tag.source == "" {
			text := escapeLaTeX(row.items[0].number.String())
			row.tag = tag{`\tag{` + text + "}", text, "(" + text + ")"}
			r.charge(&ast.Str{Text: text})
		}
		for _, it := range row.items {
			label := r.takeLabel(it)
			switch isOurs := r.kinds.of(label) != nil; {
			case label == "":
			case r.native == latex{} && isOurs:
				anchors = append(anchors, latexAnchor(latexLabel(label), row.tag.text)...)
			case !isOurs && slices.Contains(r.typesetters, typesetter(latex{})): // for the author's \eqref
				anchors = append(anchors, latexAnchor(label, row.tag.text)...)
			case isOurs && span.ID == "":
				span.ID = label
			case isOurs && r.isHTML:
				anchors = append(anchors, &ast.Span{Attr: ast.Attr{ID: label}})
			}
			r.charge(&ast.Str{Text: row.tag.text})
		}
	}
	return anchors
}

func inParentheses(text []ast.Inline) []ast.Inline {
	return ast.MergeText(slices.Concat(ast.Words("("), text, ast.Words(")")))
}
