package mathml

import (
	"slices"
	"strconv"
	"strings"
)

// A macro is a command that stands for other tokens.
type macro struct {
	body []token
	// prefix must follow the macro's name. Each parameter has the token that
	// ends its argument, or "" if that is a group or one token.
	prefix     []token
	parameters []string
	// fallback is the first argument where that is optional and not given.
	fallback   []token
	isOptional bool
	// starred is the meaning of the macro when a star follows its name.
	starred *macro
}

func (p *parser) macroOf(t token) *macro {
	if !t.isCommand() {
		return nil
	}
	if m := p.macros[t.text]; m != nil && !t.builtin {
		return m
	}
	return builtinMacros()[t.text]
}

// expand reads the arguments of m and puts its body in front of the input.
func (p *parser) expand(name string, m *macro) {
	if m.starred != nil && p.accept("*") {
		m = m.starred
	}
	for _, want := range m.prefix {
		if !p.accept(want.text) {
			p.fail("%s must be followed by %s", name, want.text)
			return
		}
	}
	var arguments [9][]token
	for i, end := range m.parameters {
		switch {
		case i == 0 && m.isOptional:
			var given bool
			if arguments[0], given = p.rawOption(); !given {
				arguments[0] = m.fallback
			}
		case end == "":
			arguments[i] = p.rawArgument(name)
		default:
			arguments[i] = p.rawUntil(end)
		}
	}
	p.pushed++ // an empty macro takes time too
	for i := len(m.body) - 1; i >= 0 && p.err == nil; i-- {
		if n := parameterNumber(m.body[i]); 0 < n && n <= len(m.parameters) {
			p.pushed++
			p.push(arguments[n-1]...)
		} else {
			p.push(m.body[i])
		}
	}
}

// parameterNumber returns n for the token #n that joinParameters made, or 0.
func parameterNumber(t token) int {
	if len(t.text) == 2 && t.text[0] == '#' && isDigit(t.text[1]) {
		return int(t.text[1] - '0')
	}
	return 0
}

// newMacro makes one token in body of each of #1 to #count, and of each ##.
func newMacro(count int, body []token) *macro {
	m := &macro{parameters: make([]string, count)}
	for i := 0; i < len(body); i++ {
		t := body[i]
		if t.text == "#" && i+1 < len(body) {
			if after := body[i+1].text; after == "#" {
				i++
			} else if n := parameterNumber(token{text: "#" + after}); 0 < n && n <= count {
				t.text += after
				i++
			}
		}
		m.body = append(m.body, t)
	}
	return m
}

// definition reads the definition that command starts, if it starts one.
func (p *parser) definition(command string) bool {
	name, isCommand := strings.CutPrefix(command, `\`)
	define := definerOf(name)
	if define == nil || !isCommand {
		return false
	}
	if p.macros == nil {
		p.macros, p.colors = map[string]*macro{}, map[string]string{}
	}
	p.defines = true
	define(p, command)
	return true
}

func definerOf(name string) func(p *parser, command string) {
	switch name {
	case "newcommand", "renewcommand", "providecommand", "DeclareRobustCommand":
		return (*parser).newCommand
	case "def", "gdef", "edef", "xdef":
		return (*parser).def
	case "let":
		return (*parser).let
	case "DeclareMathOperator":
		return (*parser).declareOperator
	case "DeclarePairedDelimiter":
		return (*parser).declareDelimiters
	case "newenvironment", "renewenvironment":
		return (*parser).newEnvironment
	case "definecolor", "colorlet":
		return (*parser).defineColor
	}
	return nil
}

func (p *parser) define(name string, m *macro) {
	if p.err == nil {
		p.macros[name] = m
	}
}

// macroName reads the name that a definition is for.
func (p *parser) macroName(command string) string {
	name := slices.DeleteFunc(p.rawArgument(command), func(t token) bool { return t.text == " " })
	if len(name) != 1 || !name[0].isCommand() {
		p.fail("%s must be followed by the name of a command", command)
		return ""
	}
	return name[0].text
}

// newCommand reads \newcommand{\name}[count][fallback]{body}.
func (p *parser) newCommand(command string) {
	p.accept("*")
	name := p.macroName(command)
	m := p.commandBody(command)
	_, isSymbol := symbols()[name]
	if command != `\providecommand` || !isSymbol && p.macroOf(token{text: name}) == nil {
		p.define(name, m)
	}
}

func (p *parser) commandBody(command string) *macro {
	count := 0
	if text := p.wordOption(); len(text) == 1 && isDigit(text[0]) {
		count = int(text[0] - '0')
	} else if text != "" {
		p.fail("%s takes 0 to 9 arguments, not %.20s", command, text)
	}
	fallback, isOptional := p.rawOption()
	m := newMacro(count, p.rawArgument(command))
	m.fallback, m.isOptional = fallback, isOptional
	return m
}

// def reads \def\name#1,#2{body}. Of the tokens between parameters, which end
// an argument, there may be one.
func (p *parser) def(command string) {
	name := p.macroName(command)
	var prefix []token
	var ends []string
	for t := p.nextVisible(); t.text != "{" && p.err == nil; t = p.nextVisible() {
		switch {
		case t.text == "#" && len(ends) < 9 && p.accept(strconv.Itoa(len(ends)+1)):
			ends = append(ends, "")
		case t.text == "" || t.text == "#" || len(ends) > 0 && ends[len(ends)-1] != "":
			p.fail("cannot read the parameters of %s", name)
		case len(ends) == 0:
			prefix = append(prefix, t)
		default:
			ends[len(ends)-1] = t.text
		}
	}
	m := newMacro(len(ends), p.rawUntil("}"))
	m.prefix, m.parameters = prefix, ends
	p.define(name, m)
}

// let reads \let\new=\old, which keeps the meaning that \old has now.
func (p *parser) let(command string) {
	name := p.macroName(command)
	p.accept("=")
	other := p.nextVisible()
	m := p.macroOf(other)
	if m == nil {
		m = &macro{body: []token{{other.text, true}}}
	}
	p.define(name, m)
}

func (p *parser) declareOperator(command string) {
	start := `\operatorname{`
	if p.accept("*") {
		start = `\operatorname*{`
	}
	name := p.macroName(command)
	p.define(name, newMacro(0, slices.Concat(builtinTokens(start), p.rawArgument(command), builtinTokens("}"))))
}

// declareDelimiters reads \DeclarePairedDelimiter{\name}{left}{right}, which gives
// \name{x}, \name[\big]{x} and the growing \name*{x}.
func (p *parser) declareDelimiters(command string) {
	name, left, right := p.macroName(command), p.rawArgument(command), p.rawArgument(command)
	m := newMacro(2, slices.Concat(builtinTokens(`\mathopen{#1`), left, builtinTokens(`}#2\mathclose{#1`), right, builtinTokens(`}`)))
	m.isOptional = true
	m.starred = newMacro(1, slices.Concat(builtinTokens(`\left`), left, builtinTokens(`#1\right`), right))
	p.define(name, m)
}

// newEnvironment defines macros under names that no token has, which \begin and
// \end look for.
func (p *parser) newEnvironment(command string) {
	p.accept("*")
	name := p.wordArgument(command)
	begin, end := p.commandBody(command), newMacro(0, p.rawArgument(command))
	p.define(`\begin `+name, begin)
	p.define(`\end `+name, end)
}
