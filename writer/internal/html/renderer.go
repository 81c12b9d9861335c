// Package html renders a tree as HTML in the shape of Djot's reference examples.
//
// Output is appended to one buffer, which is flushed as it fills. The first
// error sticks and makes the rest of the walk do nothing, so the methods that
// render return none.
package html

import (
	"errors"
	"fmt"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

const (
	flushSize = 64 << 10
	maxDepth  = 20_000
)

// Config is what a Renderer needs to know beyond the document.
type Config struct {
	// IDPrefix starts the identifiers of footnotes and their references.
	IDPrefix string
	Hooks    []Hook
	// Page says that the output is part of a page, which shows metadata too and
	// should be valid HTML.
	Page bool
}

// Renderer renders the parts of one document, which share its footnotes.
type Renderer struct {
	config Config
	doc    *ast.Document
	w      io.Writer
	buf    []byte
	err    error
	depth  int
	held   int    // how many callers need buf not to be flushed
	hooks  []Hook // nil while notes are compared
	names  nameSet
	links  []*attrs
	inLink bool

	topLevel      ast.Block   // the block that opens a section if it is a Header
	sections      []int       // the levels of the open sections
	sectionHeader *ast.Header // the header being written, if its section has its attributes

	notes   endnotes
	hasMath bool
}

// New returns a Renderer of doc that writes to w.
func New(w io.Writer, doc *ast.Document, config Config) *Renderer {
	size := min(flushSize, 256*len(doc.Blocks)) + 4<<10
	return &Renderer{config: config, doc: doc, w: w, hooks: config.Hooks, buf: make([]byte, 0, size)}
}

// Body writes the document's blocks in their sections.
func (r *Renderer) Body() {
	for _, block := range r.doc.Blocks {
		r.topLevel = block
		r.block(block, nil)
	}
	r.closeSections(0)
}

// Capture returns what render writes, which is kept from the output.
func (r *Renderer) Capture(render func()) string {
	start := len(r.buf)
	r.held++
	render()
	r.held--
	text := string(r.buf[start:])
	r.buf = r.buf[:start]
	return text
}

// HasMath reports whether a formula has been written.
func (r *Renderer) HasMath() bool { return r.hasMath }

// Err returns the first error so far.
func (r *Renderer) Err() error { return r.err }

// Flush writes out the buffer and returns the first error so far.
func (r *Renderer) Flush() error {
	if r.err == nil && len(r.buf) > 0 {
		_, r.err = r.w.Write(r.buf)
	}
	r.buf = r.buf[:0]
	return r.err
}

func (r *Renderer) flushIfFull() {
	if len(r.buf) >= flushSize && r.held == 0 {
		r.err = r.Flush()
	}
}

// Raw writes markup as it is.
func (r *Renderer) Raw(markup string) { r.buf = append(r.buf, markup...) }

// Text writes text, escaped.
func (r *Renderer) Text(text string) { r.buf = appendEscaped(r.buf, text, inText) }

// Value writes text, escaped so that it can also stand between double quotes.
func (r *Renderer) Value(text string) { r.buf = appendEscaped(r.buf, text, inValue) }

func (r *Renderer) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Renderer) failEnum(kind string, value fmt.Stringer) {
	r.fail(fmt.Errorf("cannot write HTML: invalid %s %s", kind, value))
}

// enter reports whether node can be visited. If so, the caller must leave.
// It is generic since converting a node to another interface is slow.
func enter[N ast.Node](r *Renderer, node N) bool {
	if r.err != nil {
		return false
	}
	if r.depth >= maxDepth || nilcheck.IsNil(node) {
		r.refuse(node)
		return false
	}
	r.depth++
	return true
}

func (r *Renderer) leave() { r.depth-- }

func (r *Renderer) refuse(node ast.Node) {
	switch {
	case r.depth >= maxDepth:
		r.fail(fmt.Errorf("cannot write HTML: the tree is cyclic or nested more than %d deep", maxDepth))
	case node == nil:
		r.fail(errors.New("cannot write HTML: the tree holds a nil node"))
	default:
		r.fail(fmt.Errorf("cannot write HTML: the tree holds a nil %T", node))
	}
}
