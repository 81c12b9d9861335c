package djot

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// citeSpelling is a Cite as the pieces to write. One routine spells it in two
// ways: following the content, if that is the source of the citations, and else
// with the usual spacing.
type citeSpelling struct {
	pieces []citationPiece
	inText bool // it starts with a key rather than a bracket

	following bool
	rest      string // of the content's outline
	differs   bool
}

type citationPiece struct {
	kind    pieceKind
	text    string
	inlines []ast.Inline
}

type pieceKind uint8

const (
	gapPiece pieceKind = iota
	keyPiece
	affixPiece
	leadingAffixPiece // one with no key before it in its part of the brackets
	groupPiece        // the [ of a group
	punctuationPiece
	separatorPiece
)

// spellCite reports as exact a spelling that reads back to the same content.
func spellCite(cite *ast.Cite) (spelling citeSpelling, exact bool) {
	spelling = citeSpelling{following: true, rest: outline(cite.Inlines)}
	if spelling.spell(cite.Citations); !spelling.differs && spelling.rest == "" {
		return spelling, true
	}
	spelling = citeSpelling{pieces: spelling.pieces[:0]}
	spelling.spell(cite.Citations)
	return spelling, false
}

// outline returns the words and gaps of inlines, with a NUL for each other node.
func outline(inlines []ast.Inline) string {
	var text strings.Builder
	for _, inline := range inlines {
		switch inline := inline.(type) {
		case *ast.Str:
			text.WriteString(inline.Text)
		case *ast.Space:
			text.WriteByte(' ')
		case *ast.SoftBreak:
			text.WriteByte('\n')
		case *ast.Cite:
			text.WriteString(outline(inline.Inlines))
		default:
			text.WriteByte(0)
		}
	}
	return text.String()
}

func (s *citeSpelling) spell(citations []ast.Citation) {
	first := citations[0]
	s.inText = first.Mode == ast.AuthorInText || first.Mode == ast.SuppressAuthor && strings.HasPrefix(s.rest, "-")
	if !s.inText {
		s.add(groupPiece, "[")
		s.list(citations, false)
		return
	}
	s.key(first)
	hasLocator := len(trim(first.Suffix, isGap)) > 0
	if !hasLocator && len(citations) == 1 && s.rest == "" {
		return
	}
	s.gap(" ")
	s.add(punctuationPiece, "[")
	if hasLocator = hasLocator || len(citations) == 1 || strings.HasPrefix(strings.TrimLeft(s.rest, " \n"), ";"); hasLocator {
		s.leadingAffix(first.Suffix, "")
	}
	s.list(citations[1:], hasLocator)
}

// list spells citations and the ] after them.
func (s *citeSpelling) list(citations []ast.Citation, afterOther bool) {
	for i, citation := range citations {
		if i > 0 || afterOther {
			s.add(punctuationPiece, ";")
			if !s.following {
				s.gap(" ")
			}
		}
		s.leadingAffix(citation.Prefix, " ")
		s.key(citation)
		s.suffix(citation.Suffix)
	}
	s.add(punctuationPiece, "]")
}

func (s *citeSpelling) leadingAffix(affix []ast.Inline, usualGapAfter string) {
	if s.following && len(affix) > 0 && isGap(affix[0]) {
		s.pieces = append(s.pieces, citationPiece{kind: separatorPiece})
	}
	s.gap("")
	s.affix(leadingAffixPiece, affix, usualGapAfter)
}

func (s *citeSpelling) suffix(suffix []ast.Inline) {
	usual := ""
	if words := trim(suffix, isGap); len(words) > 0 {
		if word, ok := words[0].(*ast.Str); isGap(suffix[0]) || ok && keyRuneSize(word.Text, 0) > 0 {
			usual = " "
		}
	}
	s.gap(usual)
	s.affix(affixPiece, suffix, "")
}

func (s *citeSpelling) affix(kind pieceKind, affix []ast.Inline, usualGapAfter string) {
	if words := trim(affix, isGap); len(words) > 0 {
		s.expect(outline(words))
		s.pieces = append(s.pieces, citationPiece{kind: kind, inlines: words})
		s.gap(usualGapAfter)
	}
	if s.following && len(affix) > 0 && isGap(affix[len(affix)-1]) {
		s.pieces = append(s.pieces, citationPiece{kind: separatorPiece})
	}
}

func (s *citeSpelling) key(citation ast.Citation) {
	sigil := "@"
	if citation.Mode == ast.SuppressAuthor {
		sigil = "-@"
	}
	if key := citation.ID; !isBareKey(key) || strings.HasPrefix(s.rest, sigil+"{") && isBracedKey(key) {
		s.add(keyPiece, sigil+"{"+key+"}")
	} else {
		s.add(keyPiece, sigil+key)
	}
}

func (s *citeSpelling) gap(usual string) {
	if s.following {
		usual = s.rest[:len(s.rest)-len(strings.TrimLeft(s.rest, " \n"))]
	}
	if usual != "" {
		s.add(gapPiece, usual)
	}
}

func (s *citeSpelling) add(kind pieceKind, text string) {
	s.expect(text)
	s.pieces = append(s.pieces, citationPiece{kind: kind, text: text})
}

func (s *citeSpelling) expect(text string) {
	rest, found := strings.CutPrefix(s.rest, text)
	s.rest, s.differs = rest, s.differs || !found
}
