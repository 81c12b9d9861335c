package formatter

import "unicode"

// unspacedBreaks says for each line whether the break before it lies within Chinese
// or Japanese text. A browser may drop it there, but would show a space in its
// place. Markup, and punctuation that other scripts share, are looked past.
func (p *passage) unspacedBreaks() []bool {
	within := make([]bool, len(p.item.Lines))
	undecided, seen, lastIsUnspaced := 1, false, false
	for i, line := range p.item.Lines {
		for at, r := range line.Of(p.text) {
			unspaced := isUnspaced(r)
			if !unspaced && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				continue
			}
			if s, ok := p.solidAt(line.Start + at); ok && !s.isVerbatim() {
				continue
			}
			for ; undecided <= i; undecided++ {
				within[undecided] = unspaced && (lastIsUnspaced || !seen)
			}
			seen, lastIsUnspaced = true, unspaced
		}
	}
	for ; undecided < len(within); undecided++ {
		within[undecided] = lastIsUnspaced
	}
	return within
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) ||
		widthOf(string(r)) == 2 && unicode.In(r, unicode.P, unicode.L, unicode.N) && !unicode.Is(unicode.Hangul, r))
}
