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

// emsPerUnit has the units of TeX, for a font of ten points.
const emsPerUnit = ` em=1 ex=0.431 mu=0.05556 pt=0.1 bp=0.1 px=0.1 pc=1.2 mm=0.2845 cm=2.845 in=7.227` +
	` \baselineskip=1.2 \jot=0.3 \arraycolsep=0.5 \textwidth=34.5 \linewidth=34.5 \columnwidth=34.5 `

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
	scale, _ := strconv.ParseFloat(lookUp(emsPerUnit, unit), 64)
	return max(minLength, min(number*scale, maxLength)), err == nil && scale > 0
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

const spaces = ` \,=3mu \thinspace=3mu \:=4mu \>=4mu \medspace=4mu \;=5mu \thickspace=5mu \!=-3mu \negthinspace=-3mu` +
	` \negmedspace=-4mu \negthickspace=-5mu ~=6mu \ =6mu \space=6mu \nobreakspace=6mu \enspace=9mu \enskip=9mu \quad=1em \qquad=2em `

func (p *parser) spaceCommand(name string) *node {
	if width := lookUp(spaces, name); width != "" {
		return p.space(p.length(width))
	}
	switch name {
	case `\hspace`, `\mspace`:
		p.accept("*")
		return p.space(p.lengthArgument(name))
	case `\kern`, `\mkern`, `\hskip`, `\mskip`:
		return p.space(p.bareLength(name))
	}
	return nil
}
