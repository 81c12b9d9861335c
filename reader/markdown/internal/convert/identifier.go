package convert

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark-emoji/definition"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/inline"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// identifierMaker makes the identifiers of gfm_auto_identifiers.
type identifierMaker struct {
	blanks int // headings so far whose text leaves nothing
	// emojiNames maps an emoji to its name, and a proper prefix of one to "".
	emojiNames map[string]string
}

// base returns a heading's identifier before it is made unique: its text in
// lower case, with hyphens for spaces, names for emoji, and no punctuation.
func (m *identifierMaker) base(title []ast.Inline) string {
	id := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return '-'
		case r == '-' || syntax.IsAlphanumeric(r) || unicode.In(r, unicode.M, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.ReplaceAll(m.nameEmoji(titleText(title)), "İ", "i\u0307"))
	if id == "" {
		if m.blanks++; m.blanks > 1 {
			return "-" + strconv.Itoa(m.blanks-1)
		}
	}
	return id
}

// titleText is the plain text of title, with :name: as the author named it.
func titleText(title []ast.Inline) string {
	var text strings.Builder
	var visit func(*[]ast.Inline)
	visit = func(list *[]ast.Inline) {
		for _, item := range *list {
			switch item := item.(type) {
			case *ast.Str, *ast.Space, *ast.SoftBreak, *ast.LineBreak, *ast.Code, *ast.Math:
				text.WriteString(ast.PlainText(item))
			case *ast.Span:
				if name := item.Get(inline.EmojiKey); name != "" {
					text.WriteString(name)
				} else {
					visit(&item.Inlines)
				}
			default:
				ast.VisitChildren(item, visit, func(*[]ast.Block) {})
			}
		}
	}
	visit(&title)
	return text.String()
}

// nameEmoji replaces each emoji, the longest that fits, with its name.
func (m *identifierMaker) nameEmoji(text string) string {
	const firstEmoji = '‼' // every emoji has a character from here on
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= firstEmoji }) {
		return text
	}
	if m.emojiNames == nil {
		m.emojiNames = emojiNames()
	}
	var named strings.Builder
	for text != "" {
		piece, length := text[:1], 1
		for end := 1; end <= len(text); end++ {
			name, isPrefix := m.emojiNames[text[:end]]
			if !isPrefix {
				break
			}
			if name != "" {
				piece, length = name, end
			}
		}
		named.WriteString(piece)
		text = text[length:]
	}
	return named.String()
}

// emojiNames inverts the library's table. That offers no way to list its names,
// so they are read by reflection; a test fails if they move.
func emojiNames() map[string]string {
	table := definition.Github()
	names := map[string]string{}
	byName := reflect.ValueOf(table).Elem().FieldByName("m")
	if byName.Kind() != reflect.Map {
		return names
	}
	for _, name := range byName.MapKeys() {
		if emoji, _ := table.Get(name.String()); emoji.IsUnicode() {
			glyph := string(emoji.Unicode)
			names[glyph] = emoji.ShortNames[0]
			for end := 1; end < len(glyph); end++ {
				names[glyph[:end]] += ""
			}
		}
	}
	return names
}
