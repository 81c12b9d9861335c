package mathml

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// A symbol is a command or a character that stands for one atom.
type symbol struct {
	text   string
	kind   symbolKind
	class  class
	limits limits
}

type symbolKind uint8

const (
	operatorSign symbolKind = iota // an mo
	letterLike                     // an mi, in the current font
	uprightLetter
	functionName
	prime
)

// primeAttrs make TeX's prime, which is large and low until a superscript raises
// it, of Unicode's, which is raised already. Only some browsers do that by themselves.
const primeAttrs = ` style="font-feature-settings:'ssty' 0;font-size:105%;position:relative;top:.36em;margin:-.36em -.03em 0"`

func (p *parser) symbol(s symbol) *node {
	switch {
	case s.kind == letterLike:
		return p.identifier(s.text)
	case s.kind == uprightLetter || s.kind == functionName:
		outer := p.font
		p.font = font{family: roman, isHeavy: outer.isHeavy}
		n := p.identifier(s.text).as(s.class)
		p.font, n.limits, n.isFunction = outer, s.limits, s.kind == functionName
		return n
	case s.kind == prime:
		return p.mo(s.text, glue).as(ordinary).with(primeAttrs)
	case p.font.isName && s.text == "−":
		return p.leaf("mi", "-")
	}
	n := p.mo(s.text, s.class)
	if n.limits = s.limits; mayStretch(s) {
		n.attrs = rigid
	}
	if p.font.isHeavy {
		n.with(boldAttrs)
	}
	return n
}

// mayStretch reports whether browsers may stretch s unless told not to.
func mayStretch(s symbol) bool {
	r, _ := utf8.DecodeRuneInString(s.text)
	return s.class == opening || s.class == closing || r == '|' || r == '‖' || 0x2190 <= r && r <= 0x21ff || 0x27f0 <= r && r <= 0x297f
}

// lookUp returns the value for key in a small table such as " a=1 b=2 ", or "".
func lookUp(table, key string) string {
	_, after, _ := strings.Cut(table, " "+key+"=")
	value, _, _ := strings.Cut(after, " ")
	return value
}

// symbols returns the symbols by command and by character. It reads the tables
// on first use. A character has the meaning of its first entry.
var symbols = sync.OnceValue(func() map[string]symbol {
	all := make(map[string]symbol, 1500)
	add := func(table string, s symbol) {
		for entry := range strings.FieldsSeq(table) {
			_, size := utf8.DecodeRuneInString(entry)
			names := entry[size:]
			if s.text = entry[:size]; s.kind == functionName {
				s.text, names = entry[1:], entry
			} else if _, taken := all[s.text]; !taken && (s.text[0] >= utf8.RuneSelf || !strings.Contains(`{}\#$%&_`, s.text)) {
				all[s.text] = s
			}
			for names != "" {
				end := 1 + max(1, letterCount(names[1:]))
				all[names[:end]], names = s, names[end:]
			}
		}
	}
	add(letters, symbol{kind: letterLike})
	add(uprightLetters, symbol{kind: uprightLetter})
	add(primes, symbol{kind: prime})
	add(signs, symbol{})
	add(binaryOperators, symbol{class: binary})
	add(relations+arrows, symbol{class: relation})
	add(openings, symbol{class: opening})
	add(closings, symbol{class: closing})
	add(", ;", symbol{class: punctuation})
	add(ellipses, symbol{class: inner})
	add(bigOperators, symbol{class: operator, limits: stackedInDisplay})
	add(integrals, symbol{class: operator})
	add(functions, symbol{kind: functionName, class: operator})
	add(functionsWithLimits, symbol{kind: functionName, class: operator, limits: stackedInDisplay})
	all["-"], all["*"], all["·"] = all["−"], all["∗"], all["⋅"]
	all["'"], all["’"] = all["′"], all["′"]
	return all
})
