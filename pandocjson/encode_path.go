package pandocjson

import (
	"fmt"

	"github.com/goccy/go-json/jsontext"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// pathOfFault encodes a faulty document again and sees where the output stops.
// That spares the encoder from keeping a path for documents that are sound.
func pathOfFault(doc *ast.Document, version Version) string {
	var tracer pathTracer
	e := newEncoder(&tracer, version)
	e.tracing = true
	e.document(doc)

	var path []byte
	for _, level := range tracer.levels {
		if level.isObject {
			key, _ := jsontext.AppendUnquote(nil, level.key) // the encoder quoted it
			path = appendKey(path, string(key))
		} else {
			path = fmt.Appendf(path, "[%d]", level.index)
		}
	}
	return string(path)
}

// pathTracer follows the encoder's output and knows the place of the next value.
type pathTracer struct {
	levels            []tracedLevel
	inString, escaped bool
	lastString        []byte // with its quotation marks
}

type tracedLevel struct {
	isObject bool
	key      string
	index    int
}

func (t *pathTracer) Write(json []byte) (int, error) {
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
