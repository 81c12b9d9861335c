package formatter

import (
	"slices"
	"sort"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// passage is the text of a paragraph, heading or caption.
type passage struct {
	*printer
	item *record.Item
	// solids are the parts within which blanks and line breaks stay, in order.
	solids []solid
	// hang is how far the first line starts to the right of the later ones.
	hang int
}

type solid struct {
	record.Range
	kind record.Kind
}

func (s solid) isVerbatim() bool {
	return s.kind == record.Code || s.kind == record.Math || s.kind == record.Raw
}

func (f *printer) newPassage(item *record.Item) *passage {
	p := &passage{printer: f, item: item, hang: len(f.out.prefix) - len(f.out.indent)}
	p.addSolids(item.Children)
	return p
}

func (p *passage) addSolids(items []*record.Item) {
	for _, item := range items {
		switch item.Kind {
		case record.Code, record.Math, record.Raw, record.Attributes, record.NoteReference, record.HardBreak:
			p.solids = append(p.solids, solid{item.Range, item.Kind})
		case record.Link, record.Image:
			p.addSolids(item.Children)
			p.solids = append(p.solids, solid{item.Closer, item.Kind})
		default:
			p.addSolids(item.Children)
		}
	}
}

// solidAt returns the solid that holds the byte at offset.
func (p *passage) solidAt(offset int) (found solid, ok bool) {
	i := sort.Search(len(p.solids), func(i int) bool { return p.solids[i].End > offset })
	if i == len(p.solids) || p.solids[i].Start > offset {
		return solid{}, false
	}
	return p.solids[i], true
}

// trimmed returns a line without the blanks at its end, unless they are code, or
// make a caption's marker of a caret.
func (p *passage) trimmed(line record.Range) record.Range {
	text := trimEnd(line.Of(p.text))
	switch s, ok := p.solidAt(line.End); {
	case ok && s.isVerbatim():
	case text == "^":
		line.End = min(line.End, line.Start+len("^ "))
	default:
		line.End = line.Start + len(text)
	}
	return line
}

// keptIndent returns what puts line i as far to the right of the first as it was.
func (p *passage) keptIndent(i int) string {
	if extra := p.extraIndent(p.item, p.item.Lines[i]); extra != "" {
		return spaces(p.hang) + extra
	}
	return ""
}

// startsInSolid reports whether line i goes on with code or the like, or follows
// a hard break.
func (p *passage) startsInSolid(i int) bool {
	if i == 0 {
		return false
	}
	_, ok := p.solidAt(p.item.Lines[i-1].End)
	return ok
}

// paragraph leaves the shape of text that looks like blocks of another kind, such
// as a sublist without a blank line above it, for the author to mend.
func (f *printer) paragraph(item *record.Item) {
	p := f.newPassage(item)
	hasShape := slices.ContainsFunc(item.Lines, func(line record.Range) bool { return looksLikeBlock(line.Of(f.text)) })
	if f.opts.Wrap != WrapPreserve && !hasShape && p.wrap() {
		return
	}
	for i, line := range item.Lines {
		indent := ""
		if hasShape || p.startsInSolid(i) {
			indent = p.keptIndent(i)
		}
		f.out.line(indent+p.trimmed(line).Of(f.text), line.Start)
	}
}

func (f *printer) caption(item *record.Item) {
	if len(item.Lines) == 0 {
		f.out.line("^ ", item.Start)
		return
	}
	f.out.within("^ ", "  ", func() { f.paragraph(item) })
}

// heading gives no marker to a line that had none, as that would hide a mistake.
func (f *printer) heading(item *record.Item) {
	p := f.newPassage(item)
	marker, markers, lines := item.Marker.Of(f.text), item.Markers, item.Lines
	for len(markers)+len(lines) > 0 {
		switch {
		case len(markers) == 0 || len(lines) > 0 && lines[0].Start < markers[0].Start:
			f.out.line(p.trimmed(lines[0]).Of(f.text), lines[0].Start)
			lines = lines[1:]
		case len(lines) > 0 && lines[0].Start < lineEnd(f.text, markers[0].Start):
			f.out.line(marker+" "+p.trimmed(lines[0]).Of(f.text), lines[0].Start)
			markers, lines = markers[1:], lines[1:]
		default:
			f.out.line(marker, markers[0].Start)
			markers = markers[1:]
		}
	}
}

func firstWord(line string) string {
	if end := strings.IndexAny(line, blanks); end >= 0 {
		return line[:end]
	}
	return line
}

// looksLikeBlock reports whether a line of text starts as a list, a table, a
// fence or the like would, in Djot or in Markdown.
func looksLikeBlock(line string) bool {
	word := firstWord(line)
	switch word {
	case "-", "+", "*", ":", ">", "^", "1.", "1)", "(1)", "a.", "a)", "(a)":
		return true
	}
	return word[0] == '|' || strings.Trim(word, "#") == "" || strings.Trim(line, "-=*|: \t") == "" ||
		slices.ContainsFunc([]string{":::", "```", "~~~", "+++", "{{<"}, func(fence string) bool { return strings.HasPrefix(word, fence) }) ||
		looksForeign(word)
}

// mustNotStartLine reports whether a line that starts with word might be taken for
// a new block.
func mustNotStartLine(word string) bool {
	return djotchar.LooksLikeMarker(word) || word[0] == '[' && strings.HasSuffix(word, "]:") || looksLikeBlock(word)
}
