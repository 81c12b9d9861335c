package inline

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// As in Djot, a key is a node as soon as it is seen, and brackets become a
// citation when they close, if each part between their semicolons has a key.
// Brackets around ones that did not fit are not tried, which keeps this linear.

// citations is what the search for them remembers of one text.
type citations struct {
	lastKey *citeNode
	// floor is the offset after the last [ that held a key but was no citation.
	floor int
}

// citeNode is @key, [@key …] or @key […].
type citeNode struct {
	base
	// key is empty for brackets alone, and keyEnd is where it ends otherwise.
	key    string
	keyEnd int
	// bracket is the offset of any [, and the children are what it holds.
	bracket int
	end     int
}

func newCiteNode(start, end int) *citeNode {
	n := &citeNode{end: end}
	n.Init(n)
	n.SetPos(start)
	return n
}

func (n *citeNode) hasBrackets() bool { return n.end > n.keyEnd }

// keyAt reads the key after the @ at an offset. It is empty if there is none.
func (r *Reader) keyAt(at int) (key string, end int) {
	s, start := r.source.Content, at+1
	switch next := syntax.At(s, start); {
	case djotchar.HidesCitation(s[:at], s[start:]):
		return "", 0
	case next == '*' && !r.follows('*') && djotchar.CitationRuneSize(s, start+1) == 0:
		return "*", start + 1
	case next == '{':
		if end = markup.BracedKeyEnd(s, start); end == 0 {
			return "", 0
		}
		return s[start+1 : end-1], end
	}
	end = markup.BareKeyEnd(s, start, r.follows('_'))
	return s[start:end], end
}

// follows reports whether the last delimiter is a mark that may open emphasis.
func (r *Reader) follows(mark byte) bool {
	last := r.context.LastDelimiter()
	return last != nil && last.Char == mark && last.CanOpen
}

func (r *Reader) citationKey(at int) gold.Node {
	key, end := r.keyAt(at)
	if key == "" {
		return nil
	}
	s := r.source.Content
	if syntax.At(s, at-1) == '-' && syntax.At(s, at-2) != '\\' && !djotchar.HidesCitation(s[:at-1], s[at+1:]) && r.takeBack(at-1) {
		at--
	}
	r.advanceTo(end)
	n := newCiteNode(at, end)
	n.key, n.keyEnd = key, end
	r.citations.lastKey = n
	return n
}

// keyBefore returns the key that only white space parts from an offset, or nil.
func (r *Reader) keyBefore(at int) *citeNode {
	if last := r.citations.lastKey; last != nil && len(strings.TrimRight(r.source.Content[:at], syntax.Whitespace)) == last.keyEnd {
		return last
	}
	return nil
}

// startsCitationGroup reports whether what starts at an offset is rather a
// citation than the label of a link.
func (r *Reader) startsCitationGroup(at int) bool {
	rest := r.source.Content[at:]
	if !r.job.On.Has(syntax.Citations) || !strings.HasPrefix(rest, "[@") && !strings.HasPrefix(rest, "[-@") {
		return false
	}
	label, _ := syntax.ScanLabel(rest)
	_, defined := r.job.References.Find(r.source.Place(at).File, syntax.LabelKey(label))
	return !defined
}

// closeCitation reads the ] at an offset, which ends no link or span.
func (r *Reader) closeCitation(o *opener, at int) gold.Node {
	s, c := r.source.Content, &r.citations
	if r.job.MayBePandocs() {
		r.warnOfPandocsBrackets(o, at)
	}
	located := o.key != nil && !o.image && s[o.bracket()+1] != '^'
	if c.lastKey == nil || !located && c.lastKey.Pos() < o.Pos() || o.Pos() < c.floor {
		return nil
	}
	parser.ProcessDelimiters(o.delimiter, r.context)
	if !r.holdsCitations(o, located) {
		c.floor = o.Pos() + 1
		return nil
	}
	r.advanceTo(at + 1)
	n := newCiteNode(o.bracket(), at+1)
	n.bracket = o.bracket()
	for o.NextSibling() != nil {
		n.AppendChild(o.NextSibling())
	}
	parent := o.Parent()
	parent.RemoveChild(o)
	switch {
	case o.image:
		parent.AppendChild(newText(o.Pos(), o.bracket()))
	case located:
		n.key, n.keyEnd = o.key.key, o.key.keyEnd
		n.SetPos(o.key.Pos())
		for o.key.NextSibling() != nil {
			parent.RemoveChild(o.key.NextSibling())
		}
		parent.RemoveChild(o.key)
	}
	return n
}

// holdsCitations reports whether each part of what follows o has a key. After a
// key the first part needs none.
func (r *Reader) holdsCitations(o *opener, located bool) bool {
	hasKey := located
	for n := o.NextSibling(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *citeNode:
			hasKey = hasKey || n.key != ""
		case *gold.Text:
			for index := n.Value.Index(); ; hasKey = false {
				if index.Start = r.semicolon(index.Start, index.Stop) + 1; index.Start > index.Stop {
					break
				}
				if !hasKey {
					return false
				}
			}
		}
	}
	return hasKey
}

// semicolon returns the offset of the first one in a part of the text that is
// neither escaped nor the end of an entity, or else end.
func (r *Reader) semicolon(start, end int) int {
	s := r.source.Content
	for i := start; i < end; i++ {
		if syntax.IsEscape(s, i) {
			i++
		} else if s[i] == ';' {
			if entity := s[i+1-finalEntity(s[start:i+1]) : i+1]; syntax.Unescape(entity) == entity {
				return i
			}
		}
	}
	return end
}
