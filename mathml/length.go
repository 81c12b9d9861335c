package mathml

import (
	"math"
	"strconv"
	"strings"
)

// The bounds of a length, in ems. They keep a formula from covering the page.
const (
	minLength = -10
	maxLength = 40
)

func em(length float64) string {
	if length = math.Round(length*1000) / 1000; length == 0 {
		return "0"
	}
	return strconv.FormatFloat(length, 'f', -1, 64) + "em"
}

// emsPer returns the size of a unit of TeX with a font of ten points, or 0.
func emsPer(unit string) float64 {
	switch unit {
	case "em":
		return 1
	case "ex":
		return 0.431
	case "mu":
		return 1.0 / 18
	case "pt", "bp", "px":
		return 0.1
	case "pc", `\baselineskip`:
		return 1.2
	case "mm":
		return 0.2845
	case "cm":
		return 2.845
	case "in":
		return 7.227
	case `\jot`:
		return 0.3
	case `\arraycolsep`:
		return 0.5
	case `\textwidth`, `\linewidth`, `\columnwidth`:
		return 34.5
	}
	return 0
}

// parseLength reads a length such as "-1.5em", and ignores how it may stretch.
func parseLength(text string) (ems float64, ok bool) {
	text, _, _ = strings.Cut(text, "plus")
	text, _, _ = strings.Cut(text, "minus")
	unit := strings.TrimLeft(text, "+-.,0123456789")
	digits := strings.Replace(text[:len(text)-len(unit)], ",", ".", 1)
	if strings.HasPrefix(unit, `\`) && (digits == "" || digits == "-") {
		digits += "1"
	}
	number, err := strconv.ParseFloat(digits, 64)
	return max(minLength, min(number*emsPer(unit), maxLength)), err == nil && emsPer(unit) > 0
}

func (p *parser) length(text string) float64 {
	ems, ok := parseLength(text)
	if !ok {
		p.fail("%.20q is not a length", text)
		return 0
	}
	return ems
}

func (p *parser) lengthArgument(command string) float64 { return p.length(p.wordArgument(command)) }

// bareLength reads a length that needs no braces, as that of \kern.
func (p *parser) bareLength(command string) float64 {
	t := p.take()
	if t.text == "{" {
		p.back(t)
		return p.lengthArgument(command)
	}
	var text strings.Builder
	for ; len(t.text) == 1 && strings.Contains("+-.,0123456789", t.text); t = p.take() {
		text.WriteString(t.text)
	}
	if text.WriteString(t.text); !t.isCommand() {
		text.WriteString(p.take().text)
	}
	length := p.length(text.String())
	if command == `\hskip` || command == `\mskip` {
		p.skipStretch("plus")
		p.skipStretch("minus")
	}
	return length
}

// skipStretch skips a part such as "plus 2pt" of a space that TeX could stretch.
func (p *parser) skipStretch(keyword string) {
	if rest, ok := strings.CutPrefix(trimSpace(p.source), keyword); ok && len(p.pending) == 0 {
		rest = strings.TrimLeft(rest, " +-.0123456789")
		p.source = rest[letterCount(rest):]
	}
}

// space returns a horizontal space. Only a margin can be negative.
func (p *parser) space(ems float64) *node {
	attrs := ` width="` + em(ems) + `"`
	if ems < 0 {
		attrs = ` style="margin-left:` + em(ems) + `"`
	}
	return p.newNode(node{tag: "mspace", attrs: attrs, class: glue, isSpaceLike: true})
}

// strutAttrs give a row the least height and depth of a line of text.
const strutAttrs = ` height="0.8em" depth="0.3em"`

func (p *parser) strut() *node {
	return p.newNode(node{tag: "mspace", attrs: strutAttrs, class: glue, isSpaceLike: true})
}

func (p *parser) spaceCommand(name string) *node {
	switch name {
	case `\,`, `\thinspace`:
		return p.space(3.0 / 18)
	case `\:`, `\>`, `\medspace`:
		return p.space(4.0 / 18)
	case `\;`, `\thickspace`:
		return p.space(5.0 / 18)
	case `\!`, `\negthinspace`:
		return p.space(-3.0 / 18)
	case `\negmedspace`:
		return p.space(-4.0 / 18)
	case `\negthickspace`:
		return p.space(-5.0 / 18)
	case `\ `, "~", `\space`, `\nobreakspace`:
		return p.space(1.0 / 3)
	case `\enspace`, `\enskip`:
		return p.space(0.5)
	case `\quad`:
		return p.space(1)
	case `\qquad`:
		return p.space(2)
	case `\hspace`, `\mspace`:
		p.accept("*")
		return p.space(p.lengthArgument(name))
	case `\kern`, `\mkern`, `\hskip`, `\mskip`:
		return p.space(p.bareLength(name))
	}
	return nil
}
