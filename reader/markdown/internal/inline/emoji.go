package inline

import (
	"unicode/utf8"

	"github.com/yuin/goldmark-emoji/definition"
	gold "github.com/yuin/goldmark/v2/ast"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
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
	if r.job.MayBePandocs() && r.isWithinWord(at, end+1) {
		return nil
	}
	emoji, known := definition.Github().Get(name)
	if !known || !emoji.IsUnicode() {
		return nil
	}
	r.emojiEnd = end + 1
	return r.finished(at, end+1, &ast.Span{
		Attr:    ast.Attr{Classes: []string{"emoji"}, KeyValues: []ast.KeyValue{{Key: EmojiKey, Value: name}}},
		Inlines: []ast.Inline{&ast.Str{Text: string(emoji.Unicode)}},
	})
}

// isWithinWord reports whether the :name: from start to end is part of something
// longer, such as 1:100:1000 or std::x::y.
func (r *Reader) isWithinWord(start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(r.source.Content[:start])
	after, _ := utf8.DecodeRuneInString(r.source.Content[end:])
	return djotchar.IsInSpacedWord(before) || djotchar.IsInSpacedWord(after) || before == ':' && start != r.emojiEnd
}
