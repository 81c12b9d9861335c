package writer_test

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// everyWrap has a narrow width too, at which nearly every word starts a line.
var everyWrap = []writer.DjotOptions{{Wrap: writer.WrapPreserve}, {Wrap: writer.WrapNone}, {}, {Columns: 6}}

func readDjot(t testing.TB, text string) *ast.Document {
	t.Helper()
	doc, _, err := reader.Read(reader.Options{}, reader.Source{Name: "test.dj", Text: text})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return doc
}

func renderDjot(t testing.TB, doc *ast.Document, opts writer.DjotOptions) (string, []diag.Diagnostic) {
	t.Helper()
	var out strings.Builder
	warnings, err := writer.WriteDjot(&out, doc, opts)
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), warnings
}

// comparableTree returns doc as JSON, with one Space for each run of them. Unless
// soft breaks are kept, they count as spaces.
func comparableTree(t *testing.T, doc *ast.Document, wrap writer.Wrap) string {
	t.Helper()
	var inlines func(*[]ast.Inline)
	var blocks func(*[]ast.Block)
	inlines = func(list *[]ast.Inline) {
		for i, inline := range *list {
			if _, soft := inline.(*ast.SoftBreak); soft && wrap != writer.WrapPreserve {
				(*list)[i] = &ast.Space{}
			}
			ast.VisitChildren(inline, inlines, blocks)
		}
		*list = slices.CompactFunc(*list, func(a, b ast.Inline) bool {
			_, first := a.(*ast.Space)
			_, second := b.(*ast.Space)
			return first && second
		})
	}
	blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			ast.VisitChildren(block, inlines, blocks)
		}
	}
	doc = ast.Clone(doc)
	ast.VisitChildren(doc, inlines, blocks)
	return jsonOf(t, doc)
}

// checkRoundTrip checks that doc is read back from what is written, and that
// writing it again changes nothing.
func checkRoundTrip(t *testing.T, name string, doc *ast.Document) {
	t.Helper()
	for _, opts := range everyWrap {
		written, _ := renderDjot(t, doc, opts)
		back := readDjot(t, written)
		if want, got := comparableTree(t, doc, opts.Wrap), comparableTree(t, back, opts.Wrap); got != want {
			t.Errorf("%s, %+v: another tree is read from %.2000q:\n%s", name, opts, written, firstDifference(want, got))
			return
		}
		if again, _ := renderDjot(t, back, opts); again != written {
			t.Errorf("%s, %+v: a second writing differs:\n%s", name, opts, cmp.Diff(written, again))
			return
		}
	}
}

func firstDifference(want, got string) string {
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	from := max(0, same-80)
	return "want …" + want[from:min(len(want), same+120)] + "\ngot  …" + got[from:min(len(got), same+120)]
}

func TestDjotRoundTripOfTheSuite(t *testing.T) {
	for _, example := range testenv.Examples(t, append(testenv.Shared(t, "suites/djot/*.test"), testenv.Shared(t, "spec/attributes.test")...)...) {
		checkRoundTrip(t, example.Name, readDjot(t, example.Input))
	}
}

func TestDjotRoundTripOfTheCorpus(t *testing.T) {
	testenv.Slow(t)
	for _, path := range testenv.Shared(t, "corpus/*.dj") {
		checkRoundTrip(t, filepath.Base(path), readDjot(t, testenv.ReadFile(t, path)))
	}
}

func BenchmarkDjotAgainstHTML(b *testing.B) {
	for _, path := range testenv.Shared(b, "corpus/*.dj") {
		doc, name := readDjot(b, testenv.ReadFile(b, path)), strings.TrimSuffix(filepath.Base(path), ".dj")
		b.Run(name+"/html", func(b *testing.B) { benchmarkHTML(b, doc, writer.HTMLOptions{}) })
		for wrap := range writer.WrapPreserve + 1 {
			b.Run(name+"/djot-"+wrap.String(), func(b *testing.B) { benchmarkDjot(b, doc, writer.DjotOptions{Wrap: wrap}) })
		}
	}
}

func benchmarkDjot(b *testing.B, doc *ast.Document, opts writer.DjotOptions) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := writer.WriteDjot(io.Discard, doc, opts); err != nil {
			b.Fatal(err)
		}
	}
}
