package pandocjson

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// EncodeOptions adjusts [Encode].
type EncodeOptions struct {
	// Version is the API to write. The default is [API123].
	Version Version
	// Phrases is for a document that was read with reader.Options.Phrases: the
	// spaces and newlines in the body's Str nodes are written as Space and SoftBreak.
	Phrases bool
	// SkipValidation saves a pass over a tree that [ast.Validate] is known to accept,
	// such as one straight from a reader.
	SkipValidation bool
}

// Encode writes doc as one line of JSON, as pandoc does. It buffers its output.
// Bytes that are not UTF-8 become U+FFFD. A table with no ColSpecs gets default
// ones, since pandoc would drop all its cells.
//
// A tree that [ast.Validate] refuses, an invalid enum or a column width that is
// not finite gives an *[EncodeError]; any other error is that of w. The start of
// a large document may have been written by then.
func Encode(w io.Writer, doc *ast.Document, opts EncodeOptions) error {
	switch {
	case opts.Version != API123 && opts.Version != API122:
		return &EncodeError{Err: &VersionError{Found: opts.Version.String()}}
	case doc == nil:
		return &EncodeError{Err: errors.New("the document is nil")}
	}
	if !opts.SkipValidation && ast.Validate(doc) != nil {
		return explainFault(doc, opts.Version)
	}
	e := &encoder{w: w, version: opts.Version, buf: make([]byte, 0, min(bufferSize, 4<<10*(1+len(doc.Blocks))))}
	e.head(doc.Meta)
	e.phrases = opts.Phrases
	e.blocks(doc.Blocks)
	e.raw("}\n")
	e.flush()
	if e.invalid {
		return explainFault(doc, opts.Version)
	}
	return e.err
}

const (
	flushSize = 64 << 10
	// bufferSize leaves room for what is appended between two flushes.
	bufferSize = flushSize + 8<<10
)

// encoder appends JSON to a buffer. After the first error it writes nothing,
// and its loops end early. The nodes that it is given have passed [ast.Validate].
type encoder struct {
	w       io.Writer
	buf     []byte
	version Version
	phrases bool // whether a Str may be one

	err     error
	invalid bool    // err is about the tree, not from w
	tracer  *tracer // is w, while the place of a fault is sought
}

// head writes all that comes before the list of blocks.
func (e *encoder) head(meta ast.MetaMap) {
	if e.version == API122 {
		e.raw(`{"pandoc-api-version":[1,22,2,1],"meta":`)
	} else {
		e.raw(`{"pandoc-api-version":[1,23,1,2],"meta":`)
	}
	e.metaMap(meta)
	e.raw(`,"blocks":`)
}

func (e *encoder) raw(json string) { e.buf = append(e.buf, json...) }

func (e *encoder) int(n int) { e.buf = strconv.AppendInt(e.buf, int64(n), 10) }

func (e *encoder) flush() {
	if e.err == nil && len(e.buf) > 0 {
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
func (e *encoder) fail(err error) {
	if e.tracer != nil {
		e.flush()
	}
	if e.err == nil {
		e.err, e.invalid = err, true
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
		e.fail(fmt.Errorf("%d is not a valid %T", uint8(value), value))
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
	e.raw(`["`)
	e.stringContent(attr.ID)
	e.raw(`",`)
	writeList(e, attr.Classes, func(e *encoder, class *string) { e.string(*class) })
	e.raw(",")
	writeList(e, attr.KeyValues, func(e *encoder, pair *ast.KeyValue) { e.pair(pair.Key, pair.Value) })
	e.raw("]")
}

func (e *encoder) pair(first, second string) {
	e.raw(`["`)
	e.stringContent(first)
	e.raw(`","`)
	e.stringContent(second)
	e.raw(`"]`)
}

func (e *encoder) metaMap(meta ast.MetaMap) {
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
}

func (e *encoder) metaValue(value ast.MetaValue) {
	if e.tracer != nil && !e.traceInto(value) {
		return
	}
	switch value := value.(type) {
	case ast.MetaMap:
		e.raw(`{"t":"MetaMap","c":`)
		e.metaMap(value)
	case ast.MetaList:
		e.raw(`{"t":"MetaList","c":`)
		writeList(e, value, func(e *encoder, item *ast.MetaValue) { e.metaValue(*item) })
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
	}
	e.raw("}")
}
