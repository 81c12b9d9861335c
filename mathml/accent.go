package mathml

import "strings"

const (
	rigid = ` stretchy="false"`
	// Chromium may paint only the part of a wide mark that is near its middle,
	// unless something else reaches as far, such as an unseen shadow.
	stretchy = ` stretchy="true" style="box-shadow:0 0 0 20em transparent"`
)

// accent reads a command that puts a mark over or under its argument.
func (p *parser) accent(name string) *node {
	if mark := lookUp(narrowAccents, name); mark != "" {
		return p.over(p.argument(name), p.mark(mark, rigid))
	}
	if mark := lookUp(wideAccents, name); mark != "" {
		return p.over(p.argument(name), p.mark(mark, stretchy))
	}
	if mark := lookUp(accentsBelow, name); mark != "" {
		return p.under(p.argument(name), p.mark(mark, stretchy))
	}
	if mark := lookUp(braces, name); mark != "" {
		if strings.HasSuffix(name, "bracket") {
			p.rawOption() // its thickness
		}
		brace := p.element("munder", p.argument(name), p.mark(mark, stretchy))
		if brace.limits = stackedAlways; strings.HasPrefix(name, `\over`) {
			brace.tag = "mover"
		}
		return brace
	}
	// Few fonts have a bar that stretches, so a border draws it, and the mark is
	// only for screen readers. A browser may have a smallest size of font.
	const unseen = ` style="font-size:0;opacity:0"`
	switch name {
	case `\overline`, `\widebar`:
		return p.over(p.argument(name), p.mark("‾", unseen)).with(` style="border-top:.05em solid;padding-top:.12em"`)
	case `\underline`, `\underbar`:
		return p.under(p.argument(name), p.mark("_", unseen)).with(` style="border-bottom:.05em solid;padding-bottom:.12em"`)
	}
	return nil
}

// mark returns an operator that is no atom of a row, and so gets no space.
func (p *parser) mark(text, attrs string) *node { return p.mo(text, glue).with(attrs) }

func (p *parser) over(base, mark *node) *node {
	return p.element("mover", base, mark).with(` accent="true"`)
}

func (p *parser) under(base, mark *node) *node {
	return p.element("munder", base, mark).with(` accentunder="true"`)
}

const (
	// narrowAccents are spacing characters, as browsers misplace combining ones.
	narrowAccents = ` \hat=ˆ \tilde=˜ \bar=¯ \dot=˙ \ddot=¨ \dddot=˙˙˙ \ddddot=˙˙˙˙ \check=ˇ \breve=˘ \acute=´ \mathring=˚` +
		` \^=ˆ \~=˜ \==¯ \.=˙ \"=¨ \v=ˇ \u=˘ \'=´ \r=˚` + " \\grave=` \\`=` "
	wideAccents = " \\widehat=\u0302 \\vec=\u20d7 \\overrightarrow=\u20d7 \\overleftarrow=\u20d6 \\overleftrightarrow=\u20e1" +
		" \\overrightharpoon=\u20d1 \\overleftharpoon=\u20d0" +
		` \widetilde=~ \widecheck=ˇ \Overrightarrow=⇒ \overparen=⏜ \wideparen=⏜ \overgroup=⏜ \overarc=⏜ `
	accentsBelow = ` \underrightarrow=→ \underleftarrow=← \underleftrightarrow=↔ \underparen=⏝ \undergroup=⏝ \utilde=~ `
	braces       = ` \overbrace=⏞ \underbrace=⏟ \overbracket=⎴ \underbracket=⎵ `
)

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
	// With less space, the shortest stretched arrow would be wider than its label.
	padded := func(label *node) *node { return p.mrow(p.space(0.7), label, p.space(0.7)) }
	below := p.option(name)
	if below != nil {
		below = padded(below)
	}
	arrow := p.mo(s.text, relation).with(stretchy)
	arrow.limits = stackedAlways
	return enclose(p.mrow(p.attach(arrow, below, padded(p.argument(name)))), relation)
}
