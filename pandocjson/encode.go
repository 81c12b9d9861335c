package pandocjson

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/bits"
	"reflect"
	"slices"
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// EncodeOptions adjusts [Encode].
type EncodeOptions struct {
	// Version is the API to write. The default is [API123].
	Version Version
}

// Encode writes doc as one line of JSON, as pandoc does. It buffers its output.
// Bytes that are not UTF-8 become U+FFFD.
//
// A nil node, an invalid enum, a column width that is not finite or a cycle
// gives an *[EncodeError]; any other error is that of w. The start of a large
// document may have been written by then.
func Encode(w io.Writer, doc *ast.Document, opts EncodeOptions) error {
	switch {
	case opts.Version != API123 && opts.Version != API122:
		return &EncodeError{Err: &VersionError{Found: opts.Version.String()}}
	case doc == nil:
		return &EncodeError{Err: errors.New("the document is nil")}
	case opts.Version == API122:
		// Lowering a figure reads ahead in the tree, which must be sound.
		if err := Encode(io.Discard, doc, EncodeOptions{}); err != nil {
			return err
		}
	}
	e := newEncoder(w, opts.Version)
	e.document(doc)
	if e.invalid {
		return &EncodeError{Path: pathOfFault(doc, opts.Version), Err: e.err}
	}
	return e.err
}

const (
	flushSize = 64 << 10
	// bufferSize leaves room for what is appended between two flushes.
	bufferSize = flushSize + 8<<10
	// maxEncodeDepth keeps the stack small. It is far more than pandoc reads.
	maxEncodeDepth = 100_000
)

// encoder appends JSON to a buffer. After the first error it writes nothing,
// and its loops end early.
type encoder struct {
	w       io.Writer
	buf     []byte
	version Version

	err     error
	invalid bool // err is about the tree, not from w
	tracing bool // w wants all the output before a fault

	depth     int
	landmarks [32]listID // see enter
}

func newEncoder(w io.Writer, version Version) *encoder {
	return &encoder{w: w, buf: make([]byte, 0, bufferSize), version: version}
}

func (e *encoder) document(doc *ast.Document) {
	if e.version == API122 {
		e.raw(`{"pandoc-api-version":[1,22,2,1],"meta":`)
	} else {
		e.raw(`{"pandoc-api-version":[1,23,1,2],"meta":`)
	}
	e.metaMap(doc.Meta)
	e.raw(`,"blocks":`)
	e.blocks(doc.Blocks)
	e.raw("}\n")
	e.flush()
}

func (e *encoder) raw(json string) { e.buf = append(e.buf, json...) }

func (e *encoder) int(n int) { e.buf = strconv.AppendInt(e.buf, int64(n), 10) }

func (e *encoder) flush() {
	if e.err == nil {
		_, e.err = e.w.Write(e.buf)
	}
	e.buf = e.buf[:0]
}

// next starts item i of a list, and reports whether to go on.
func (e *encoder) next(i int) bool {
	if len(e.buf) >= flushSize {
		e.flush()
	}
	if i > 0 {
		e.buf = append(e.buf, ',')
	}
	return e.err == nil
}

// fail records a fault in the value that would come next.
func (e *encoder) fail(format string, args ...any) {
	if e.tracing {
		e.flush()
	}
	if e.err == nil {
		e.err, e.invalid = fmt.Errorf(format, args...), true
	}
}

// listID tells one list or map of nodes from another.
type listID struct {
	start  uintptr
	length int
}

// enter goes down into a list or map of nodes; the caller then lowers e.depth.
// A walk that is caught in a cycle repeats itself, so it is enough to compare
// each list with the ancestor at the last power of two (Brent's method).
func enter[L ~[]ast.Inline | ~[]ast.Block | ast.MetaList | ast.MetaMap](e *encoder, list L) {
	const unchecked = 16 // few real documents go deeper
	if e.depth++; e.depth < unchecked || len(list) == 0 {
		return
	}
	id := listID{reflect.ValueOf(list).Pointer(), len(list)}
	switch landmark := &e.landmarks[bits.Len(uint(e.depth))]; {
	case e.depth&(e.depth-1) == 0:
		*landmark = id
	case *landmark == id:
		e.fail("a node contains itself")
	case e.depth > maxEncodeDepth:
		e.fail("%w", &LimitError{DepthLimit, maxEncodeDepth})
	}
}

func writeList[T any](e *encoder, items []T, write func(*encoder, *T)) {
	e.raw("[")
	for i := range items {
		if !e.next(i) {
			return
		}
		write(e, &items[i])
	}
	e.raw("]")
}

// enum is one of the enumerations of package ast, whose values count from 0.
type enum interface {
	~uint8
	String() string
}

func writeEnum[E enum](e *encoder, value, last E) {
	if value > last {
		e.fail("%d is not a valid %T", uint8(value), value)
	}
	e.raw(`{"t":"`)
	e.raw(value.String())
	e.raw(`"}`)
}

func (e *encoder) attr(attr *ast.Attr) {
	if !attr.HasAttributes() {
		e.raw(`["",[],[]]`)
		return
	}
	e.raw("[")
	e.string(attr.ID)
	e.raw(",")
	writeList(e, attr.Classes, func(e *encoder, class *string) { e.string(*class) })
	e.raw(",")
	writeList(e, attr.KeyValues, func(e *encoder, pair *ast.KeyValue) { e.pair(pair.Key, pair.Value) })
	e.raw("]")
}

func (e *encoder) pair(first, second string) {
	e.raw("[")
	e.string(first)
	e.raw(",")
	e.string(second)
	e.raw("]")
}

func (e *encoder) metaMap(meta ast.MetaMap) {
	enter(e, meta)
	e.raw("{")
	for i, key := range slices.Sorted(maps.Keys(meta)) {
		if !e.next(i) {
			return
		}
		e.string(key)
		e.raw(":")
		e.metaValue(meta[key])
	}
	e.raw("}")
	e.depth--
}

func (e *encoder) metaValue(value ast.MetaValue) {
	switch value := value.(type) {
	case ast.MetaMap:
		e.raw(`{"t":"MetaMap","c":`)
		e.metaMap(value)
	case ast.MetaList:
		e.raw(`{"t":"MetaList","c":`)
		enter(e, value)
		writeList(e, value, func(e *encoder, item *ast.MetaValue) { e.metaValue(*item) })
		e.depth--
	case ast.MetaBool:
		e.raw(`{"t":"MetaBool","c":`)
		e.buf = strconv.AppendBool(e.buf, bool(value))
	case ast.MetaString:
		e.raw(`{"t":"MetaString","c":`)
		e.string(string(value))
	case ast.MetaInlines:
		e.raw(`{"t":"MetaInlines","c":`)
		e.inlines(value)
	case ast.MetaBlocks:
		e.raw(`{"t":"MetaBlocks","c":`)
		e.blocks(value)
	default:
		e.badNode("a metadata value", value)
	}
	e.raw("}")
}

// badNode reports a nil node, or a foreign type that embeds a node.
func (e *encoder) badNode(want string, node ast.Node) {
	switch {
	case node == nil:
		e.fail("want %s, found nil", want)
	case nilcheck.IsNil(node):
		e.fail("want %s, found a nil %T", want, node)
	default:
		e.fail("want %s, found a %T", want, node)
	}
}
