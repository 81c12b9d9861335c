package djot

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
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
	gapPiece      pieceKind = iota
	usualGapPiece           // a space, unless there is white space already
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
	hasLocator := len(trim(first.Suffix, skim.IsGap)) > 0
	if !hasLocator && len(citations) == 1 && s.rest == "" {
		return
	}
	s.gap(true)
	s.add(punctuationPiece, "[")
	if hasLocator = hasLocator || len(citations) == 1 || s.atEmptyLocator(citations[1]); hasLocator {
		s.leadingAffix(first.Suffix, false)
	}
	s.list(citations[1:], hasLocator)
}

// atEmptyLocator reports whether the content goes on as @a [; @b] does after its [.
func (s *citeSpelling) atEmptyLocator(next ast.Citation) bool {
	semicolons := func(text string) int {
		return strings.Count(text[:len(text)-len(strings.TrimLeft(text, "; \n"))], ";")
	}
	return semicolons(s.rest) > semicolons(outline(next.Prefix))
}

// list spells citations and the ] after them.
func (s *citeSpelling) list(citations []ast.Citation, afterOther bool) {
	for i, citation := range citations {
		if i > 0 || afterOther {
			s.add(punctuationPiece, ";")
			if !s.following {
				s.gap(true)
			}
		}
		s.leadingAffix(citation.Prefix, true)
		s.key(citation)
		s.suffix(citation.Suffix)
	}
	s.add(punctuationPiece, "]")
}

func (s *citeSpelling) leadingAffix(affix []ast.Inline, usualGapAfter bool) {
	if len(affix) > 0 && skim.IsGap(affix[0]) && s.atSpaces() {
		s.pieces = append(s.pieces, citationPiece{kind: separatorPiece})
	}
	s.gap(false)
	s.affix(leadingAffixPiece, affix, usualGapAfter)
}

func (s *citeSpelling) suffix(suffix []ast.Inline) {
	usual := false
	if words := trim(suffix, skim.IsGap); len(words) > 0 {
		word, ok := words[0].(*ast.Str)
		usual = skim.IsGap(suffix[0]) || ok && djotchar.CitationRuneSize(word.Text, 0) > 0
	}
	s.gap(usual)
	s.affix(affixPiece, suffix, false)
}

func (s *citeSpelling) affix(kind pieceKind, affix []ast.Inline, usualGapAfter bool) {
	words := trim(affix, skim.IsGap)
	if len(words) == 0 {
		return
	}
	s.expect(outline(words))
	s.pieces = append(s.pieces, citationPiece{kind: kind, inlines: words})
	keepsSpace := skim.IsGap(affix[len(affix)-1]) && s.atSpaces()
	if s.gap(usualGapAfter); keepsSpace {
		s.pieces = append(s.pieces, citationPiece{kind: separatorPiece})
	}
}

// atSpaces reports whether the content goes on with a gap within one line. At the
// end of an affix, the reader keeps that only next to attributes or a comment.
func (s *citeSpelling) atSpaces() bool {
	end := skipRun(s.rest, 0, ' ')
	return end > 0 && at(s.rest, end) != '\n'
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

func (s *citeSpelling) gap(usual bool) {
	if s.following {
		s.add(gapPiece, s.rest[:len(s.rest)-len(strings.TrimLeft(s.rest, " \n"))])
	} else if usual {
		s.add(usualGapPiece, " ")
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
