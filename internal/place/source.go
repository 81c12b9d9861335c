package place

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// LargestSource is the size of input beyond which it takes too much memory to know
// the place of each word, or to hold on to the nodes of a [Snapshot].
const LargestSource = 4 << 20

// Snapshot lists the nodes of a document before any filter has seen it, so that
// they can be told from their equals wherever they go. It leaves out words and gaps,
// which are most of a document.
type Snapshot []ast.Node

// Take returns the snapshot of doc.
func Take(doc *ast.Document) Snapshot {
	nodes := make(Snapshot, 0, 8*len(doc.Blocks))
	skim.Each(doc, func(node ast.Node) { nodes = append(nodes, node) })
	return nodes
}

// Source is a document as it was read, with the place of each node.
type Source struct {
	tree *Index
	// places is parallel to the entries of tree.
	places []record.Place
	// known has the entry for each node of the snapshot.
	known map[ast.Node]int32
	// citations is made on first use.
	citations map[string]record.Place
}

// NewSource returns the source for doc, which is a second reading of the document
// that first was taken of, if any. Of its records the first is that of the body, and
// says whether words have places.
func NewSource(doc *ast.Document, first Snapshot, records ...*record.Record) *Source {
	s := &Source{tree: newIndex(doc, len(records) == 0 || records[0].Words), known: make(map[ast.Node]int32, len(first))}
	if second := Take(doc); len(second) == len(first) {
		for i, node := range first {
			s.known[keyOf(node)] = s.tree.find(second[i])
		}
	}
	s.tree.takePrints()
	s.places = make([]record.Place, len(s.tree.entries))
	for _, r := range records {
		for node, at := range r.Places() {
			if i := s.tree.find(node); i > 0 {
				s.places[i] = at
			}
		}
	}
	return s
}

// place gives d the place of an entry, or of its nearest ancestor that has one.
func (s *Source) place(d *diag.Diagnostic, i int32) bool {
	at := s.placeOf(i)
	if at.File != nil {
		setPlace(d, at)
	}
	return at.File != nil
}

// unwrapped returns the entry within a wrapper, which has no place of its own.
func (s *Source) unwrapped(i int32) int32 {
	for i > 0 && s.places[i].File == nil && isWrapper(s.tree.entries[i].node) && s.tree.entries[i].end > i+1 {
		i++
	}
	return i
}

func (s *Source) placeOf(i int32) record.Place {
	for i = s.unwrapped(i); i > 0 && s.places[i].File == nil; {
		i = s.tree.entries[i].parent
	}
	return s.places[i]
}

func setPlace(d *diag.Diagnostic, at record.Place) {
	d.File, d.Start, d.End = at.File.Name, at.File.Position(at.Start), diag.Position{}
	if !at.Empty() {
		d.End = at.File.Position(at.End)
	}
}

func isWrapper(node ast.Node) (ok bool) {
	switch node := node.(type) {
	case *ast.Div:
		_, _, ok = node.AsWrapper()
	case *ast.Span:
		_, _, ok = node.AsWrapper()
	}
	return ok
}

// LocateCitation gives d the place at which key is first cited, if it is.
func (s *Source) LocateCitation(key string, d *diag.Diagnostic) {
	if s.citations == nil {
		s.citations = map[string]record.Place{}
		for i, e := range s.tree.entries {
			if cite, ok := e.node.(*ast.Cite); ok {
				s.addCitations(cite, s.placeOf(int32(i)))
			}
		}
	}
	if at := s.citations[key]; at.File != nil {
		setPlace(d, at)
	}
}

func (s *Source) addCitations(cite *ast.Cite, at record.Place) {
	if at.File == nil {
		return
	}
	add := func(key string, written record.Range) {
		if s.citations[key].File == nil {
			s.citations[key] = record.Place{File: at.File, Range: written}
		}
	}
	item := at.File.Root.At(at.Start)
	if item.Kind == record.CitationKey {
		item = item.Parent
	}
	for _, child := range item.Children {
		if child.Kind == record.CitationKey {
			add(child.Value, child.Range)
		}
	}
	for _, citation := range cite.Citations {
		add(citation.ID, at.Range)
	}
}
