package mathml

// A fraction is all of a fraction or a binomial coefficient but its denominator.
type fraction struct {
	numerator   *node
	left, right string // delimiters
	thickness   string // of the bar; empty for the font's own
	style       style
}

// infixFraction returns the fraction that a command such as \over makes of its
// group, or nil.
func (p *parser) infixFraction(command string) *fraction {
	switch command {
	case `\over`:
		return &fraction{}
	case `\above`:
		return &fraction{thickness: em(p.bareLength(command))}
	case `\atop`:
		return &fraction{thickness: "0"}
	case `\choose`:
		return &fraction{left: "(", right: ")", thickness: "0"}
	case `\brack`:
		return &fraction{left: "[", right: "]", thickness: "0"}
	case `\brace`:
		return &fraction{left: "{", right: "}", thickness: "0"}
	}
	return nil
}

// generalFraction reads \genfrac{left}{right}{thickness}{style}{above}{below}.
func (p *parser) generalFraction() *node {
	const name = `\genfrac`
	f := &fraction{left: p.delimiter(name), right: p.delimiter(name)}
	if thickness := p.wordArgument(name); thickness != "" {
		f.thickness = em(p.length(thickness))
	}
	if s := p.wordArgument(name); len(s) == 1 && '0' <= s[0] && s[0] <= '3' {
		f.style = displayStyle + style(s[0]-'0')
	}
	f.numerator = p.argument(name)
	return p.fractionNode(f, p.argument(name))
}

func (p *parser) fractionNode(f *fraction, denominator *node) *node {
	n := p.element("mfrac", f.numerator, denominator)
	if f.thickness != "" {
		n.attrs = ` linethickness="` + f.thickness + `"`
	}
	if n = p.between(f.left, f.right, n); f.style != inheritedStyle {
		n.look = &look{style: f.style}
		return p.mrow(n)
	}
	return n
}
