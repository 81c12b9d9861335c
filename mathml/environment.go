package mathml

import (
	"strconv"
	"strings"
)

// environment reads from after \begin to after its \end.
func (p *parser) environment() *node {
	name := p.wordArgument(`\begin`)
	if begin := p.macros[`\begin `+name]; begin != nil {
		p.pushEnvironment(name, begin)
		return p.operand(name)
	}
	var n *node
	switch strings.TrimSuffix(name, "*") {
	case "equation", "displaymath", "math", "subequations":
		n = p.group(`\end`)
	default:
		n = p.tableNode(p.rows(p.layoutOf(name)))
		p.expect(`\end`)
	}
	if end := p.wordArgument(`\end`); end != name {
		p.fail(`\begin{%.40s} is ended by \end{%.40s}`, name, end)
	}
	return n
}

// pushEnvironment replaces an environment that the document has defined by a
// group of its start, its content and its end.
func (p *parser) pushEnvironment(name string, begin *macro) {
	var content []token
	for depth := 0; p.err == nil; {
		t := p.next()
		if t.text == `\end` && depth == 0 {
			break
		}
		switch t.text {
		case "":
			p.fail(`\end{%.40s} is missing`, name)
		case `\begin`:
			depth++
		case `\end`:
			depth--
		}
		content = append(content, t)
	}
	p.rawArgument(`\end`)
	p.back(token{text: "}"})
	p.expand(name, p.macros[`\end `+name])
	p.push(content...)
	p.expand(name, begin)
	p.back(token{text: "{"})
}

// layoutOf also reads the environment's arguments.
func (p *parser) layoutOf(environment string) layout {
	name, isStarred := strings.CutSuffix(environment, "*")
	l := layout{style: displayStyle, hasTags: true}
	switch name {
	case "align", "flalign", "flaligned", "aligned", "split", "alignat", "alignedat":
		l.kind, l.gap, l.hasTags = alignment, 2, name != "split"
		p.skipPosition()
		if strings.HasSuffix(name, "at") {
			p.rawArgument(name)
			l.gap = 0
		}
	case "gather", "gathered":
		p.skipPosition()
		l.kind = gathering
	case "multline", "multlined":
		p.skipPosition()
		l.kind = multiline
	case "eqnarray":
		l.spec, l.gap = []column{{align: 'r'}, {align: 'c'}, {align: 'l'}}, 5.0/18
	case "array", "darray", "subarray":
		p.skipPosition()
		l = layout{spec: p.columnSpec(p.wordArgument(name)), style: textStyle, gap: 1}
		switch name {
		case "darray":
			l.style = displayStyle
		case "subarray":
			l.style = scriptStyle
		}
	case "cases", "dcases", "rcases", "drcases":
		l = layout{left: "{", spec: []column{{align: 'l'}}, style: textStyle, gap: 1, endsInText: isStarred}
		if name[0] == 'd' {
			l.style = displayStyle
		}
		if strings.HasSuffix(name, "rcases") {
			l.left, l.right = "", "}"
		}
	default:
		return p.matrixLayout(name, isStarred)
	}
	return l
}

func (p *parser) matrixLayout(name string, isStarred bool) layout {
	l := layout{style: textStyle, gap: 1}
	kind, isMatrix := strings.CutSuffix(name, "matrix")
	kind, isSmall := strings.CutSuffix(kind, "small")
	if isSmall {
		l.style, l.gap = scriptStyle, 0.4
	}
	left, right, ok := strings.Cut(lookUp(" =, p=(,) b=[,] B={,} v=|,| V=‖,‖ ", kind), ",")
	if l.left, l.right = left, right; !ok || !isMatrix {
		p.failUnknown("environment", name)
	}
	if isStarred {
		l.spec = p.columnSpec(p.wordOption())
	}
	return l
}

// skipPosition skips [t], [c] or [b]. Other brackets start the first cell.
func (p *parser) skipPosition() {
	if !p.accept("[") {
		return
	}
	position := p.next()
	if (position.text == "t" || position.text == "c" || position.text == "b") && p.accept("]") {
		return
	}
	p.back(position)
	p.back(token{text: "["})
}

// columnSpec reads the columns of an array, such as "r|*{2}{c}".
func (p *parser) columnSpec(text string) (spec []column) {
	ruleBefore := ""
	for text != "" && p.err == nil {
		c := text[0]
		text = text[1:]
		switch c {
		case 'p', 'm', 'b':
			_, text = cutGroup(text)
			c = 'l'
			fallthrough
		case 'l', 'c', 'r':
			spec, ruleBefore = append(spec, column{align: c, ruleBefore: ruleBefore}), ""
		case '|', ':':
			rule := &ruleBefore
			if len(spec) > 0 {
				rule = &spec[len(spec)-1].ruleAfter
			}
			*rule = addRule(*rule, c == ':')
		case '@', '!', '>', '<':
			_, text = cutGroup(text)
		case '*':
			times, rest := cutGroup(text)
			repeated, rest := cutGroup(rest)
			count, _ := strconv.Atoi(times)
			if count <= 0 || count > maxColumns || strings.Contains(repeated, "*") {
				p.fail("cannot repeat the columns %.20q %.20s times", repeated, times)
				break
			}
			if text = strings.Repeat(repeated, count) + rest; len(text) > 20*maxColumns || !strings.ContainsAny(repeated, "lcrpmb") {
				p.fail("cannot repeat the columns %.20q", repeated)
			}
			p.pushed += len(text)
		default:
			p.fail("unknown kind of column %q", c)
		}
		if len(spec) > maxColumns || p.pushed > p.maxTokens {
			p.fail("an array has more than %d columns", maxColumns)
		}
	}
	return spec
}

// cutGroup parts text after its first group, or else after its first byte.
func cutGroup(text string) (group, rest string) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 && i == 0 {
			return text[:1], text[1:]
		} else if depth == 0 {
			return text[1:i], text[i+1:]
		}
	}
	return text, ""
}

func addRule(rule string, isDashed bool) string {
	switch {
	case rule != "":
		return doubleRule
	case isDashed:
		return dashedRule
	}
	return solidRule
}
