package mathml

import "strings"

// quantity reads a command of the package siunitx, and puts its TeX in front of
// the input. The options in brackets are ignored.
func (p *parser) quantity(name string) bool {
	var parts string // n for a number and u for a unit
	switch name {
	case `\num`, `\ang`:
		parts = "n"
	case `\si`, `\unit`:
		parts = "u"
	case `\SI`, `\qty`:
		parts = "nu"
	case `\numrange`:
		parts = "nn"
	case `\SIrange`, `\qtyrange`:
		parts = "nnu"
	default:
		return false
	}
	p.rawOption()
	var tokens []token
	for i, part := range parts {
		switch {
		case part == 'u' && i > 0:
			tokens = append(append(tokens, token{`\,`, true}), p.unit(p.rawArgument(name))...)
		case part == 'u':
			tokens = p.unit(p.rawArgument(name))
		case i > 0:
			tokens = append(tokens, builtinTokens(`\text{--}`+p.numberTeX(name))...)
		default:
			tokens = builtinTokens(p.numberTeX(name))
		}
	}
	if name == `\ang` {
		tokens = append(tokens, token{text: "°"})
	}
	p.pushGroup(tokens)
	return true
}

// numberTeX reads a number such as 1.5e-3 or 2+-0.1.
func (p *parser) numberTeX(command string) string {
	text := strings.NewReplacer(`\pm`, "±", "+-", "±", ",", ".", "E", "e").Replace(p.wordArgument(command))
	if strings.Trim(text, "0123456789.+-±()e") != "" {
		p.fail("%s takes a number, not %.20q", command, text)
	}
	mantissa, exponent, ok := strings.Cut(text, "e")
	switch {
	case !ok:
		return text
	case mantissa == "":
		return "10^{" + exponent + "}"
	case strings.Contains(mantissa, "±"):
		mantissa = "(" + mantissa + ")"
	}
	return mantissa + `\times10^{` + exponent + "}"
}

// unit returns the TeX of a unit that is typed as kg.m/s^2 or as \kilo\gram\per\second.
func (p *parser) unit(typed []token) []token {
	tokens := builtinTokens(`\mathrm{`)
	add := func(tex string) { tokens = append(tokens, builtinTokens(tex)...) }
	// A unit's power may come before or after its name.
	sign, power, isNamed := "", "1", false
	endUnit := func() {
		if isNamed && sign+power != "1" {
			add("^{" + sign + power + "}")
		}
		if isNamed {
			sign, power, isNamed = "", "1", false
			add(`\,`)
		}
	}
	for _, t := range typed {
		prefix, symbol := lookUp(unitPrefixes, t.text), lookUp(unitNames, t.text)
		if prefix+symbol != "" || t.text == `\per` || t.text == `\square` || t.text == `\cubic` {
			endUnit()
		}
		switch t.text {
		case `\per`:
			sign = "-"
		case `\square`, `\squared`:
			power = "2"
		case `\cubic`, `\cubed`:
			power = "3"
		case ".", "~":
			add(`\,`)
		default:
			if add(prefix + symbol); prefix+symbol == "" {
				tokens = append(tokens, t)
			}
			isNamed = isNamed || symbol != ""
		}
	}
	if isNamed {
		endUnit()
		tokens = tokens[:len(tokens)-1]
	}
	return append(tokens, token{text: "}"})
}

const unitPrefixes = ` \atto=a \femto=f \pico=p \nano=n \micro=μ \milli=m \centi=c \deci=d \hecto=h \kilo=k \mega=M` +
	` \giga=G \tera=T \peta=P \exa=E `

const unitNames = ` \meter=m \metre=m \gram=g \kilogram=kg \second=s \ampere=A \kelvin=K \mole=mol \candela=cd` +
	` \hertz=Hz \newton=N \pascal=Pa \joule=J \watt=W \coulomb=C \volt=V \farad=F \ohm=Ω \siemens=S \weber=Wb \tesla=T` +
	` \henry=H \lumen=lm \lux=lx \becquerel=Bq \gray=Gy \sievert=Sv \radian=rad \steradian=sr \degreeCelsius=°C` +
	` \celsius=°C \degree=° \minute=min \hour=h \day=d \liter=L \litre=L \tonne=t \hectare=ha \electronvolt=eV` +
	` \dalton=Da \decibel=dB \angstrom=Å \bar=bar \percent=\% \bit=bit \byte=B \kg=kg \km=km \cm=cm \mm=mm \um=μm \nm=nm` +
	` \ms=ms \Hz=Hz \kHz=kHz \MHz=MHz \GHz=GHz \eV=eV \keV=keV \MeV=MeV \GeV=GeV \TeV=TeV `
