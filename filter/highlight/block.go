package highlight

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/alecthomas/chroma/v3"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// block is all that decides how a code block looks.
type block struct {
	language, text string
	numbered       bool
	firstLine      int
}

// listing is a block ready to be rendered.
type listing struct {
	block
	tokens []chroma.Token
}

// blockOf also returns the attributes besides the language. After an error, the block
// counts its lines from 1.
func blockOf(code *ast.CodeBlock, numbersAll bool) (block, ast.Attr, error) {
	language, rest := code.Language()
	if asksForNumbers(language) && len(rest.Classes) > 0 { // as in pandoc's {.numberLines .go}
		rest = rest.CloneAttr()
		language, rest.Classes[0] = rest.Classes[0], language
	}
	b := block{language, code.Text, numbersAll || slices.ContainsFunc(rest.Classes, asksForNumbers), 1}
	if text, ok := rest.Lookup("startFrom"); ok {
		line, err := strconv.ParseInt(text, 10, 32)
		if err != nil {
			return b, rest, fmt.Errorf("startFrom=%q is not a line number", text)
		}
		b.firstLine = int(line)
	}
	return b, rest, nil
}

func asksForNumbers(class string) bool { return class == "numberLines" || class == "number-lines" }
