package mathml

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// formula reads the whole input. Rows and columns need no environment there.
func (p *parser) formula() *node {
	t := p.rows(layout{kind: alignment, hasTags: true})
	p.expect("")
	if len(t.rows) > 1 && t.columns == 1 {
		t.kind = gathering
	}
	if len(t.rows) != 1 || t.columns > 1 {
		return p.tableNode(t)
	}
	// The tag of a formula that is only an alignment goes beside all of that.
	if only := t.rows[0]; only.tag == nil && len(only.cells) == 1 {
		return p.one(only.cells[0].atoms)
	}
	t.kind = gathering
	return p.tableNode(t)
}

// endsRow reports whether text is a token that ends a list of atoms.
func endsRow(text string) bool {
	switch text {
	case "", "}", "&", "$", `\)`, `\\`, `\end`, `\right`, `\endgroup`, `\intertext`, `\shortintertext`:
		return true
	}
	return false
}

// expect takes the token that must end a list of atoms.
func (p *parser) expect(want string) {
	switch got := p.take().text; {
	case got == want:
	case got == "":
		p.fail("%s is missing", want)
	case want == "" || got == "&":
		p.fail("unexpected %s", got)
	default:
		p.fail("%s is missing before %s", want, got)
	}
}

// enter counts a level of nesting, which leave ends.
func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth {
		p.fail("the formula is nested too deeply")
	}
}

func (p *parser) leave() { p.depth-- }

// atoms reads up to a token that ends a row, which it leaves. Switches of font
// and look last that far.
func (p *parser) atoms() (atoms []*node) {
	outerFont, outerLook := p.font, p.look
	p.look = nil
	var fraction *fraction // of \over or the like, with the atoms before that
	for {
		t := p.expanded()
		if t.text == " " && !p.font.isText {
			continue
		}
		if endsRow(t.text) && (t.text != "$" || !p.font.isText) {
			p.back(t)
			break
		}
		if f := p.infixFraction(t.text); f != nil {
			if fraction != nil {
				p.fail("%s needs braces, since its group has another fraction", t.text)
			}
			fraction, f.numerator, atoms = f, p.one(atoms), nil
			continue
		}
		atoms = p.appendAtom(atoms, t)
	}
	p.font, p.look = outerFont, outerLook
	if fraction != nil {
		return []*node{p.fractionNode(fraction, p.one(atoms))}
	}
	return atoms
}

// appendAtom reads the atom that t starts, with its scripts.
func (p *parser) appendAtom(atoms []*node, t token) []*node {
	var n *node
	switch {
	case p.font.isText && isText(t):
		n = p.textRun(t)
	case p.font.isText && (t.text == "$" || t.text == `\(`):
		n = p.nestedFormula(t.text)
	case startsScript(t.text):
		p.back(t)
		n = p.mrow()
	default:
		if n = p.atom(t, true); n == nil {
			return atoms
		}
	}
	if n.class != glue && !p.font.isText {
		n = p.scripts(n)
	}
	if n.isSplice {
		p.look.surround(n.children)
		return append(atoms, n.children...)
	}
	n.look = p.look
	return append(atoms, n)
}

// group reads what stands between an opening token and end. Line breaks stack it.
func (p *parser) group(end string) *node {
	n := p.one(p.atoms())
	if p.accept(`\\`) {
		t := p.rows(layout{kind: gathering})
		t.rows = append([]*tableRow{{cells: []cell{{atoms: []*node{n}, span: 1}}, columns: 1}}, t.rows...)
		t.columns = max(t.columns, 1)
		n = p.tableNode(t)
	}
	p.expect(end)
	return n
}

// argument reads a group or one token. A single atom keeps its class.
func (p *parser) argument(command string) *node {
	t := p.nextVisible()
	if m := p.macroOf(t); m != nil && len(m.parameters) == 0 && len(m.body) > 1 {
		p.pushGroup([]token{t})
	} else {
		p.back(t)
	}
	return p.operand(command)
}

// operand is like argument, but of a macro it takes only the first atom, as ^ does.
func (p *parser) operand(command string) *node {
	p.enter()
	defer p.leave()
	for {
		t := p.take()
		switch {
		case t.text == "{":
			return p.group("}")
		case endsRow(t.text) || t.text == "^" || t.text == "_":
			p.fail("%s lacks an argument", command)
			return p.mrow()
		case p.font.isText && isText(t):
			p.pushGroup([]token{t})
			continue
		}
		if n := p.atom(t, false); n != nil {
			return n
		}
	}
}

// option reads an argument in square brackets, or returns nil.
func (p *parser) option(command string) *node {
	tokens, ok := p.rawOption()
	if !ok {
		return nil
	}
	p.pushGroup(tokens)
	return p.operand(command)
}

// atom reads what t starts, without scripts. It returns nil for a command that
// shows nothing. If mayJoin is set, a number or an upright word is one atom.
func (p *parser) atom(t token, mayJoin bool) *node {
	if len(t.text) == 1 && mayJoin {
		if isDigit(t.text[0]) {
			return p.number(p.joined(t, isDigit))
		} else if isLetter(t.text[0]) && p.font.joinsLetters() {
			return p.identifier(p.joined(t, isLetter))
		}
	}
	if len(t.text) == 1 && isLetter(t.text[0]) {
		return p.identifier(t.text)
	}
	if s, ok := symbols()[t.text]; ok {
		return p.symbol(s)
	}
	p.enter()
	defer p.leave()
	switch {
	case t.text == "{":
		return enclose(p.group("}"), ordinary)
	case t.isCommand() || t.text == "~":
		return p.command(t.text)
	}
	return p.character(t.text)
}

// joined returns t with the characters of its kind that follow. A number may
// have a decimal point within it.
func (p *parser) joined(t token, isOfKind func(byte) bool) string {
	fits := func(t token) bool { return len(t.text) == 1 && isOfKind(t.text[0]) }
	var text strings.Builder
	for ; fits(t); t = p.next() {
		text.WriteString(t.text)
		if point := p.next(); point.text == "." && isOfKind('0') && fits(p.peek()) {
			text.WriteString(".")
		} else {
			p.back(point)
		}
	}
	p.back(t)
	return text.String()
}

func (p *parser) peek() token {
	t := p.next()
	p.back(t)
	return t
}

// character makes an atom of a character that is in no table.
func (p *parser) character(text string) *node {
	switch r, size := utf8.DecodeRuneInString(text); {
	case r == '#' || unicode.IsControl(r) || r == utf8.RuneError && size == 1:
		p.fail("unexpected %q", text)
		return nil
	case unicode.IsDigit(r):
		return p.number(text)
	case unicode.IsSpace(r):
		return p.space(0.25)
	case 0x2190 <= r && r <= 0x21ff, 0x27f0 <= r && r <= 0x297f, 0x2a66 <= r && r <= 0x2af3:
		return p.symbol(symbol{text: text, class: relation})
	}
	return p.identifier(text)
}

func startsScript(text string) bool {
	return text == "^" || text == "_" || text == "'" || text == "’"
}

// scripts reads any scripts, primes and \limits after base.
func (p *parser) scripts(base *node) *node {
	var sub *node
	var sup []*node
	hasSup := false
	for {
		switch t := p.take(); t.text {
		case `\limits`:
			base.limits = stackedAlways
		case `\nolimits`:
			base.limits = besideAlways
		case `\displaylimits`:
			base.limits = stackedInDisplay
		case "_":
			if sub != nil {
				p.fail("a double subscript needs braces")
			}
			sub = p.operand("_")
		case "^", "'", "’":
			if hasSup {
				p.fail("a double superscript needs braces")
			}
			if hasSup = t.text == "^"; hasSup {
				sup = append(sup, p.operand("^"))
			} else {
				sup = append(sup, p.primes())
			}
		default:
			p.back(t)
			if len(sup) > 0 {
				return p.attach(base, sub, p.one(sup))
			} else if sub != nil {
				return p.attach(base, sub, nil)
			}
			return base
		}
	}
}

func (p *parser) attach(base, sub, sup *node) *node {
	n := p.element(scriptsTag, base, sub, sup)
	n.class, n.limits, n.isFunction = base.class, base.limits, base.isFunction
	return n
}

// primes reads the primes after a first.
func (p *parser) primes() *node {
	count := 0
	for count < 3 && p.accept("'") {
		count++
	}
	return p.symbol(symbols()[[...]string{"′", "″", "‴", "⁗"}[count]])
}
