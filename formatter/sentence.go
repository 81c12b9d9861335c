package formatter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// abbreviations are those that a capital or a number often follows.
const abbreviations = " mr mrs ms dr prof st jr sr vs cf al fig figs eq eqs sec ch chap vol vols pp ed eds approx ca " +
	"jan feb apr aug sept oct nov dec mme mlle bzw vgl nr "

// endsSentence reports whether a sentence ends between two words. When in doubt
// it does not, which leaves two on a line.
func (p *passage) endsSentence(last, next record.Range) bool {
	for item := p.item.At(last.End); item != p.item; item = item.Parent {
		if item.Kind == record.Citation {
			return false
		}
	}
	// Pass over what may follow the stop: notes, attributes and closing marks.
	for last.End > last.Start {
		if s, ok := p.solidAt(last.End - 1); ok && !s.isVerbatim() {
			last.End = max(s.Start, last.Start)
		} else if r, size := utf8.DecodeLastRuneInString(last.Of(p.text)); strings.ContainsRune(`"')]}_*=+’”»」』`, r) {
			last.End -= size
		} else {
			break
		}
	}
	opening := strings.TrimLeft(next.Of(p.text), `"'([{_*=+‘“«`)
	first, _ := utf8.DecodeRuneInString(opening)
	stop, _ := utf8.DecodeLastRuneInString(last.Of(p.text))
	if !unicode.Is(unicode.Sentence_Terminal, stop) || unicode.IsLower(first) || first == '@' && next.Of(p.text)[0] == '[' {
		return false
	}
	return stop != '.' || !isAbbreviation(strings.TrimSuffix(last.Of(p.text), "."), first)
}

// isAbbreviation is given a word without its period, and what starts the next.
func isAbbreviation(word string, next rune) bool {
	before := strings.TrimRightFunc(word, unicode.IsLetter)
	name := strings.ToLower(word[len(before):])
	if previous, _ := utf8.DecodeLastRuneInString(before); utf8.RuneCountInString(name) == 1 {
		return !strings.ContainsRune("'’", previous) && !unicode.IsDigit(previous) // J. and e.g., but not don't. or 3D.
	}
	return name != "" && strings.Contains(abbreviations, " "+name+" ") || name == "no" && unicode.IsDigit(next)
}
