package mathml

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a command with its backslash, a character with its combining marks,
// or " " for any white space. The empty token is the end of the input.
type token struct {
	text string
	// builtin keeps the document's macros from changing the token's meaning.
	builtin bool
}

func (t token) isCommand() bool { return len(t.text) > 1 && t.text[0] == '\\' }

// A parser reads one formula. After the first error its input is empty, so no
// method needs to return one.
type parser struct {
	*Converter
	source  string  // what has not been cut into tokens yet
	pending []token // what comes before source, last first
	err     *Error

	pushed, freeTokens, maxTokens int // of the tokens that macros make

	depth int
	font  font
	look  *look // what switches such as \color have set in this group
	// tag is where \tag puts its label: in the row of an alignment, or of the
	// whole formula.
	tag     **node
	defines bool // a definition has been read
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = &Error{Message: fmt.Sprintf(format, args...)}
	}
	p.source, p.pending = "", nil
}

func (p *parser) failUnknown(kind, name string) {
	if p.err == nil {
		p.fail("unknown %s %.40s", kind, name)
		p.err.Unknown = name
	}
}

// next returns the next token without expanding macros.
func (p *parser) next() token {
	if last := len(p.pending) - 1; last >= 0 {
		t := p.pending[last]
		p.pending = p.pending[:last]
		return t
	}
	for strings.HasPrefix(p.source, "%") {
		_, p.source, _ = strings.Cut(p.source, "\n")
		p.source = trimSpace(p.source)
	}
	source := p.source
	if rest := trimSpace(source); len(rest) < len(source) {
		p.source = rest
		return token{text: " "}
	}
	if after, ok := strings.CutPrefix(source, `\`); ok {
		if size := letterCount(after); size > 0 {
			p.source = trimSpace(after[size:])
			return token{text: source[:1+size]}
		}
		if rest := trimSpace(after); len(rest) < len(after) || rest == "" {
			p.source = rest
			return token{text: `\ `}
		}
		p.source = after[characterSize(after):]
	} else {
		p.source = source[characterSize(source):]
	}
	return token{text: source[:len(source)-len(p.source)]}
}

func trimSpace(text string) string {
	for text != "" && (text[0] == ' ' || '\t' <= text[0] && text[0] <= '\r') {
		text = text[1:]
	}
	return text
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// letterCount returns how many ASCII letters start text.
func letterCount(text string) (n int) {
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	return n
}

// characterSize returns the size of the first character with its combining marks,
// of which it takes a few so that a token stays small.
func characterSize(text string) int {
	_, size := utf8.DecodeRuneInString(text)
	for size < min(len(text), 12) && text[size] >= utf8.RuneSelf {
		mark, n := utf8.DecodeRuneInString(text[size:])
		if !unicode.IsMark(mark) {
			break
		}
		size += n
	}
	return size
}

// back undoes next.
func (p *parser) back(t token) {
	if t.text != "" && p.err == nil {
		p.pending = append(p.pending, t)
	}
}

// push puts tokens in front of the input, and charges for them.
func (p *parser) push(tokens ...token) {
	if p.pushed+len(tokens) > p.maxTokens {
		p.fail("a macro is endless, or macros expand to more than the limit")
		return
	}
	p.pushed += len(tokens)
	for i := len(tokens) - 1; i >= 0; i-- {
		p.back(tokens[i])
	}
}

func (p *parser) pushGroup(tokens []token) {
	p.back(token{text: "}"})
	p.push(tokens...)
	p.back(token{text: "{"})
}

// nextVisible is next, past any spaces.
func (p *parser) nextVisible() token {
	for {
		if t := p.next(); t.text != " " {
			return t
		}
	}
}

// expanded returns the next token that is no macro.
func (p *parser) expanded() token {
	for {
		t := p.next()
		m := p.macroOf(t)
		if m == nil {
			return t
		}
		p.expand(t.text, m)
	}
}

// take is expanded, past any spaces.
func (p *parser) take() token {
	for {
		if t := p.expanded(); t.text != " " {
			return t
		}
	}
}

// accept takes the next token if, past any spaces, it is text.
func (p *parser) accept(text string) bool {
	t := p.nextVisible()
	if t.text != text {
		p.back(t)
	}
	return t.text == text
}

// rawArgument returns the tokens within the next group, or else the next token.
func (p *parser) rawArgument(command string) []token {
	switch t := p.nextVisible(); t.text {
	case "{":
		return p.rawUntil("}")
	case "", "}":
		p.fail("%s lacks an argument", command)
		return nil
	default:
		return []token{t}
	}
}

// rawOption returns the tokens within square brackets, if those come next.
func (p *parser) rawOption() (tokens []token, ok bool) {
	if !p.accept("[") {
		return nil, false
	}
	return p.rawUntil("]"), true
}

// rawUntil returns the tokens before the next end that is not within braces.
func (p *parser) rawUntil(end string) (tokens []token) {
	for depth := 0; ; {
		t := p.next()
		switch {
		case t.text == end && depth == 0:
			return tokens
		case t.text == "" || t.text == "}" && depth == 0:
			p.fail("%s is missing", end)
			return nil
		case t.text == "{":
			depth++
		case t.text == "}":
			depth--
		}
		tokens = append(tokens, t)
	}
}

// spell returns the text of tokens, such as a name or a length, with the
// document's macros expanded and without spaces.
func (p *parser) spell(tokens []token) string {
	const end = "\\\\end" // no input has this token
	p.back(token{text: end})
	p.push(tokens...)
	var text strings.Builder
	for t := p.take(); t.text != end && t.text != ""; t = p.take() {
		text.WriteString(t.text)
	}
	return text.String()
}

func (p *parser) wordArgument(command string) string { return p.spell(p.rawArgument(command)) }

func (p *parser) wordOption() string {
	tokens, _ := p.rawOption()
	return p.spell(tokens)
}

// builtinTokens cuts this package's own TeX into tokens.
func builtinTokens(tex string) (tokens []token) {
	p := parser{source: tex}
	for t := p.next(); t.text != ""; t = p.next() {
		tokens = append(tokens, token{t.text, true})
	}
	return tokens
}
