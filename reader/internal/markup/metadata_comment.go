package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// warnOfCutValue warns of "title: Issue #42" and "- #news", where YAML takes the end
// of a value without quotes for a comment. One that is set off by a wider gap is meant.
func (r *metadataReader) warnOfCutValue(node *yaml.Node, key string) {
	comment := node.LineComment
	if node.Value == "" {
		// The library gives the comment after an empty value to another node.
		if rest := r.file.Text[r.file.placeOf(node.Line, node.Column).Offset:]; strings.HasPrefix(rest, " #") {
			comment, _, _ = strings.Cut(rest[1:], "\n")
		}
	}
	if comment = strings.TrimSpace(comment); comment == "" || !continuesValue(key, node.Value, comment[1:]) {
		return
	}
	if line := r.file.placeOf(node.Line, 1).ToLineEnd(); !strings.HasSuffix(r.file.Text[line.Offset:line.End], "  "+comment) {
		r.Advise(line, CodeFrontMatter, key, comment+" is read as a comment, and left out", "put the value in quotes")
	}
}

// continuesValue reports whether what follows a # is more likely a number, a hashtag
// or a colour than a remark.
func continuesValue(key, value, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	last, _ := utf8.DecodeLastRuneInString(value)
	switch lower := strings.ToLower(key); {
	case strings.HasPrefix(rest, "TODO"), strings.HasPrefix(rest, "FIXME"):
		return false
	case strings.Contains(lower, "color"), strings.Contains(lower, "colour"):
		return value == "" && len(rest) >= len("fff") && strings.Trim(rest, "0123456789abcdefABCDEF") == ""
	case key == "date", key == "slug", key == "id", key == "locale", strings.Contains(key, "lang"):
		return false // these hold codes, not words
	case metavalue.HoldsText(key):
		return unicode.IsLetter(next) || unicode.IsDigit(next)
	}
	return unicode.IsDigit(next) && unicode.IsLetter(last) && keyword(key, value) == nil
}
