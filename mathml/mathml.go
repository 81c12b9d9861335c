// Package mathml converts TeX formulas to MathML Core, which browsers show with
// no script and no stylesheet.
//
// It takes the mathematics of LaTeX, amsmath, amssymb and most of mathtools.
// It is safe for strangers' text: all text is escaped, and the only attribute
// values that a formula can choose are colours and bounded lengths.
// Time and memory are linear in the input.
package mathml

import (
	"cmp"
	"strings"
)

// A Converter converts the formulas of one document in order, since a macro that
// one defines is known in those after it. The zero value is ready to use.
type Converter struct {
	// MaxExpansion limits what all macros together may add to the document, in the
	// unit of reader.Options.MaxExpansion. Zero or less means 10 MiB.
	MaxExpansion int64

	macros map[string]*macro
	colors map[string]string
	spent  int64  // tokens that macros made, less those that formulas paid for
	nodes  []node // memory that each formula uses again
}

// An Error says why a formula could not be converted.
type Error struct {
	// Unknown is the command, such as `\foo`, or the environment that is not
	// defined, if that is the cause.
	Unknown string
	Message string
}

func (e *Error) Error() string { return e.Message }

const (
	// maxDepth is how deep groups and arguments may nest.
	maxDepth = 200
	// maxSize bounds a formula, whose tree may take 200 times as much memory.
	maxSize = 300_000

	defaultMaxExpansion = 10 << 20
	// expansionPerToken is the charge for a token, which takes as much memory and
	// output as this many bytes of prose.
	expansionPerToken = 24
	// maxChargedTokens bounds the charge for one formula. A token for each of its
	// bytes is free.
	maxChargedTokens = 50_000
)

// Append appends to dst the <math> element for tex, which keeps tex as an
// annotation. A formula that only defines macros appends nothing. If there is
// an error, it is an *[Error], and dst is returned as it was.
func (c *Converter) Append(dst []byte, tex string, display bool) ([]byte, error) {
	p := c.newParser(tex)
	if len(tex) > maxSize {
		p.fail("the formula has more than %d bytes", maxSize)
	}
	root := p.formula()
	if c.finish(p); p.err != nil {
		return dst, p.err
	}
	if p.defines && root.isEmpty() {
		return dst, nil
	}
	w := writer{dst}
	w.math(root, tex, display)
	return w.buf, nil
}

// Define takes the definitions of macros, operators, environments and colours
// from TeX that is no formula, such as a preamble. It ignores all else.
func (c *Converter) Define(tex string) {
	p := c.newParser(tex)
	for t := p.next(); t.text != ""; t = p.next() {
		p.definition(t.text)
	}
	c.finish(p)
}

// HasDefinition reports whether tex may hold something for [Converter.Define].
func HasDefinition(tex string) bool {
	for {
		_, after, found := strings.Cut(tex, `\`)
		if !found {
			return false
		}
		tex = after[letterCount(after):]
		if definerOf(after[:len(after)-len(tex)]) != nil {
			return true
		}
	}
}

// Knows reports whether name, such as "frac" or "align*", is that of a command or
// an environment that needs no definition. Those that define macros are among them.
func Knows(name string) bool {
	isKnown := func(tex string) bool {
		p := new(Converter).newParser(tex)
		p.formula()
		return p.err == nil || p.err.Unknown == ""
	}
	if letters := letterCount(name); letters > 0 && letters < len(name) {
		return name[letters:] == "*" && isKnown(`\begin{`+name+`}`)
	}
	return isKnown(`\`+name) || isKnown(`\begin{`+name+`}`)
}

// newParser allows a formula half of what is left for macros, so that an endless
// one does not spoil the formulas after it.
func (c *Converter) newParser(tex string) *parser {
	charged := min(maxChargedTokens, (cmp.Or(max(c.MaxExpansion, 0), defaultMaxExpansion)/expansionPerToken-c.spent)/2)
	c.nodes = c.nodes[:0]
	return &parser{Converter: c, source: tex, freeTokens: len(tex), maxTokens: len(tex) + int(charged)}
}

func (c *Converter) finish(p *parser) {
	c.spent += int64(max(0, p.pushed-p.freeTokens))
}
