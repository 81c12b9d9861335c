package inplace

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// editor looks for the edits that make the source read as the filtered tree. Each
// attempt leaves behind what the next must do differently.
type editor struct {
	*job
	*source
	// origins gives the old node that a filtered one came from. It is nil if the trees
	// have the same text, and are paired by position.
	origins map[ast.Node]piece
	// survivors has the new node for each item that is an origin.
	survivors map[*record.Item]ast.Node
	// paired has the items that any attempt has found a new node for.
	paired map[*record.Item]bool

	methods map[ast.Node]method
	// needsID has the headings whose identifier the reader would not generate.
	needsID map[ast.Node]bool
	// disputed has the definitions whose uses the filter changed in different ways.
	disputed map[*record.Item]bool
	// unused has the footnotes whose uses the filter removed.
	unused map[*record.Item]bool
	// culprit is the first node that did not read back right in the latest attempt.
	culprit ast.Node
	// parents and previous give the neighbours of a filtered node, without wrappers.
	parents, previous map[ast.Node]ast.Node

	// placed has an offset near which each new node was put.
	placed map[ast.Node]int

	tightLists map[*record.Item]bool

	plan
}

// method is how a node of the filtered tree gets its text.
type method uint8

const (
	byEditing    method = iota // the source of the node that it came from
	byWriting                  // the writer, but for the nodes within it that have a source
	byWritingAll               // the writer, but for its footnotes
)

// plan is one attempt.
type plan struct {
	edits []record.Edit
	// stale says that the plan has found a reason to be made again.
	stale       bool
	definitions map[*record.Item]*definition
	// balance is below 0 for an aside that the edits delete and do not copy.
	balance map[*record.Item]int
	// replacements has the text that takes the place of an aside's surroundings.
	replacements map[*record.Item][]piece
	// lost is a comment in the front matter that the edits delete.
	lost *record.Item
	// appendix has the definitions to add at the end of the file.
	appendix   []string
	noteLabels map[string]bool
	lastNote   int
}

// maxAttempts keeps the time linear. An attempt mends all the faults that it finds.
const maxAttempts = 16

var errTryAgain = errors.New("the edits need another attempt")

func newEditor(j *job, old *source, origins map[ast.Node]ast.Node) *editor {
	e := &editor{
		job: j, source: old, paired: map[*record.Item]bool{}, methods: map[ast.Node]method{},
		needsID: map[ast.Node]bool{}, disputed: map[*record.Item]bool{}, tightLists: map[*record.Item]bool{}, placed: map[ast.Node]int{},
	}
	if origins == nil {
		return e
	}
	wrapped := map[ast.Node]ast.Node{}
	skim.Each(old.doc, func(node ast.Node) {
		if p := pieceOf(node); p.wrapper != nil {
			wrapped[p.node] = p.wrapper
		}
	})
	e.origins, e.survivors = map[ast.Node]piece{}, map[*record.Item]ast.Node{}
	for node, origin := range origins {
		if item := old.items[origin]; item != nil {
			e.origins[node], e.survivors[item] = piece{node: origin, wrapper: wrapped[origin], item: item}, node
		}
	}
	e.parents, e.previous = map[ast.Node]ast.Node{}, map[ast.Node]ast.Node{}
	e.noteNeighbours(j.filtered)
	return e
}

func (e *editor) noteNeighbours(parent ast.Node) {
	var previous ast.Node
	for _, child := range markupIn(parent) {
		child = pieceOf(child).node
		e.parents[child], e.previous[child], previous = parent, previous, child
		e.noteNeighbours(child)
	}
}

// attempt returns the new content of the file, or errTryAgain, or a refusal.
func (e *editor) attempt() (string, error) {
	e.plan = plan{definitions: map[*record.Item]*definition{}, balance: map[*record.Item]int{}, replacements: map[*record.Item][]piece{}}
	e.patchMetadata()
	e.patchChildren(piece{node: ast.MetaBlocks(e.doc.Blocks), item: e.Root}, piece{node: ast.MetaBlocks(e.filtered.Blocks), whole: e.filtered})
	e.finishDefinitions()
	if e.stale {
		return "", errTryAgain
	}
	if comment := cmp.Or(e.lost, e.lostComment()); comment != nil {
		refusal := e.refusal(comment.Range, CodeLostComment, "the filter's change would lose this comment")
		refusal.Hint = "Move the comment to a line of its own above the block, or delete it."
		return "", refusal
	}
	result := e.save(e.edits)
	return result, e.verify(result)
}

func (e *editor) refusal(at record.Range, code, message string) *diag.Diagnostic {
	return &diag.Diagnostic{
		Severity: diag.Error, Code: code, File: e.Name, Start: e.Position(at.Start), End: e.Position(at.End),
		Message: message + ", so the file is left as it is",
	}
}

func (e *editor) replace(at record.Range, text string) {
	e.edits = append(e.edits, record.Edit{Range: at, Text: text})
}

func (e *editor) insert(offset int, text string) {
	e.replace(record.Range{Start: offset, End: offset}, text)
}

// capture returns the edits that edit makes, which the plan does not get.
func (e *editor) capture(edit func()) []record.Edit {
	before := len(e.edits)
	edit()
	edits := slices.Clone(e.edits[before:])
	e.edits = e.edits[:before]
	return edits
}

// giveUp has a node written anew.
func (e *editor) giveUp(node ast.Node) {
	e.methods[node], e.culprit, e.stale = max(e.methods[node], byWriting), node, true
}

func (e *editor) asidesIn(at record.Range) []*record.Item {
	return e.asides[firstFrom(e.asides, at.Start):firstFrom(e.asides, at.End)]
}

// drop notes that a range is deleted in favour of some pieces.
func (e *editor) drop(at record.Range, instead []piece) {
	for _, aside := range e.asidesIn(at) {
		e.balance[aside]--
		e.replacements[aside] = instead
	}
}

// copyOf returns the text of item, which lies at a range, with edits made.
func (e *editor) copyOf(item *record.Item, at record.Range, edits []record.Edit) string {
	for _, aside := range e.asidesIn(at) {
		e.balance[aside]++
	}
	return e.outdent(apply(e.Text, at, edits), item)
}

// lostComment returns a comment that the edits delete though its node stays, or nil.
func (e *editor) lostComment() *record.Item {
	for _, comment := range e.asides {
		if comment.Kind != record.Comment || e.balance[comment] >= 0 {
			continue
		}
		holder := comment.Parent.Target
		if holder == nil {
			holder = enclosing(comment, func(it *record.Item) bool {
				return it.Node != nil && it.Kind != record.Word || it.Kind == record.Footnote
			})
		}
		if holder == nil || e.paired[holder] || e.survivors[holder] != nil {
			return comment
		}
		var replacement []ast.Node
		for _, p := range e.replacements[comment] {
			replacement = append(replacement, p.node)
		}
		if text := ast.PlainText(holder.Node); text != "" && strings.Contains(ast.PlainText(replacement...), text) {
			return comment // the node has become one of another kind
		}
	}
	return nil
}
