package formatter

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// word is text without a place at which to break it.
type word struct {
	record.Range
	// startsLine says that the break before it stays, with this indent.
	startsLine bool
	indent     string
}

// wrap writes the passage with new line breaks. They depend on its words alone,
// so wrapping again changes nothing. It writes nothing, and returns false, if
// the new first line would start another kind of block.
func (p *passage) wrap() bool {
	words := p.words()
	lines := [][]word{}
	start, width := 0, widthOf(p.out.prefix)-1
	for i := 0; i < len(words); {
		end, needed := i+1, 1+widthOf(words[i].Of(p.text))
		for ; end < len(words) && !words[end].startsLine && mustNotStartLine(words[end].Of(p.text)); end++ {
			needed += 1 + widthOf(words[end].Of(p.text))
		}
		if i > 0 && (words[i].startsLine || p.breaksBefore(words, i, width+needed)) {
			lines, start, width = append(lines, words[start:i]), i, len(p.out.indent)+len(words[i].indent)-1
		}
		i, width = end, width+needed
	}
	lines = append(lines, words[start:])
	if !p.staysText(p.join(lines[0])) {
		return false
	}
	for _, line := range lines {
		p.out.line(p.join(line), line[len(line)-1].Start)
	}
	return true
}

func (p *passage) breaksBefore(words []word, i, width int) bool {
	if p.opts.Wrap == WrapSentence {
		return p.endsSentence(words[i-1].Range, words[i].Range)
	}
	return p.opts.Wrap == WrapAuto && width > p.opts.Columns
}

func (p *passage) join(words []word) string {
	var line strings.Builder
	line.WriteString(words[0].indent)
	for i, w := range words {
		if i > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(w.Of(p.text))
	}
	return line.String()
}

func (p *passage) words() (words []word) {
	standsAlone, unspaced := false, p.unspacedBreaks()
	for i, line := range p.item.Lines {
		line = p.trimmed(line)
		next := word{Range: record.Range{Start: line.Start}, startsLine: standsAlone || unspaced[i]}
		standsAlone = p.standsAlone(line)
		if p.startsInSolid(i) {
			next.startsLine, next.indent = true, p.keptIndent(i)
		}
		next.startsLine = next.startsLine || standsAlone
		for at := line.Start; at < line.End; {
			gapEnd := line.End - len(strings.TrimLeft(p.text[at:line.End], blanks))
			if gapEnd > at && p.isGap(next.Start, at) {
				next.End = at
				words, next = append(words, next), word{Range: record.Range{Start: gapEnd}}
			}
			at = max(gapEnd, at+1)
		}
		next.End = line.End
		words = append(words, next)
	}
	return words
}

// isGap reports whether a line may be broken at the blank at offset. After a
// backslash, that would be a hard break.
func (p *passage) isGap(wordStart, offset int) bool {
	_, isSolid := p.solidAt(offset)
	return !isSolid && !endsInBackslash(p.text[wordStart:offset])
}

// standsAlone reports whether line is just a comment, a displayed formula or a
// hard break.
func (p *passage) standsAlone(line record.Range) bool {
	text := line.Of(p.text)
	s, ok := p.solidAt(line.Start)
	return ok && s.End >= line.End && (strings.HasPrefix(text, "{%") || strings.HasPrefix(text, "$$") || s.kind == record.HardBreak)
}

// staysText asks the parser whether a paragraph is still one with a new first line.
func (p *passage) staysText(line string) bool {
	if p.item.Kind == record.Caption || !strings.Contains("[{-*", line[:1]) {
		return true
	}
	if p.opensAttributes(line) || p.opensAttributes(p.item.Lines[0].Of(p.text)) {
		return false
	}
	leaf := p.firstLeaf(p.out.prefix + line)
	return leaf != nil && leaf.Kind == record.Paragraph && leaf.End-leaf.Start == len(line)
}
