package inline

import (
	"github.com/yuin/goldmark-emoji/definition"
	gold "github.com/yuin/goldmark/v2/ast"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// EmojiKey is the attribute that holds the name of an emoji.
const EmojiKey = "data-emoji"

// emoji reads :name:. The table of names is built when it is first needed.
func (r *Reader) emoji(at int) gold.Node {
	s := r.source.Content
	end := at + 1 + syntax.Word(s[at+1:], "_+-")
	name := s[at+1 : end]
	if name == "" || syntax.At(s, end) != ':' {
		return nil
	}
	emoji, known := definition.Github().Get(name)
	if !known || !emoji.IsUnicode() {
		return nil
	}
	return r.finished(at, end+1, &ast.Span{
		Attr:    ast.Attr{Classes: []string{"emoji"}, KeyValues: []ast.KeyValue{{Key: EmojiKey, Value: name}}},
		Inlines: []ast.Inline{&ast.Str{Text: string(emoji.Unicode)}},
	})
}
