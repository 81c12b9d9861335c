package mathml

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A writer appends the markup of a tree. It follows the style as browsers do,
// since spacing and the place of limits depend on that.
type writer struct{ buf []byte }

func (w *writer) raw(markup ...string) {
	for _, part := range markup {
		w.buf = append(w.buf, part...)
	}
}

// text escapes text, and replaces the characters that HTML and XML do not allow.
func (w *writer) text(text string) {
	for _, r := range text {
		switch {
		case r == '<':
			w.raw("&lt;")
		case r == '>':
			w.raw("&gt;")
		case r == '&':
			w.raw("&amp;")
		case unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r), r == 0xfffe, r == 0xffff:
			w.buf = utf8.AppendRune(w.buf, utf8.RuneError)
		default:
			w.buf = utf8.AppendRune(w.buf, r)
		}
	}
}

func (w *writer) math(root *node, tex string, display bool) {
	w.raw(`<math xmlns="http://www.w3.org/1998/Math/MathML"`)
	s := textStyle
	if display {
		w.raw(` display="block"`)
		s = displayStyle
	}
	if display && root.table != nil && root.table.needsMargins() {
		w.raw(` style="width:100%"><semantics style="width:100%">`)
		w.table(root.table, s, true)
	} else {
		w.raw("><semantics>")
		w.node(root, s)
	}
	w.raw(`<annotation encoding="application/x-tex">`)
	w.text(tex)
	w.raw("</annotation></semantics></math>")
}

// smaller returns the style of a script.
func (s style) smaller() style { return min(max(s+1, scriptStyle), scriptScriptStyle) }

func (s style) attrs() string {
	return [...]string{
		displayStyle:      ` displaystyle="true" scriptlevel="0"`,
		textStyle:         ` displaystyle="false" scriptlevel="0"`,
		scriptStyle:       ` displaystyle="false" scriptlevel="1"`,
		scriptScriptStyle: ` displaystyle="false" scriptlevel="2"`,
	}[s]
}

func (w *writer) node(n *node, s style) {
	switch n.tag {
	case scriptsTag:
		w.scripts(n, s)
		return
	case "mtable":
		w.table(n.table, s, false)
		return
	}
	w.raw("<", n.tag, n.attrs)
	if n.tag == "mo" {
		w.operatorAttrs(n)
	}
	w.raw(">")
	switch n.tag {
	case "mrow":
		w.row(n.children, s)
	case "mfrac":
		w.node(n.children[0], min(s+1, scriptScriptStyle))
		w.node(n.children[1], min(s+1, scriptScriptStyle))
	default: // a token, or a base with any scripts
		w.text(n.text)
		for i, child := range n.children {
			if i == 1 {
				s = s.smaller()
			}
			w.node(child, s)
		}
	}
	w.raw("</", n.tag, ">")
}

var spaceWidths = [...]string{0: "0", thinSpace: "0.167em", mediumSpace: "0.222em", thickSpace: "0.278em"}

func (w *writer) operatorAttrs(n *node) {
	if !n.hasDefaultSpace() {
		w.raw(` lspace="`, spaceWidths[n.lspace], `" rspace="`, spaceWidths[n.rspace], `"`)
	}
	if n.natural == operator && n.limits == stackedAlways {
		w.raw(` movablelimits="false"`)
	}
}

func (w *writer) scripts(n *node, s style) {
	tags := [...]string{"msub", "msup", "msubsup"}
	if n.limits == stackedAlways || n.limits == stackedInDisplay && s == displayStyle {
		tags = [...]string{"munder", "mover", "munderover"}
	}
	base, sub, sup := n.children[0], n.children[1], n.children[2]
	tag := tags[2]
	if sup == nil {
		tag = tags[0]
	} else if sub == nil {
		tag = tags[1]
	}
	w.raw("<", tag, ">")
	w.node(base, s)
	for _, script := range n.children[1:] {
		if script != nil {
			w.node(script, s.smaller())
		}
	}
	w.raw("</", tag, ">")
}

// row writes atoms with their spacing, and an mstyle around those of each look.
func (w *writer) row(atoms []*node, s style) {
	space(atoms, s)
	for len(atoms) > 0 {
		l, count := atoms[0].look, 1
		for count < len(atoms) && atoms[count].look == l {
			count++
		}
		if l != nil {
			w.raw("<mstyle", l.style.attrs())
			w.attribute("mathcolor", l.color)
			w.attribute("mathsize", l.size)
			w.raw(">")
		}
		w.run(atoms[:count], atoms[0].styleWithin(s), count < len(atoms))
		if atoms = atoms[count:]; l != nil {
			w.raw("</mstyle>")
		}
	}
}

func (w *writer) attribute(name, value string) {
	if value != "" {
		w.raw(" ", name, `="`, value, `"`)
	}
}

func (w *writer) run(atoms []*node, s style, hasMore bool) {
	solid, hasOperator := 0, false
	for i, n := range atoms {
		if n.spaceBefore > 0 {
			w.raw(`<mspace width="`, spaceWidths[n.spaceBefore], `"></mspace>`)
		}
		w.node(n, s)
		if n.isFunction && (hasMore || i+1 < len(atoms)) {
			w.raw("<mo>\u2061</mo>") // function application, for screen readers
		}
		if !n.isSpaceLike {
			solid, hasOperator = solid+1, n.core() != nil
		}
	}
	// Browsers take an operator among nothing but text for one large operator,
	// and put its space outside the text.
	if solid == 1 && hasOperator && len(atoms) > 1 {
		w.raw("<mi></mi>")
	}
}
