package filter

import (
	"errors"
	"regexp"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// ReplaceText returns a walk that calls handle for each match of pattern in
// running text, so across words. The slice holds the match and its groups. The
// cursor stands for the matched text, which stays unless it is replaced.
//
// The text is each unbroken run of Str, Space and SoftBreak, where both gaps
// read as a space. So a match cannot reach into or out of markup, ^ and $ also
// match next to markup, and code and math are left alone. Empty matches are
// passed over.
func ReplaceText(pattern *regexp.Regexp, handle func(c *InlineCursor, match []string) error) Walk {
	return Walk{Inlines: func(c *Cursor, list *[]ast.Inline) error {
		if pattern == nil || handle == nil {
			return errors.New("ReplaceText needs a pattern and a handler")
		}
		r := replacer{pattern: pattern, handle: handle, lister: &c.walker.inlines}
		r.list(list)
		c.walker.current, c.walker.node, c.walker.match, c.walker.skip = c, nil, nil, false
		return nil // an error of handle has ended the walk already
	}}
}

type replacer struct {
	pattern *regexp.Regexp
	handle  func(*InlineCursor, []string) error
	lister  *lister[ast.Inline]
}

func (r *replacer) list(list *[]ast.Inline) {
	nodes := *list
	var edited []ast.Inline
	kept := 0 // nodes[kept:] are not in edited yet
	for start := 0; start < len(nodes) && r.lister.err == nil; start++ {
		var buffer [512]byte
		text, end := buffer[:0], start
		for ; end < len(nodes); end++ {
			piece, ok := textOf(nodes[end])
			if !ok {
				break
			}
			text = append(text, piece...)
		}
		if result, changed := r.run(nodes[start:end], string(text)); changed {
			edited, kept = append(append(edited, nodes[kept:start]...), result...), end
		}
		start = end
	}
	if kept > 0 {
		*list = slices.Clip(append(edited, nodes[kept:]...))
	}
}

func textOf(inline ast.Inline) (text string, ok bool) {
	if word, ok := inline.(*ast.Str); ok {
		return word.Text, true
	}
	_, isSpace := inline.(*ast.Space)
	_, isSoftBreak := inline.(*ast.SoftBreak)
	return " ", isSpace || isSoftBreak
}

// run returns what becomes of a run of words and gaps, which spell text.
func (r *replacer) run(nodes []ast.Inline, text string) (result []ast.Inline, changed bool) {
	if text == "" {
		return nil, false
	}
	rest := cutter{nodes: nodes}
	for _, bounds := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
		if bounds[0] == bounds[1] || r.lister.err != nil {
			continue
		}
		match := make([]string, len(bounds)/2)
		for i := range match {
			if bounds[2*i] >= 0 {
				match[i] = text[bounds[2*i]:bounds[2*i+1]]
			}
		}
		result = rest.appendUpTo(result, bounds[0])
		first, start := rest.nodes[0], rest.used
		matched := rest.appendUpTo(nil, bounds[1])
		r.lister.match = &textMatch{first: first, start: start, last: rest.last, end: rest.lastEnd}
		e := r.lister.handle(nil, func(c *InlineCursor, _ ast.Inline) error {
			r.lister.node = first // which, unlike a piece of it, has a place in the source
			return r.handle(c, match)
		}, matched...)
		result, changed = e.appendTo(result, matched...), changed || e != nil
	}
	if !changed {
		return nil, false
	}
	return ast.MergeText(rest.appendUpTo(result, len(text))), true
}

// cutter hands out a run of words and gaps in pieces.
type cutter struct {
	nodes  []ast.Inline
	offset int // in the text of the run, of what comes next
	used   int // bytes of nodes[0]
	// The latest piece is of last, up to its byte lastEnd.
	last    ast.Inline
	lastEnd int
}

func (c *cutter) appendUpTo(list []ast.Inline, end int) []ast.Inline {
	for c.offset < end {
		whole, _ := textOf(c.nodes[0])
		piece := whole[c.used:min(len(whole), c.used+end-c.offset)]
		if len(piece) == len(whole) {
			list = append(list, c.nodes[0])
		} else {
			list = append(list, &ast.Str{Text: piece})
		}
		c.offset, c.last, c.lastEnd = c.offset+len(piece), c.nodes[0], c.used+len(piece)
		if c.used += len(piece); c.used == len(whole) {
			c.nodes, c.used = c.nodes[1:], 0
		}
	}
	return list
}
