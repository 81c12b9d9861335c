package mathml

import "slices"

// command reads a command that is neither a macro nor a symbol. It returns nil
// if that shows nothing.
func (p *parser) command(name string) *node {
	switch name {
	case `\frac`:
		return p.fractionNode(&fraction{numerator: p.argument(name)}, p.argument(name))
	case `\cfrac`:
		p.rawOption()
		numerator := p.mrow(p.strut(), p.argument(name))
		return p.fractionNode(&fraction{numerator: numerator, style: displayStyle}, p.mrow(p.strut(), p.argument(name)))
	case `\genfrac`:
		return p.generalFraction()
	case `\sqrt`:
		if index := p.option(name); index != nil {
			return p.element("mroot", p.argument(name), index)
		}
		return p.element("msqrt", p.argument(name))
	case `\root`:
		p.pushGroup(p.rawUntil(`\of`))
		index := p.argument(name)
		return p.element("mroot", p.argument(name), index)
	case `\overset`, `\underset`:
		return p.stack(name)
	case `\buildrel`:
		p.pushGroup(p.rawUntil(`\over`))
		return p.stack(`\overset`).as(relation)
	case `\accentset`:
		mark := p.argument(name)
		return p.element("mover", p.argument(name), mark)
	case `\prescript`:
		sup, sub := p.argument(name), p.argument(name)
		return p.element("mmultiscripts", p.argument(name), p.element("mprescripts"), sub, sup)
	case `\left`:
		return p.fenced()
	case `\middle`:
		return p.fence(p.delimiter(name), ordinary, true)
	case `\begin`:
		return p.environment()
	case `\begingroup`:
		return p.splice(p.group(`\endgroup`))
	case `\operatorname`:
		return p.operatorName()
	case `\not`:
		n := p.operand(name)
		for n.class == glue { // it moves TeX's stroke, as in \not\!\perp
			n = p.operand(name)
		}
		return p.negate(n)
	case `\braket`, `\Braket`:
		return p.braket(name)
	case `\dots`:
		return p.dots()
	case `\mathchoice`: // the style is not known yet, and that for text suits most
		p.rawArgument(name)
		n := p.argument(name)
		p.rawArgument(name)
		p.rawArgument(name)
		return n
	case `\tag`:
		p.readTag()
		return nil
	case `\label`, `\vspace`, `\noalign`:
		p.accept("*")
		p.rawArgument(name)
		return nil
	case `\setlength`:
		p.rawArgument(name)
		p.rawArgument(name)
		return nil
	case `\displaybreak`, `\allowdisplaybreaks`, `\linebreak`, `\nolinebreak`:
		p.rawOption()
		return nil
	case `\nonumber`, `\notag`, `\relax`, `\protect`, `\global`, `\long`, `\allowbreak`, `\nobreak`, `\break`, `\qedhere`,
		`\limits`, `\nolimits`, `\hfill`, `\hfil`, `\xspace`, `\nonscript`, `\/`, `\-`, `\@`:
		return nil
	case `\shoveleft`, `\shoveright`, `\lefteqn`, `\vcenter`, `\cramped`:
		return enclose(p.argument(name), ordinary)
	}
	if i := slices.Index(classCommands[:], name); i >= 0 {
		n := enclose(p.argument(name), class(i))
		if n.class == operator {
			n.limits = stackedInDisplay
		}
		return n
	}
	// Each of these returns nil for a command that is not its own.
	for _, read := range [...]func(*parser, string) *node{
		(*parser).fontCommand, (*parser).accent, (*parser).spaceCommand, (*parser).sizedDelimiter,
		(*parser).box, (*parser).extensibleArrow,
	} {
		if n := read(p, name); n != nil {
			return n
		}
	}
	if text := textCharacter(name); text != "" {
		return p.leaf("mtext", text)
	}
	if !p.fontSwitch(name) && !p.lookSwitch(name) && !p.definition(name) && !p.quantity(name) {
		p.failUnknown("command", name)
	}
	return nil
}

// classCommands are in the order of the classes that they give their argument.
var classCommands = [...]string{`\mathord`, `\mathop`, `\mathbin`, `\mathrel`, `\mathopen`, `\mathclose`, `\mathpunct`, `\mathinner`}

// splice lets the atoms of a group be spaced as those of the row around it.
func (p *parser) splice(group *node) *node {
	group.isSplice = group.tag == "mrow" && group.attrs == "" && !group.isFenced
	return group
}

// lookSwitch reads a command that changes the look of the rest of its group.
func (p *parser) lookSwitch(name string) bool {
	var l look
	if p.look != nil {
		l = *p.look
	}
	switch i := slices.Index(styleCommands[:], name); {
	case i >= 0:
		l.style = displayStyle + style(i)
	case name == `\color`:
		l.color = p.colorArgument(name)
	default:
		if l.size = lookUp(sizes, name); l.size == "" {
			return false
		}
	}
	p.look = &l
	return true
}

var styleCommands = [...]string{`\displaystyle`, `\textstyle`, `\scriptstyle`, `\scriptscriptstyle`}

// sizes are in rem, so that nested ones do not multiply.
const sizes = ` \tiny=0.6rem \scriptsize=0.75rem \footnotesize=0.85rem \small=1rem \normalsize=1.1rem \large=1.3rem` +
	` \Large=1.55rem \LARGE=1.85rem \huge=2.3rem \Huge=2.3rem `

// stack reads \overset{script}{base} or \underset, which keep an operator's class.
func (p *parser) stack(name string) *node {
	script, base := p.argument(name), p.argument(name)
	n := p.element("mover", base, script)
	if name == `\underset` {
		n.tag = "munder"
	}
	if core := base.core(); core != nil && core.natural == operator {
		core.limits = stackedAlways
	}
	n.isFunction = base.isFunction
	return n.as(base.class)
}

func (p *parser) operatorName() *node {
	hasLimits := p.accept("*")
	n := enclose(p.inFont(font{family: roman, isName: true, isHeavy: p.font.isHeavy}, `\operatorname`), operator)
	if n.isFunction = true; hasLimits {
		n.limits = stackedInDisplay
	}
	return n
}

// negate strikes through n, with Unicode's own character if there is one.
func (p *parser) negate(n *node) *node {
	const negations = " ==≠ <=≮ >=≯ ≤=≰ ≥=≱ ∈=∉ ∋=∌ ≡=≢ ∼=≁ ≃=≄ ≅=≇ ≈=≉ ≍=≭ ⊂=⊄ ⊃=⊅ ⊆=⊈ ⊇=⊉ ⊑=⋢ ⊒=⋣ ≺=⊀ ≻=⊁ ∣=∤ |=∤ ∥=∦ ‖=∦" +
		" ⊢=⊬ ⊨=⊭ ⊩=⊮ ∃=∄ ≲=≴ ≳=≵ →=↛ ←=↚ ↔=↮ ⇒=⇏ ⇐=⇍ ⇔=⇎ "
	if n.tag != "mo" {
		return p.cancel(n, risingStroke).as(n.class)
	}
	if negated := lookUp(negations, n.text); negated != "" {
		return p.symbol(symbols()[negated])
	}
	n.text += "\u0338"
	return n
}

// dots are centred before an operator or a relation, and otherwise low.
func (p *parser) dots() *node {
	t := p.take()
	p.back(t)
	if c := symbols()[t.text].class; c == binary || c == relation || c == operator && symbols()[t.text].kind != functionName {
		return p.mo("⋯", inner)
	}
	return p.mo("…", inner)
}

// readTag reads \tag{label}, or \tag*{label}, which has no parentheses.
func (p *parser) readTag() {
	isBare := p.accept("*")
	label := p.rawArgument(`\tag`)
	if !isBare {
		label = append(append([]token{{text: "("}}, label...), token{text: ")"})
	}
	p.pushGroup(label)
	tag := p.inFont(textFont, `\tag`)
	if *p.tag != nil {
		p.fail(`a row has more than one \tag`)
	}
	*p.tag = tag
}
