package pandocjson_test

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

func document(blocks ...ast.Block) *ast.Document { return &ast.Document{Blocks: blocks} }

func para(inlines ...ast.Inline) *ast.Para { return &ast.Para{Inlines: inlines} }

func TestEncodeStrings(t *testing.T) {
	for text, want := range map[string]string{
		"\"\\/<&\x7f\u2028":  `\"\\/<&` + "\x7f\u2028",
		"\n\r\t\b\f\x00\x1f": `\n\r\t\u0008\u000c\u0000\u001f`,
		"a\xffb\xe4\xb8":     "a\uFFFDb\uFFFD\uFFFD",
		"\xed\xa0\x80\"":     "\uFFFD\uFFFD\uFFFD\\\"",
	} {
		got := encode(t, document(para(&ast.Str{Text: text})), pandocjson.API123)
		checkText(t, withBlocks(`{"t":"Para","c":[{"t":"Str","c":"`+want+`"}]}`), got)
	}
}

func TestColumnWidthsKeepTheirSpelling(t *testing.T) {
	for _, width := range []string{"0.0", "0.1", "1.0", "-0.5", "5.0e-2", "1.23e-12", "9999999.0", "1.0e7"} {
		text := withBlocks(`{"t":"Table","c":[["",[],[]],[null,[]],[[{"t":"AlignLeft"},{"t":"ColWidth","c":` + width +
			`}]],[["",[],[]],[]],[],[["",[],[]],[]]]}`)
		checkText(t, text, encode(t, decode(t, text), pandocjson.API123))
	}
}

func TestSpanOfZeroIsOne(t *testing.T) {
	table := &ast.Table{Head: ast.TableHead{Rows: []ast.Row{{Cells: []ast.Cell{{}}}}}}
	if got := encode(t, document(table), pandocjson.API123); !strings.Contains(got, `{"t":"AlignDefault"},1,1,[]`) {
		t.Error(got)
	}
}

func TestEncodeErrors(t *testing.T) {
	type foreign struct{ *ast.Str }
	const onlyOwn = ", but only the types of package ast can be nodes"
	long := &ast.CodeBlock{Text: strings.Repeat(`"[{\`, 50_000)}
	for want, doc := range map[string]*ast.Document{
		"the document is nil":                                                    nil,
		"blocks[1]: a nil node is in a *ast.Document":                            document(long, nil),
		"blocks[0]: a nil node is in a *ast.Document (a nil *ast.RawBlock)":      document((*ast.RawBlock)(nil)),
		"blocks[0].c[1]: a nil node is in a *ast.Para (a nil *ast.Str)":          document(para(&ast.Space{}, (*ast.Str)(nil))),
		"blocks[0].c[0]: a pandocjson_test.foreign is in a *ast.Para" + onlyOwn:  document(para(foreign{})),
		"blocks[0].c[0].c[0]: 2 is not a valid ast.MathType":                     document(para(&ast.Math{Type: 2})),
		"blocks[0].c[0][2]: 9 is not a valid ast.NumberDelimiter":                document(&ast.OrderedList{Delimiter: 9}),
		"blocks[0].c[0].c[0][0].citationMode: 3 is not a valid ast.CitationMode": document(para(&ast.Cite{Citations: []ast.Citation{{Mode: 3}}})),
		"blocks[0].c[2][1][1]: want a finite column width, found NaN":            document(&ast.Table{ColSpecs: []ast.ColSpec{{}, {Width: math.NaN()}}}),
		"blocks[0].c[2][0].c[0].c[1][0]: a nil node is in a *ast.Image":          document(&ast.Figure{Blocks: []ast.Block{para(&ast.Image{Inlines: []ast.Inline{nil}})}}),
		`meta["a.b"].c[0]: a nil node is in a ast.MetaList`:                      {Meta: ast.MetaMap{"a.b": ast.MetaList{nil}}},
	} {
		for _, version := range []pandocjson.Version{pandocjson.API123, pandocjson.API122} {
			err := pandocjson.Encode(io.Discard, doc, pandocjson.EncodeOptions{Version: version})
			checkText(t, want, asError[*pandocjson.EncodeError](t, err).Error())
		}
	}
	_ = asError[*pandocjson.VersionError](t, pandocjson.Encode(io.Discard, document(), pandocjson.EncodeOptions{Version: 7}))
}

func TestCyclesAreRefused(t *testing.T) {
	note := &ast.Note{}
	note.Blocks = []ast.Block{&ast.Div{Blocks: []ast.Block{para(&ast.Str{Text: "a"}, note, note)}}}
	meta := ast.MetaMap{}
	meta["self"] = ast.MetaList{meta}
	for _, doc := range []*ast.Document{document(para(note)), {Meta: meta}} {
		var out strings.Builder
		fault := asError[*pandocjson.EncodeError](t, pandocjson.Encode(&out, doc, pandocjson.EncodeOptions{}))
		if fault.Path == "" || !strings.HasSuffix(fault.Error(), "a node contains itself") || out.Len() > 0 {
			t.Errorf("got %v after %d bytes", fault, out.Len())
		}
	}
}

func TestDepthAloneIsNoCycle(t *testing.T) {
	shared := para(&ast.Str{Text: "twice"})
	nested := func(depth int) *ast.Document {
		doc := document()
		for range depth {
			doc = document(shared, &ast.BlockQuote{Blocks: doc.Blocks}, shared)
		}
		return doc
	}
	encode(t, nested(5000), pandocjson.API123)
	err := pandocjson.Encode(io.Discard, nested(100_001), pandocjson.EncodeOptions{})
	checkLimit(t, err, pandocjson.LimitError{Limit: pandocjson.DepthLimit, Max: 100_000})
}

// failingWriter fails once it has taken room writes.
type failingWriter struct{ room, writes int }

func (w *failingWriter) Write(json []byte) (int, error) {
	if w.writes++; w.writes > w.room {
		return 0, io.ErrClosedPipe
	}
	return len(json), nil
}

func TestWriteErrorEndsEncoding(t *testing.T) {
	doc := document(slices.Repeat([]ast.Block{&ast.CodeBlock{Text: strings.Repeat("a", 100_000)}}, 20)...)
	for _, room := range []int{0, 10} {
		w := failingWriter{room: room}
		if err := pandocjson.Encode(&w, doc, pandocjson.EncodeOptions{}); !errors.Is(err, io.ErrClosedPipe) || w.writes != room+1 {
			t.Errorf("got %v after %d writes", err, w.writes)
		}
	}
}

func TestDeclaredColumnsAreKept(t *testing.T) {
	table := &ast.Table{ColSpecs: make([]ast.ColSpec, 1), Head: ast.TableHead{Rows: []ast.Row{{Cells: make([]ast.Cell, 2)}}}}
	got := decode(t, encode(t, document(table), pandocjson.API123)).Blocks[0].(*ast.Table)
	if columns, cells := len(got.ColSpecs), len(got.Head.Rows[0].Cells); columns != 1 || cells != 2 {
		t.Errorf("got %d columns and %d cells, want 1 and 2", columns, cells)
	}
}

func TestMissingColumnsAreInferred(t *testing.T) {
	cell := func(text string) ast.Cell { return ast.Cell{Blocks: []ast.Block{para(&ast.Str{Text: text})}} }
	table := &ast.Table{Bodies: []ast.TableBody{{Rows: []ast.Row{{Cells: []ast.Cell{cell("left"), cell("right")}}}}}}
	text := encode(t, document(table), pandocjson.API123)
	if got := len(decode(t, text).Blocks[0].(*ast.Table).ColSpecs); got != 2 || table.ColSpecs != nil {
		t.Errorf("%d columns are written, and the tree has %v", got, table.ColSpecs)
	}
	if got := runPandoc(t, testenv.Pandoc, text, "-f", "json", "-t", "latex"); !strings.Contains(got, "left & right") {
		t.Errorf("pandoc gives\n%s", got)
	}
}
