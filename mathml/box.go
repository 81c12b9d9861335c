package mathml

// MathML Core has no menclose, so CSS draws the strokes.
const (
	stroke        = `,transparent calc(50% - .05em),currentColor 50%,transparent calc(50% + .05em))`
	risingStroke  = `linear-gradient(to top left` + stroke
	fallingStroke = `linear-gradient(to top right` + stroke
	levelStroke   = `linear-gradient(to top` + stroke
)

// box reads a command that frames, colours, hides or moves its argument.
func (p *parser) box(name string) *node {
	switch name {
	case `\boxed`:
		content := p.mrow(p.argument(name))
		content.look = &look{style: displayStyle}
		return p.mrow(content).with(` style="border:.05em solid;padding:.25em"`)
	case `\textcircled`:
		return p.mrow(p.inFont(p.font.asText(), name)).with(` style="border:.05em solid;border-radius:50%;padding:.15em .25em;font-size:80%"`)
	case `\textcolor`, `\mathcolor`:
		colored := &look{color: p.colorArgument(name)}
		group := p.splice(p.argument(name))
		if !group.isSplice {
			group = p.splice(p.mrow(group).as(group.class))
		}
		colored.surround(group.children)
		return group
	case `\colorbox`, `\fcolorbox`:
		frame := ""
		if name == `\fcolorbox` {
			frame = ";border:.05em solid " + p.colorArgument(name)
		}
		attrs := ` mathbackground="` + p.colorArgument(name) + `" style="padding:.25em` + frame + `"`
		return p.mrow(p.inFont(p.font.asText(), name)).with(attrs)
	case `\cancel`:
		return p.cancel(p.argument(name), risingStroke)
	case `\bcancel`:
		return p.cancel(p.argument(name), fallingStroke)
	case `\xcancel`:
		return p.cancel(p.argument(name), risingStroke+","+fallingStroke)
	case `\sout`:
		return p.cancel(p.argument(name), levelStroke)
	case `\phantom`:
		return p.element("mphantom", p.argument(name))
	case `\hphantom`:
		return p.padded(p.element("mphantom", p.argument(name)), ` height="0" depth="0"`)
	case `\vphantom`:
		return p.padded(p.element("mphantom", p.argument(name)), ` width="0"`)
	case `\smash`:
		attrs := ` height="0" depth="0"`
		switch p.wordOption() {
		case "t":
			attrs = ` height="0"`
		case "b":
			attrs = ` depth="0"`
		}
		return p.padded(p.argument(name), attrs)
	case `\mathrlap`:
		return p.padded(p.argument(name), ` width="0"`)
	case `\mathllap`:
		return p.padded(p.mrow(p.argument(name)).with(` style="transform:translateX(-100%)"`), ` width="0"`)
	case `\mathclap`:
		return p.padded(p.mrow(p.argument(name)).with(` style="transform:translateX(-50%)"`), ` width="0"`)
	case `\raisebox`:
		attrs := ` voffset="` + em(p.lengthArgument(name)) + `"`
		return p.padded(p.inFont(p.font.asText(), name), attrs)
	case `\rule`:
		p.rawOption()
		width, height := max(0, p.lengthArgument(name)), max(0, p.lengthArgument(name))
		return p.element("mspace").with(` width="` + em(width) + `" height="` + em(height) + `" style="background:currentColor"`)
	}
	return nil
}

func (p *parser) padded(n *node, attrs string) *node { return p.element("mpadded", n).with(attrs) }

func (p *parser) cancel(n *node, strokes string) *node {
	return p.mrow(n).with(` style="print-color-adjust:exact;background:` + strokes + `"`)
}
