package highlight

import (
	"cmp"
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/alecthomas/chroma/v3"
	chromahtml "github.com/alecthomas/chroma/v3/formatters/html"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func (l listing) rawHTML(style *chroma.Style, withClasses bool) (ast.Block, error) {
	formatter := chromahtml.New(
		chromahtml.WithClasses(withClasses),
		chromahtml.WithLineNumbers(l.numbered),
		chromahtml.BaseLineNumber(l.firstLine),
		chromahtml.WithPreWrapper(preTags{l.language}),
	)
	var out strings.Builder
	err := formatter.Format(&out, style, chroma.Literator(l.tokens...))
	return &ast.RawBlock{Format: "html", Text: out.String()}, err
}

// markup returns what stands within <pre> and <code>, with chroma's classes.
func (l listing) markup() string {
	var out strings.Builder
	write := func(tokens ...chroma.Token) {
		for _, token := range tokens {
			class := className(token.Type)
			if class == "" || token.Type == chroma.TextWhitespace || token.Value == "" {
				out.WriteString(html.EscapeString(token.Value))
				continue
			}
			for _, part := range [...]string{`<span class="`, class, `">`, html.EscapeString(token.Value), "</span>"} {
				out.WriteString(part)
			}
		}
	}
	if !l.numbered {
		write(l.tokens...)
		return out.String()
	}
	lines := chroma.SplitTokensIntoLines(l.tokens)
	for i, line := range lines {
		write(l.lineNumber(i, len(lines)))
		write(line...)
	}
	return out.String()
}

func (l listing) lineNumber(index, count int) chroma.Token {
	width := len(strconv.Itoa(l.firstLine + count - 1))
	return chroma.Token{Type: chroma.LineNumbers, Value: fmt.Sprintf("%*d", width, l.firstLine+index)}
}

// preTags names the language as the HTML writer does for plain code.
type preTags struct{ language string }

func (p preTags) Start(_ bool, attributes string) string {
	return `<pre` + attributes + `><code class="language-` + html.EscapeString(p.language) + `">`
}

func (preTags) End(bool) string { return "</code></pre>" }

// spans uses the classes of chroma's HTML, so that one stylesheet serves both.
// Each line is a Div, which keeps the lines apart even without it.
func (l listing) spans() ast.Block {
	lines := chroma.SplitTokensIntoLines(l.tokens)
	block := &ast.Div{Attr: classOf(chroma.PreWrapper)}
	block.AddClass("language-" + l.language)
	for i, tokens := range lines {
		var line, code []ast.Inline
		if l.numbered {
			line = append(line, tokenNode(l.lineNumber(i, len(lines))))
		}
		for _, token := range tokens {
			if token.Value != "" {
				code = append(code, tokenNode(token))
			}
		}
		line = append(line, &ast.Span{Attr: classOf(chroma.CodeLine), Inlines: code})
		block.Blocks = append(block.Blocks, &ast.Div{Attr: classOf(chroma.Line), Blocks: []ast.Block{&ast.Plain{Inlines: line}}})
	}
	return block
}

// tokenNode leaves white space within the Str, where no writer folds it.
func tokenNode(token chroma.Token) ast.Inline {
	text := &ast.Str{Text: token.Value}
	if attr := classOf(token.Type); attr.HasAttributes() {
		return &ast.Span{Attr: attr, Inlines: []ast.Inline{text}}
	}
	return text
}

func classOf(kind chroma.TokenType) ast.Attr {
	if class := className(kind); class != "" {
		return ast.Attr{Classes: []string{class}}
	}
	return ast.Attr{}
}

func className(kind chroma.TokenType) string {
	return cmp.Or(chroma.StandardTypes[kind], chroma.StandardTypes[kind.SubCategory()], chroma.StandardTypes[kind.Category()])
}
