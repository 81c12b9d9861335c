package highlight

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/chroma/v3"
	"github.com/goccy/go-json"
)

// nearestStyle returns the style that is nearest to one that only pandoc has.
func nearestStyle(name string) string {
	switch name {
	case "default":
		return "github"
	case "kate", "haddock":
		return "xcode"
	case "monochrome":
		return "bw"
	case "breezedark":
		return "onedark"
	case "espresso", "zenburn":
		return "gruvbox"
	}
	return name
}

// themeEntry is how one of pandoc's .theme files styles a kind of token.
type themeEntry struct {
	Text                    string `json:"text-color"`
	Background              string `json:"background-color"`
	Bold, Italic, Underline bool
}

func (e themeEntry) inChroma() string {
	words := []string{e.Text}
	if e.Background != "" {
		words = append(words, "bg:"+e.Background)
	}
	for word, applies := range map[string]bool{"bold": e.Bold, "italic": e.Italic, "underline": e.Underline} {
		if applies {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func parseTheme(data []byte) (*chroma.Style, error) {
	var file struct {
		themeEntry
		Styles map[string]themeEntry `json:"text-styles"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("the theme is not JSON of the right shape: %w", err)
	}
	if file.Styles == nil {
		return nil, errors.New(`the theme has no "text-styles"`)
	}
	entries := chroma.StyleEntries{chroma.Background: file.inChroma()}
	for kind, name := range map[chroma.TokenType]string{
		chroma.Keyword: "Keyword", chroma.OperatorWord: "Keyword", chroma.NameTag: "Keyword", chroma.KeywordType: "DataType",
		chroma.KeywordNamespace: "Import", chroma.KeywordConstant: "Constant", chroma.NameConstant: "Constant",
		chroma.NameBuiltin: "BuiltIn", chroma.NameFunction: "Function", chroma.NameVariable: "Variable",
		chroma.NameAttribute: "Attribute", chroma.NameDecorator: "Attribute", chroma.Operator: "Operator",
		chroma.LiteralString: "String", chroma.LiteralStringChar: "Char", chroma.LiteralStringEscape: "SpecialChar",
		chroma.LiteralStringDoc: "Documentation", chroma.LiteralNumber: "DecVal", chroma.LiteralNumberFloat: "Float",
		chroma.Comment: "Comment", chroma.CommentPreproc: "Preprocessor",
	} {
		if entry, ok := file.Styles[name]; ok {
			entries[kind] = entry.inChroma()
		}
	}
	style, err := chroma.NewStyle("theme", entries)
	if err != nil {
		return nil, fmt.Errorf("the theme is faulty: %w", err)
	}
	return withBaseColours(style)
}
