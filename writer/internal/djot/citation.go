package djot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// longestBracedKey is how far the reader looks for the end of @{key}.
const longestBracedKey = 498

// cite writes the citations. The content is what the reader makes of that text
// again, so it serves only to keep their spacing.
func (r *renderer) cite(cite *ast.Cite) {
	d := &r.draft
	if !canSpellKeys(cite, d.kind == inCell) {
		r.citeAsSpan(cite)
		return
	}
	spelling, exact := spellCite(cite)
	if !exact && !isEmpty(cite.Inlines) && !mentionsKey(cite) {
		r.warn(codeCitation, "a citation is written in place of its rendered text "+excerpt(cite))
	}
	if first := cite.Citations[0]; spelling.inText {
		if prefix := trim(first.Prefix, skim.IsGap); !isEmpty(prefix) {
			r.inlines(prefix)
			d.gap()
		}
	}
	outer, shielded := d.nesting, spelling.inText && d.beforeKey
	if d.hasCitation = true; shielded {
		d.markup("[")
	}
	for _, piece := range spelling.pieces {
		r.citationPiece(piece)
	}
	if d.nesting = outer; shielded {
		d.markup("]" + separator)
	}
}

func (r *renderer) citationPiece(piece citationPiece) {
	d := &r.draft
	switch piece.kind {
	case gapPiece:
		r.text(piece.text)
	case usualGapPiece:
		if !isSpace(d.last()) {
			d.gap()
		}
	case keyPiece:
		d.citationKey(piece.text)
	case affixPiece, leadingAffixPiece:
		d.inBrackets, d.inAffix, d.beforeKey = true, true, piece.kind == leadingAffixPiece
		r.inlines(piece.inlines)
	case groupPiece:
		if d.keyEnd > 0 && skip(d.text, d.keyEnd, isSpace) == len(d.text) {
			d.markup(separator) // or it would be the locator of that key
		}
		d.show("[")
	case separatorPiece:
		d.markup(separator)
	case punctuationPiece:
		if d.show(piece.text); piece.text == "]" {
			d.mark(citationEndMark)
		}
	}
}

// citationKey writes a key with its @ and any - before that.
func (d *draft) citationKey(key string) {
	if djotchar.HidesCitation(d.text, []byte(strings.TrimPrefix(key, "-")[1:])) || key[0] == '-' && d.last() == '-' {
		d.markup(separator)
	}
	d.show(key)
	d.keyEnd = len(d.text)
	d.marks = append(d.marks, mark{at: d.keyEnd, kind: keyEndMark, braced: d.last() == '}'})
	d.mustBrace = d.mustBrace || oneOf(d.last(), "_*")
}

// citeAsSpan keeps the text of a Cite that has no key that Djot can spell.
func (r *renderer) citeAsSpan(cite *ast.Cite) {
	r.warn(codeCitation, "a citation has no key or one that Djot does not allow; a span of class citation is written")
	var keys []string
	var text []ast.Inline
	for _, citation := range cite.Citations {
		keys = append(keys, citation.ID)
		if isEmpty(cite.Inlines) {
			text = appendSpaced(appendSpaced(appendSpaced(text, citation.Prefix...), &ast.Str{Text: citation.ID}), citation.Suffix...)
		}
	}
	attr := ast.Attr{Classes: []string{"citation"}}
	if len(keys) > 0 {
		attr.Set("cites", strings.Join(keys, " "))
	}
	r.plainSpan(append(text, cite.Inlines...), attr)
}

// mentionsKey reports whether the content is source text rather than rendered.
func mentionsKey(cite *ast.Cite) bool {
	text := outline(cite.Inlines)
	return strings.Contains(text, cite.Citations[0].ID) || slices.ContainsFunc(cite.Inlines, func(inline ast.Inline) bool {
		_, raw := inline.(*ast.RawInline)
		return raw
	})
}

func canSpellKeys(cite *ast.Cite, inCell bool) bool {
	for _, citation := range cite.Citations {
		if key := citation.ID; !isBareKey(key) && (!isBracedKey(key) || inCell && strings.ContainsAny(key, "|`")) {
			return false
		}
	}
	return len(cite.Citations) > 0
}

func isBareKey(key string) bool {
	return key == "*" || key != "" && djotchar.SkipCitationKey(key, 0, false) == len(key)
}

func isBracedKey(key string) bool {
	first, _ := utf8.DecodeRuneInString(key)
	if !djotchar.IsWordRune(first) || len(key) > longestBracedKey || at(key, skip(key, 0, djotchar.IsKeyByte)) == '=' {
		return false
	}
	depth := 0
	for _, c := range key {
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth < 0 || c <= ' ' || c == '\ufffd' {
			return false
		}
	}
	return depth == 0
}
