package pandocjson

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/goccy/go-json/jsontext"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// deepestTrace is how many nodes of a cycle a path goes through.
const deepestTrace = 40

// explainFault encodes a faulty document again and sees where the output stops.
// That spares the encoder from keeping a path for documents that are sound.
func explainFault(doc *ast.Document, version Version) *EncodeError {
	t := &tracer{invalidity: ast.Validate(doc)}
	if errors.Is(t.invalidity, ast.ErrTooDeep) {
		return &EncodeError{Err: &LimitError{DepthLimit, ast.MaxDepth}}
	}
	e := &encoder{w: t, version: version, tracer: t}
	if t.invalidity != nil {
		e.version = API123 // lowering a figure needs a valid tree
	}
	e.head(doc.Meta)
	e.blocks(doc.Blocks)
	return &EncodeError{Path: t.path(), Err: cmp.Or(e.err, t.invalidity)}
}

// traceInto reports whether to write node. In an invalid tree that is so only for
// those around the fault, and the output stops at the fault itself.
func (e *encoder) traceInto(node ast.Node) bool {
	t := e.tracer
	if t.invalidity == nil {
		return true
	}
	if ast.Validate(node) == nil {
		return false
	}
	if t.depth++; t.depth > deepestTrace || nilcheck.IsNil(node) || !holdsNodes(node) {
		e.fail(t.invalidity)
	}
	return e.err == nil
}

// holdsNodes is false for a leaf, and for a type from outside package ast.
func holdsNodes(node ast.Node) (found bool) {
	switch node.(type) {
	case ast.MetaMap, ast.MetaList:
		return true
	}
	ast.VisitChildren(node, func(*[]ast.Inline) { found = true }, func(*[]ast.Block) { found = true })
	return found
}

func (t *tracer) path() string {
	var path []byte
	for _, level := range t.levels {
		if level.isObject {
			key, _ := jsontext.AppendUnquote(nil, level.key) // the encoder quoted it
			path = appendKey(path, string(key))
		} else {
			path = fmt.Appendf(path, "[%d]", level.index)
		}
	}
	return string(path)
}

// tracer follows the encoder's output and knows the place of the next value.
type tracer struct {
	invalidity error // what ast.Validate says of the document
	depth      int   // of the nodes traced into

	levels            []tracedLevel
	inString, escaped bool
	lastString        []byte // with its quotation marks
}

type tracedLevel struct {
	isObject bool
	key      string
	index    int
}

func (t *tracer) Write(json []byte) (int, error) {
	for _, c := range json {
		last := len(t.levels) - 1
		switch {
		case t.inString:
			t.lastString = append(t.lastString, c)
			t.inString, t.escaped = t.escaped || c != '"', !t.escaped && c == '\\'
		case c == '"':
			t.inString, t.lastString = true, append(t.lastString[:0], c)
		case c == '{' || c == '[':
			t.levels = append(t.levels, tracedLevel{isObject: c == '{'})
		case c == '}' || c == ']':
			t.levels = t.levels[:last]
		case c == ':':
			t.levels[last].key = string(t.lastString)
		case c == ',':
			t.levels[last].index++
		}
	}
	return len(json), nil
}
