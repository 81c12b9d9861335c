package inplace

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/columns"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// A Str is too large a unit to edit. It may hold escapes and comments, and in Chinese it
// may be a whole paragraph, whose line endings the reader has dropped.

// unmerge replaces each Str that tidy made of several with those that were written.
func unmerge(old []piece, within *record.Item) (pieces []piece) {
	if within != nil && within.Kind == record.ListItem && len(within.Children) > 0 {
		within = within.Children[0] // a term
	}
	end := 0 // of the piece before
	for _, p := range old {
		merged, isWord := p.node.(*ast.Str)
		if p.item != nil {
			end = p.item.End
		}
		if p.item != nil || !isWord || within == nil {
			pieces = append(pieces, p)
			continue
		}
		before, rest := len(pieces), merged.Text
		for _, item := range within.Children[firstFrom(within.Children, end):] {
			if word, ok := item.Node.(*ast.Str); ok {
				if rest, ok = strings.CutPrefix(rest, word.Text); !ok {
					break
				}
				pieces = append(pieces, piece{node: word, item: item})
			}
			if rest == "" {
				break
			}
		}
		if rest != "" {
			pieces = append(pieces[:before], p)
		}
	}
	return pieces
}

// splitWords cuts each Str into runs of letters, runs of punctuation and single characters.
func (s *source) splitWords(list []piece) []piece {
	pieces := make([]piece, 0, len(list))
	for _, p := range list {
		word, ok := p.outer().(*ast.Str)
		if !ok || runLength(word.Text) == len(word.Text) {
			pieces = append(pieces, p)
			continue
		}
		var written []record.Range
		if p.item != nil {
			for _, at := range s.Characters(p.item.Range, word.Text) {
				written = append(written, at)
			}
		}
		for rest := word.Text; rest != ""; {
			run := &ast.Str{Text: rest[:runLength(rest)]}
			var item *record.Item
			if count := utf8.RuneCountInString(run.Text); p.item != nil {
				item = &record.Item{Kind: record.Word, Range: record.Range{Start: written[0].Start, End: written[count-1].End}, Parent: p.item.Parent}
				written = written[count:]
			}
			pieces, rest = append(pieces, piece{node: run, item: item}), rest[len(run.Text):]
		}
	}
	return pieces
}

// runLength returns the size of the letters and digits, or the ASCII punctuation, or else
// the one character, that text starts with. Wide characters stand alone.
func runLength(text string) int {
	for _, inRun := range [...]func(rune) bool{isNarrowLetter, isPunctuation} {
		if rest := strings.TrimLeftFunc(text, inRun); len(rest) < len(text) {
			return len(text) - len(rest)
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

func isNarrowLetter(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)) && !columns.IsWide(r)
}

func isPunctuation(r rune) bool { return r < utf8.RuneSelf && !isNarrowLetter(r) }

// patchJoins deletes each line ending that the reader dropped between wide characters, if
// it would now be read as a space or leave a line empty.
func (e *editor) patchJoins(s siblings, kept []pair) {
	var now []ast.Inline
	lineStart := 0 // in now
	for from, to := range between(kept, pair{len(s.old), len(s.now)}) {
		for i := max(from.old, 1); i <= to.old && i < len(s.old); i++ {
			join := joinBetween(s.old[i-1], s.old[i])
			if join == nil {
				continue
			}
			if now == nil {
				now = inlinesOf(s.now)
			}
			next := to.now // new text takes the place of the first old piece
			if i == from.old && i < to.old {
				next = from.now
			}
			if columns.MeetWide(now[lineStart:next], now[next:], false) {
				lineStart = next
			} else {
				e.replace(e.extent(join), "")
			}
		}
	}
}

// joinBetween returns the line ending between two old pieces that is in no node, or nil.
func joinBetween(before, after piece) *record.Item {
	if before.item == nil || after.item == nil || skim.IsGap(before.node) || skim.IsGap(after.node) || isLineBreak(before.node) || isLineBreak(after.node) {
		return nil
	}
	siblings := after.item.Parent.Children
	for i := firstFrom(siblings, before.item.End); i < len(siblings) && siblings[i].End <= after.item.Start; i++ {
		if siblings[i].Kind == record.SoftBreak {
			return siblings[i]
		}
	}
	return nil
}
