package inplace

import (
	"cmp"
	"sort"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// checkbox is the kind of item for the box of a task, which the record has none for.
const checkbox = record.Comment + 1

// source is the file before the filter: its tree, and where each node is written.
type source struct {
	*record.File
	doc *ast.Document
	// nodes are those of the body before it was tidied, if words have places.
	nodes place.Snapshot
	items map[ast.Node]*record.Item
	// attached has the attributes and the caption of an item, in order.
	attached map[*record.Item][]*record.Item
	// asides are the comments and definitions, which are in no node, in order.
	asides []*record.Item
	// noteLabels has the labels of footnotes that are defined or referred to.
	noteLabels map[string]bool
}

// read reads the file with a record, which has the place of each word if words is set.
func (j *job) read(words bool) (*source, error) {
	opts := j.options
	opts.Record = &record.Record{Words: words}
	doc, _, err := reader.Parse(j.ctx, opts, j.input)
	if err != nil {
		return nil, err
	}
	s := &source{File: opts.Record.Files[0], doc: doc, noteLabels: map[string]bool{}}
	if words {
		s.nodes = bodyNodes(doc)
	}
	size := len(s.Text) / 48 // about as many nodes as dense markup has
	s.items, s.attached = make(map[ast.Node]*record.Item, size), make(map[*record.Item][]*record.Item, size/2)
	var finding sync.WaitGroup
	finding.Go(s.findItemsWithoutNodes)
	for node, at := range opts.Record.Places() {
		if at.Item == nil { // a footnote
			at.Item = s.Root.At(at.Start)
		}
		s.addItem(node, at.Item)
	}
	tidy(doc)
	finding.Wait()
	return s, nil
}

// findItemsWithoutNodes fills in attached, asides and noteLabels.
func (s *source) findItemsWithoutNodes() {
	for item := range s.Root.All() {
		if item.Kind == record.Footnote || item.Kind == record.NoteReference {
			s.noteLabels[item.Value] = true
		}
		switch item.Kind {
		case record.Attributes, record.BlockAttributes, record.Caption:
			if item.Target != nil {
				s.attached[item.Target] = append(s.attached[item.Target], item)
			} else if span := item.Parent.At(item.Start - 1); span.Kind == record.Span && span.Closer.End == item.Start {
				s.attached[span] = append(s.attached[span], item) // as in [text]{}
			}
		case record.Comment, record.Footnote, record.Reference:
			s.asides = append(s.asides, item)
		}
	}
}

// addItem also gives items to the nodes within node that the record leaves out.
func (s *source) addItem(node ast.Node, item *record.Item) {
	s.items[node] = item
	switch node := node.(type) {
	case *ast.Para: // a list table makes its caption a Plain
		if item.Parent.Kind == record.Div {
			s.items[(*ast.Plain)(node)] = item
		}
	case *ast.BulletList:
		for i, child := range item.Children {
			if child.Kind == record.ListItem && !child.Name.Empty() && i < len(node.Items) {
				text := childLists(node.Items[i][0])[0]
				gap := record.Range{Start: child.Name.End, End: skipBlanks(s.Text, child.Name.End)}
				s.items[text[0].node] = &record.Item{Kind: checkbox, Range: child.Name, Parent: child}
				s.items[text[1].node] = &record.Item{Kind: record.Space, Range: gap, Parent: child}
			}
		}
	}
}

// extent returns an item with its attributes and caption, and a line break with the
// margin after it.
func (s *source) extent(item *record.Item) record.Range {
	at := item.Range
	for _, other := range s.attached[item] {
		at.Start, at.End = min(at.Start, other.Start), max(at.End, other.End)
	}
	if item.Kind == record.SoftBreak || item.Kind == record.HardBreak {
		lines := enclosing(item, func(it *record.Item) bool { return it.Kind.IsBlock() }).Lines
		if next := sort.Search(len(lines), func(i int) bool { return lines[i].Start >= at.End }); next < len(lines) {
			at.End = lines[next].Start
		}
	}
	return at
}

// firstFrom returns the index of the first item that starts at offset or later.
func firstFrom(items []*record.Item, offset int) int {
	return sort.Search(len(items), func(i int) bool { return items[i].Start >= offset })
}

// enclosing returns the nearest of item and its ancestors that is wanted, or nil.
func enclosing(item *record.Item, wanted func(*record.Item) bool) *record.Item {
	for item != nil && !wanted(item) {
		item = item.Parent
	}
	return item
}

func skipBlanks(text string, offset int) int {
	return len(text) - len(strings.TrimLeft(text[offset:], " \t"))
}

// lineBefore returns the text from the start of its line up to offset.
func (s *source) lineBefore(offset int) string {
	return s.Text[strings.LastIndexByte(s.Text[:offset], '\n')+1 : offset]
}

// margin returns what starts a new line within item.
func (s *source) margin(item *record.Item) string {
	for ; item != nil; item = item.Parent {
		switch item.Kind {
		case record.Quote:
			return djotchar.MarginBefore(s.Text, item.Start) + "> "
		case record.ListItem:
			return djotchar.MarginBefore(s.Text, item.Marker.End) + " "
		case record.Footnote, record.Caption:
			return djotchar.MarginBefore(s.Text, item.Start) + "  "
		case record.CodeBlock:
			return djotchar.MarginBefore(s.Text, item.Start)
		}
	}
	return ""
}

// marginAt returns what starts a line below a block that starts at offset.
func (s *source) marginAt(offset int, within *record.Item) string {
	if prefix := s.lineBefore(offset); isMargin(prefix) {
		return prefix
	}
	return s.margin(within)
}

func isMargin(text string) bool { return strings.Trim(text, " \t>") == "" }

// indent puts margin before each line of text but the first.
func indent(text, margin string) string {
	if margin == "" {
		return text
	}
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] == "" && i < len(lines)-1 {
			lines[i] = strings.TrimRight(margin, " \t")
		} else {
			lines[i] = margin + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// outdent takes the margin off the later lines of the text of item.
func (s *source) outdent(text string, item *record.Item) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	width, quotes := len(s.lineBefore(item.Start)), strings.Count(s.margin(item.Parent), ">")
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		line, cut := lines[i], 0
		for left := quotes; cut < min(width, len(line)) && (line[cut] == ' ' || line[cut] == '\t' || line[cut] == '>' && left > 0); cut++ {
			if line[cut] == '>' {
				left--
			}
		}
		lines[i] = line[cut:]
	}
	return strings.Join(lines, "\n")
}

// save returns the file with edits made, in its encoding and with its line ending.
func (s *source) save(edits []record.Edit) string {
	if s.Saved != s.Text {
		first := strings.IndexByte(s.Text, '\n')
		ending := cmp.Or(s.Saved[s.SavedOffset(max(first, 0)):s.SavedOffset(first+1)], charset.Encode("\n", s.Saved))
		for i, edit := range edits {
			lines := strings.Split(edit.Text, "\n")
			for j, line := range lines {
				lines[j] = charset.Encode(line, s.Saved)
			}
			edits[i] = record.Edit{Range: record.Range{Start: s.SavedOffset(edit.Start), End: s.SavedOffset(edit.End)}, Text: strings.Join(lines, ending)}
		}
	}
	return record.Apply(s.Saved, record.Range{End: len(s.Saved)}, edits)
}
