package markup

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// Citations is the extension for pandoc's citations, in every language.
const Citations = "citations"

// longestBracedKey bounds the search for the end of @{key}.
const longestBracedKey = 500

// BareKeyEnd returns the end of the key that starts at text[i]. Within emphasis
// it leaves a last _ to close that, so that _thanks, @someone_ reads as it would
// without citations.
func BareKeyEnd(text string, i int, inEmphasis bool) int {
	end := djotchar.SkipCitationKey(text, i, false)
	if trimmed := strings.TrimRight(text[i:end], "_"); len(trimmed) < end-i && (inEmphasis || strings.HasPrefix(text[end:], "}")) {
		return i + len(strings.TrimRight(trimmed, djotchar.CitationPunctuation))
	}
	return end
}

// BracedKeyEnd returns the end of the {key} that starts at text[open], or 0.
func BracedKeyEnd(text string, open int) int {
	text = text[:min(len(text), open+longestBracedKey)]
	depth := 0
	for i := open; i < len(text) && strings.IndexByte(" \t\n", text[i]) < 0; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// FoundCitation records that the document has citations to number.
func (j *Job) FoundCitation() { j.hasCites = true }
