package inplace

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// editor looks for the edits that make the source read as the filtered tree.
type editor struct {
	*job
	*source
	plan

	// origins gives the old piece that a filtered node came from, and survivors the reverse.
	origins   map[ast.Node]piece
	survivors map[*record.Item]ast.Node
	// parents and previous give the neighbours of a filtered node, without wrappers.
	parents, previous map[ast.Node]ast.Node
	// citationTexts has the text of each citation as it was read.
	citationTexts map[string]bool
	// tightLists is the cache of isTight.
	tightLists map[*record.Item]bool

	// The rest is what attempts have found out.
	methods map[ast.Node]method
	// paired has the items that have a counterpart in the filtered tree.
	paired map[*record.Item]bool
	// needsID has the headings whose identifier the reader would not generate.
	needsID map[ast.Node]bool
	// disputed has the definitions whose uses the filter changed in different ways.
	disputed map[*record.Item]bool
	// unused has the footnotes whose uses the filter removed.
	unused map[*record.Item]bool
	// rewritesValues says that editing within the values of the front matter has failed.
	rewritesValues bool
	// failed is the node that a refusal names, and placed has an offset for each new node.
	failed ast.Node
	placed map[ast.Node]int
}

// method is how a node of the filtered tree gets its text. If one fails, the next is tried.
type method uint8

const (
	byEditing    method = iota // the source of the node that it came from
	byWriting                  // the writer, but for the nodes within it that have a source
	byWritingAll               // the writer, but for its footnotes
)

// plan is one attempt.
type plan struct {
	edits []record.Edit
	// retry says that the attempt has found out something that the next must heed.
	retry       bool
	definitions map[*record.Item]*definition
	// copies counts how often the edits copy an aside, less how often they delete it.
	copies map[*record.Item]int
	// replacements has the pieces that take the place of a deleted aside's surroundings.
	replacements map[*record.Item][]piece
	// lost is a comment in the front matter that the edits delete.
	lost *record.Item
	// appendix has the definitions to add at the end of the file.
	appendix []string
	// lastNote is the number of the latest new footnote.
	lastNote int
}

func newPlan() plan {
	return plan{definitions: map[*record.Item]*definition{}, copies: map[*record.Item]int{}, replacements: map[*record.Item][]piece{}}
}

// maxAttempts keeps the time linear. An attempt mends all the faults that it finds.
const maxAttempts = 16

var errTryAgain = errors.New("the edits need another attempt")

func newEditor(j *job, old *source) *editor {
	return &editor{
		job: j, source: old, plan: newPlan(),
		origins:       map[ast.Node]piece{},
		survivors:     map[*record.Item]ast.Node{},
		parents:       map[ast.Node]ast.Node{},
		previous:      map[ast.Node]ast.Node{},
		citationTexts: map[string]bool{},
		tightLists:    map[*record.Item]bool{},
		methods:       map[ast.Node]method{},
		paired:        make(map[*record.Item]bool, len(old.items)),
		needsID:       map[ast.Node]bool{},
		disputed:      map[*record.Item]bool{},
		placed:        map[ast.Node]int{},
	}
}

// editFields is a short cut for the many filters that change only URLs, attributes and
// metadata. It pairs the nodes by position, and needs no place for each word. It reports
// whether the result reads back right.
func (e *editor) editFields() (result string, ok bool) {
	was, is := markupIn(ast.MetaBlocks(e.doc.Blocks), len(e.filteredMarkup)), e.filteredMarkup
	if len(was) != len(is) {
		return "", false
	}
	for i := range was {
		old, now := pieceOf(was[i]), pieceOf(is[i])
		if kindKey(old) != kindKey(now) {
			return "", false
		}
		// A footnote is in the tree once for each of its uses.
		if old.item = e.items[old.node]; old.item != nil && !e.paired[old.item] {
			e.patchFields(old, now)
		}
	}
	e.patchMetadata()
	e.finishDefinitions()
	if len(e.edits) == 0 || e.retry || e.lost != nil {
		return "", false
	}
	result = e.save(e.edits)
	got, err := e.readBack(result)
	return result, err == nil && ast.Equal(e.filtered, got)
}

// findOrigins pairs the nodes of the two trees, wherever they have gone.
func (e *editor) findOrigins() {
	same := make(map[ast.Node]ast.Node, len(e.givenNodes))
	for i, node := range e.nodes {
		same[e.givenNodes[i]] = node
	}
	old := map[ast.Node]piece{}
	for _, node := range markupIn(e.doc, len(e.nodes)) {
		p := pieceOf(node)
		p.item = e.items[p.node]
		old[p.node] = p
		if cite, ok := p.node.(*ast.Cite); ok {
			e.citationTexts[citationText(cite)] = true
		}
	}
	for node, origin := range place.Origins(e.doc, e.filtered, same) {
		if p := old[origin]; p.item != nil {
			e.origins[node], e.survivors[p.item] = p, node
		}
	}
	e.findNeighbours(e.filtered)
}

func (e *editor) findNeighbours(parent ast.Node) {
	var previous ast.Node
	for _, child := range slices.Concat(childLists(parent)...) {
		if !isText(child.node) {
			e.parents[child.node], e.previous[child.node] = parent, previous
			e.findNeighbours(child.node)
			previous = child.node
		}
	}
}

// attempt returns the new content of the file, or errTryAgain, or a refusal.
func (e *editor) attempt() (string, error) {
	e.plan = newPlan()
	for _, name := range slices.Sorted(maps.Keys(e.doc.Meta)) {
		if old, now := e.doc.Meta[name], e.filtered.Meta[name]; ast.Equal(old, now) { // it may use definitions
			e.patchChildren(piece{node: old}, piece{node: now})
		}
	}
	e.patchMetadata()
	e.patchList(piecesOf(e.doc.Blocks), piecesOf(e.filtered.Blocks), e.Root, e.filtered)
	e.findUnusedNotes()
	e.finishDefinitions()
	if e.retry {
		return "", errTryAgain
	}
	result := e.save(e.edits)
	if err := e.verify(result); err != nil {
		if !errors.Is(err, errTryAgain) && !e.rewritesValues {
			e.rewritesValues, err = true, errTryAgain
		}
		return "", err
	}
	if comment := cmp.Or(e.lost, e.lostComment()); comment != nil {
		refusal := e.refusal(comment.Range, CodeLostComment, "the filter's change would lose this comment")
		refusal.Hint = "Move the comment to a line of its own above the block, or delete it."
		return "", refusal
	}
	return result, nil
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

// captureEdits returns the edits that edit makes, which the plan does not get.
func (e *editor) captureEdits(edit func()) []record.Edit {
	before := len(e.edits)
	edit()
	edits := slices.Clone(e.edits[before:])
	e.edits = e.edits[:before]
	return edits
}

// writeAnew gives up editing a node, and leaves it to the writer in the next attempt.
func (e *editor) writeAnew(node ast.Node) {
	e.methods[node] = max(e.methods[node], byWriting)
	e.failed, e.retry = node, true
}

// isEdited reports whether a node of the filtered tree gets the source of its origin.
func (e *editor) isEdited(node ast.Node) bool {
	return e.origins[node].item != nil && e.methods[node] == byEditing
}
