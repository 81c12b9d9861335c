package mathml

const (
	rigid = ` stretchy="false"`
	// Chromium may paint only the part of a wide mark that is near its middle,
	// unless something else reaches as far, such as an unseen shadow.
	stretchy = ` stretchy="true" style="box-shadow:0 0 0 20em transparent"`
)

// accent reads a command that puts a mark over or under its argument.
func (p *parser) accent(name string) *node {
	if mark := narrowAccent(name); mark != "" {
		return p.over(p.argument(name), p.mark(mark, rigid))
	}
	if mark := wideAccent(name); mark != "" {
		return p.over(p.argument(name), p.mark(mark, stretchy))
	}
	if mark := accentBelow(name); mark != "" {
		return p.under(p.argument(name), p.mark(mark, stretchy))
	}
	// Few fonts have a bar that stretches, so a border draws it, and the mark is
	// only for screen readers.
	const unseen = ` style="font-size:0"`
	var brace *node
	switch name {
	case `\overline`, `\widebar`:
		return p.over(p.argument(name), p.mark("‾", unseen)).with(` style="border-top:.05em solid;padding-top:.12em"`)
	case `\underline`, `\underbar`:
		return p.under(p.argument(name), p.mark("_", unseen)).with(` style="border-bottom:.05em solid;padding-bottom:.12em"`)
	case `\overbrace`:
		brace = p.element("mover", p.argument(name), p.mark("⏞", stretchy))
	case `\underbrace`:
		brace = p.element("munder", p.argument(name), p.mark("⏟", stretchy))
	case `\overbracket`:
		p.rawOption()
		brace = p.element("mover", p.argument(name), p.mark("⎴", stretchy))
	case `\underbracket`:
		p.rawOption()
		brace = p.element("munder", p.argument(name), p.mark("⎵", stretchy))
	default:
		return nil
	}
	brace.limits = stackedAlways
	return brace
}

// mark returns an operator that is no atom of a row, and so gets no space.
func (p *parser) mark(text, attrs string) *node { return p.mo(text, glue).with(attrs) }

func (p *parser) over(base, mark *node) *node {
	return p.element("mover", base, mark).with(` accent="true"`)
}

func (p *parser) under(base, mark *node) *node {
	return p.element("munder", base, mark).with(` accentunder="true"`)
}

// narrowAccent gives spacing characters, as browsers misplace combining ones.
func narrowAccent(command string) string {
	switch command {
	case `\hat`, `\^`:
		return "ˆ"
	case `\tilde`, `\~`:
		return "˜"
	case `\bar`, `\=`:
		return "¯"
	case `\dot`, `\.`:
		return "˙"
	case `\ddot`, `\"`:
		return "¨"
	case `\dddot`:
		return "˙˙˙"
	case `\ddddot`:
		return "˙˙˙˙"
	case `\check`, `\v`:
		return "ˇ"
	case `\breve`, `\u`:
		return "˘"
	case `\acute`, `\'`:
		return "´"
	case `\grave`, "\\`":
		return "`"
	case `\mathring`, `\r`:
		return "˚"
	}
	return ""
}

func wideAccent(command string) string {
	switch command {
	case `\widehat`:
		return "\u0302"
	case `\widetilde`:
		return "~"
	case `\widecheck`:
		return "ˇ"
	case `\vec`, `\overrightarrow`:
		return "\u20d7"
	case `\overleftarrow`:
		return "\u20d6"
	case `\overleftrightarrow`:
		return "\u20e1"
	case `\overrightharpoon`:
		return "\u20d1"
	case `\overleftharpoon`:
		return "\u20d0"
	case `\Overrightarrow`:
		return "⇒"
	case `\overparen`, `\wideparen`, `\overgroup`, `\overarc`:
		return "⏜"
	}
	return ""
}

func accentBelow(command string) string {
	switch command {
	case `\underrightarrow`:
		return "→"
	case `\underleftarrow`:
		return "←"
	case `\underleftrightarrow`:
		return "↔"
	case `\underparen`, `\undergroup`:
		return "⏝"
	case `\utilde`, `\undertilde`:
		return "~"
	}
	return ""
}

// extensibleArrow reads \xrightarrow[below]{above}, or the same for any other
// relation that has a name.
func (p *parser) extensibleArrow(name string) *node {
	if len(name) < 3 || name[1] != 'x' {
		return nil
	}
	s := symbols()[`\`+name[2:]]
	if s.class != relation {
		return nil
	}
	padded := func(label *node) *node { return p.mrow(p.space(0.5), label, p.space(0.5)) }
	below := p.option(name)
	if below != nil {
		below = padded(below)
	}
	arrow := p.mo(s.text, relation).with(stretchy)
	arrow.limits = stackedAlways
	return enclose(p.mrow(p.attach(arrow, below, padded(p.argument(name)))), relation)
}
