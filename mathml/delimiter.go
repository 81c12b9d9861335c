package mathml

import (
	"cmp"
	"slices"
	"strings"
)

// delimiter reads what follows \left or \big. It returns "" for the dot, which
// stands for none.
func (p *parser) delimiter(command string) string {
	t := p.take()
	if t.text == "{" {
		if p.accept("}") {
			return ""
		}
		t = p.take()
		p.expect("}")
	}
	s := symbols()[t.text]
	text := cmp.Or(lookUp(" <=⟨ >=⟩ ∣=| ∥=‖ ", s.text), s.text)
	switch {
	case t.text == ".":
		return ""
	case text != "" && (s.class == opening || s.class == closing || strings.Contains(`⟨⟩|‖/\↑↓↕⇑⇓⇕`, text)):
		return text
	}
	p.fail("%s must be followed by a delimiter", command)
	return ""
}

// fence returns a delimiter, which may grow with its row.
func (p *parser) fence(text string, c class, grows bool) *node {
	if text == "" {
		return p.mrow()
	}
	s, ok := symbols()[text]
	if !ok {
		s = symbols()[`\`+text] // a brace
	}
	n := p.mo(text, s.class).as(c)
	if !grows {
		return n.with(rigid)
	}
	n.height, n.attrs = tall, ` stretchy="true"`
	if n.natural != opening && n.natural != closing {
		n.with(` symmetric="true"`)
	}
	return n
}

// fenced reads from after \left to after \right and its delimiter. The atoms
// between them stay in one row with them, where \middle can grow too.
func (p *parser) fenced() *node {
	left := p.delimiter(`\left`)
	body := p.splice(p.group(`\right`))
	right := p.delimiter(`\right`)
	if body.isSplice {
		return p.between(left, right, body.children...)
	}
	return p.between(left, right, body)
}

func (p *parser) between(left, right string, atoms ...*node) *node {
	if left == "" && right == "" {
		return enclose(p.one(atoms), ordinary)
	}
	row := make([]*node, 0, len(atoms)+2)
	// Chromium leaves room for the widest form of a delimiter that may grow.
	grows := slices.ContainsFunc(atoms, func(n *node) bool { return n.levels() >= tall })
	if left != "" {
		row = append(row, p.fence(left, opening, grows))
	}
	if row = append(row, atoms...); right != "" {
		row = append(row, p.fence(right, closing, grows))
	}
	n := p.mrow(row...)
	n.isFenced = true
	return n
}

// sizedDelimiter reads \big, \Bigl, \biggm and the like.
func (p *parser) sizedDelimiter(command string) *node {
	name := strings.TrimRight(command, "lrm")
	size := lookUp(` \big=1.2em \Big=1.8em \bigg=2.4em \Bigg=3em `, name)
	if size == "" || len(command) > len(name)+1 {
		return nil
	}
	side := map[string]class{"l": opening, "r": closing, "m": relation}[command[len(name):]]
	n := p.fence(p.delimiter(command), side, true)
	if n.tag != "mo" {
		return n
	}
	if side == ordinary && n.natural != relation {
		n.class = n.natural
	}
	// Only a row stretches it, so it has its own, in case it gets a script.
	return p.mrow(n.with(` minsize="` + size + `" maxsize="` + size + `"`)).as(n.class)
}

// braket reads \braket{a|b}, which the package physics spells \braket{a}{b}. The
// delimiters and bars of \Braket grow.
func (p *parser) braket(name string) *node {
	content := p.rawArgument(name)
	isBar := func(t token) bool { return t.text == "|" }
	if p.peek().text == "{" && !slices.ContainsFunc(content, isBar) {
		content = slices.Concat(content, builtinTokens("|"), p.rawArgument(name))
	}
	if name == `\braket` {
		p.pushGroup(slices.Concat(builtinTokens(`\langle`), content, builtinTokens(`\rangle`)))
		return p.operand(name)
	}
	tokens := builtinTokens(`\left\langle`)
	for i, t := range content {
		if isBar(t) && (i == 0 || !content[i-1].isCommand() || symbols()[content[i-1].text].text != "") { // not \left|
			tokens = append(tokens, token{`\middle`, true})
		}
		tokens = append(tokens, t)
	}
	p.pushGroup(append(tokens, builtinTokens(`\right\rangle`)...))
	return p.operand(name)
}
