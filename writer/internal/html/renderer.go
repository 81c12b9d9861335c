// Package html renders a tree as HTML in the shape of Djot's reference examples.
//
// Output is appended to one buffer, which is flushed as it fills. The first
// error sticks and makes the rest of the walk do nothing, so the methods that
// render return none. The nodes that they are given have passed [ast.Validate].
package html

import (
	"fmt"
	"io"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

const flushSize = 64 << 10

// Config is what a Renderer needs to know beyond the document.
type Config struct {
	// IDPrefix starts the identifiers of footnotes and their references.
	IDPrefix string
	Hooks    []Hook
	// Page says that the output is part of a page, which shows metadata too and
	// should be valid HTML.
	Page bool
	// FlatHeadings leaves out sections, and puts the rows of every table in groups.
	FlatHeadings bool
	// NotesBefore is added to the number that each footnote shows.
	NotesBefore int
	// Formulas makes MathML. If it is nil, formulas stay TeX.
	Formulas *Formulas
	// Highlight returns the markup of a block's code, or "" to leave it plain. It
	// may be nil.
	Highlight func(*ast.CodeBlock) string
}

// Renderer renders the parts of one document, which share its footnotes.
type Renderer struct {
	// IsCopy is set while the Renderer writes what stands elsewhere too, such as
	// the contents, and so must not be warned of again.
	IsCopy bool
	// Title is a top-level heading whose markup is to be kept in TitleMarkup.
	Title       *ast.Header
	TitleMarkup string

	config Config
	doc    *ast.Document
	w      io.Writer
	buf    []byte
	held   int // how many callers need buf not to be flushed
	err    error

	names     nameSet
	links     []*attrs
	wrappers  int // how many of links are in use
	hookDepth int
	inLink    bool
	afterLink []byte // the references to notes within the link being written

	topLevel      ast.Block   // the block that opens a section if it is a Header
	sections      []int       // the levels of the open sections
	sectionHeader *ast.Header // the header being written, if its section has its attributes

	notes         endnotes
	hasMath       bool
	hasHighlights bool
}

// New returns a Renderer of doc, which must be valid, that writes to w.
func New(w io.Writer, doc *ast.Document, config Config) *Renderer {
	size := min(flushSize, 256*len(doc.Blocks)) + 4<<10
	return &Renderer{config: config, doc: doc, w: w, buf: make([]byte, 0, size)}
}

// ForCopies returns a Renderer for a second copy of the metadata, with other hooks.
// It only captures.
func (r *Renderer) ForCopies(hooks []Hook) *Renderer {
	config := r.config
	config.Hooks = hooks
	return &Renderer{IsCopy: true, config: config, doc: &ast.Document{}, w: io.Discard}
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

// CaptureLong is Capture for the body of a page. It keeps what is flushed in pieces, since
// a buffer that grew to hold it would take several times its size.
func (r *Renderer) CaptureLong(render func()) string {
	w, kept := r.w, &pieces{}
	r.w = kept
	render()
	_ = r.Flush() // the error sticks
	r.w = w
	return strings.Join(*kept, "")
}

type pieces []string

func (p *pieces) Write(data []byte) (int, error) {
	*p = append(*p, string(data))
	return len(data), nil
}

// HasMath reports whether a formula has been written.
func (r *Renderer) HasMath() bool { return r.hasMath }

// HasHighlights reports whether coloured code has been written.
func (r *Renderer) HasHighlights() bool { return r.hasHighlights }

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
		_ = r.Flush() // the error sticks
	}
}

// Raw writes markup as it is.
func (r *Renderer) Raw(markup string) { r.buf = append(r.buf, markup...) }

// Text writes text, escaped.
func (r *Renderer) Text(text string) { r.escaped(text, inText) }

// Value writes text, escaped so that it can also stand between double quotes.
func (r *Renderer) Value(text string) { r.escaped(text, inValue) }

func (r *Renderer) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Renderer) failEnum(kind string, value fmt.Stringer) {
	r.fail(fmt.Errorf("cannot write HTML: invalid %s %s", kind, value))
}

// accept reports whether to go on, given the result of [ast.Validate].
func (r *Renderer) accept(invalidity error) bool {
	if invalidity != nil {
		r.fail(fmt.Errorf("cannot write HTML: %w", invalidity))
	}
	return r.err == nil
}
