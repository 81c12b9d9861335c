package markdown_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// format returns the format for a name such as "gfm+smart".
func format(t testing.TB, spec string) reader.Format {
	t.Helper()
	for _, base := range []reader.Format{markdown.CommonMark(), markdown.GFM(), markdown.Markdown()} {
		if changes, ok := strings.CutPrefix(spec, base.Name()); ok {
			changed, err := base.With(changes)
			if err != nil {
				t.Fatal(err)
			}
			return changed
		}
	}
	t.Fatalf("no format %q", spec)
	return reader.Format{}
}

const everyExtension = "markdown+autolink_bare_uris+implicit_figures+tex_math_gfm"

func everything(t testing.TB) reader.Format { return format(t, everyExtension) }

func read(t testing.TB, spec string, sources ...reader.Source) (*ast.Document, []diag.Diagnostic) {
	t.Helper()
	doc, warnings, err := reader.Read(reader.Options{Format: format(t, spec)}, sources...)
	if err != nil {
		t.Fatal(err)
	}
	return doc, warnings
}

// limitOf returns the limit that caused err, or "".
func limitOf(err error) reader.Limit {
	if limit, ok := errors.AsType[*reader.LimitError](err); ok {
		return limit.Limit
	}
	return ""
}

// outlineOf reads text and returns the outline of its blocks.
func outlineOf(t testing.TB, spec, text string) string {
	t.Helper()
	doc, _ := read(t, spec, reader.Source{Text: text})
	return outline(t, encode(t, doc))
}

func encode(t testing.TB, doc *ast.Document) []byte {
	t.Helper()
	var encoded bytes.Buffer
	if err := pandocjson.Encode(&encoded, doc, pandocjson.EncodeOptions{}); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

// outline returns the blocks of a JSON document, one a line, in a shorter
// notation that loses nothing: "word" is a Str, _ a Space, and {} no attributes.
func outline(t testing.TB, document []byte) string {
	t.Helper()
	var doc struct{ Blocks []any }
	if err := json.Unmarshal(document, &doc); err != nil {
		t.Fatal(err)
	}
	var lines strings.Builder
	for _, block := range doc.Blocks {
		lines.WriteString(notation(block) + "\n")
	}
	return lines.String()
}

func notation(value any) string {
	switch value := value.(type) {
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = notation(item)
		}
		if list := strings.Join(items, " "); list != `"" [] []` {
			return "[" + list + "]"
		}
		return "{}"
	case map[string]any:
		switch tag, content := value["t"], value["c"]; {
		case value["citationId"] != nil:
			return "@" + notation([]any{value["citationPrefix"], value["citationId"], value["citationMode"], value["citationSuffix"]})
		case tag == "Space":
			return "_"
		case tag == "Str":
			return notation(content)
		case content != nil:
			return fmt.Sprint(tag) + notation(content)
		}
		return fmt.Sprint(value["t"])
	case string:
		return fmt.Sprintf("%q", value)
	}
	return fmt.Sprint(value)
}
