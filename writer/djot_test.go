package writer_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// An example's info string holds the options. With no expected output, the input
// must come back as it is.
func TestDjotExamples(t *testing.T) {
	for _, example := range testenv.Examples(t, "testdata/djot.test") {
		opts := writer.DjotOptions{Wrap: writer.WrapPreserve}
		if _, err := fmt.Sscanf(example.Info, "columns=%d", &opts.Columns); err == nil {
			opts.Wrap = writer.WrapAuto
		} else if example.Info == "none" {
			opts.Wrap = writer.WrapNone
		}
		if example.Want == "" {
			example.Want = example.Input
		}
		doc := readDjot(t, example.Input)
		got, warnings := renderDjot(t, doc, opts)
		if diff := cmp.Diff(example.Want, got); diff != "" || warnings != nil {
			t.Errorf("%s: warnings %v (-want +got):\n%s", example.Name, warnings, diff)
		}
		checkRoundTrip(t, example.Name, doc)
	}
}

func TestDjotPadsNoColumnToAHugeCell(t *testing.T) {
	huge := strings.Repeat("a", 5000)
	got, _ := renderDjot(t, readDjot(t, "|"+huge+"|\n|bb|\n|c|\n"), writer.DjotOptions{})
	if want := "| " + huge + " |\n| bb |\n| c  |\n"; got != want {
		t.Errorf("got %q", got[len(huge):])
	}
}

func TestDjotLeavesPathsAsTheyAreTyped(t *testing.T) {
	for _, key := range strings.Fields("bibliography csl css logo crossrefYaml include-in-header cover-image resource_path title nocite") {
		checkRoundTrip(t, key, readDjot(t, "---\n"+key+": my _old_ refs--2.bib\n---\n"))
	}
}

func TestParseWrap(t *testing.T) {
	for name, want := range map[string]writer.Wrap{"auto": writer.WrapAuto, "none": writer.WrapNone, "preserve": writer.WrapPreserve} {
		if got, err := writer.ParseWrap(name); got != want || err != nil {
			t.Errorf("ParseWrap(%q) = %v, %v", name, got, err)
		}
	}
	if _, err := writer.ParseWrap("Auto"); err == nil {
		t.Error(`ParseWrap("Auto") gave no error`)
	}
}

func TestDjotRefusesBadInput(t *testing.T) {
	loop, note, meta := &ast.Div{}, &ast.Note{}, ast.MetaMap{}
	loop.Blocks, note.Blocks, meta["a"] = blocksOf(loop, loop), blocksOf(paraOf(note)), meta
	emph := &ast.Emph{}
	emph.Inlines = []ast.Inline{emph}
	sparse := &ast.Table{ColSpecs: make([]ast.ColSpec, 5000), Head: ast.TableHead{Rows: make([]ast.Row, 5000)}}
	for _, test := range []struct {
		doc  *ast.Document
		opts writer.DjotOptions
		want string
	}{
		{doc: nil, want: "the document is nil"},
		{documentOf(), writer.DjotOptions{Wrap: 3}, "invalid Wrap(3)"},
		{documentOf(), writer.DjotOptions{Columns: -1}, "invalid line width -1"},
		{doc: documentOf(paraOf(strOf("a")), nil), want: "a nil node"},
		{doc: documentOf(paraOf((*ast.Str)(nil))), want: "a nil *ast.Str"},
		{doc: documentOf(paraOf(&ast.Cite{Inlines: []ast.Inline{nil}})), want: "a nil node"},
		{doc: &ast.Document{Meta: ast.MetaMap{"a": ast.MetaList{nil}}}, want: "a nil node"},
		{doc: documentOf(struct{ *ast.Para }{paraOf(strOf("a"))}), want: "struct { *ast.Para }"},
		{doc: documentOf(loop), want: "cyclic"},
		{doc: documentOf(paraOf(note)), want: "cyclic"},
		{doc: documentOf(paraOf(emph)), want: "cyclic"},
		{doc: &ast.Document{Meta: meta}, want: "cyclic"},
		{doc: documentOf(paraOf(&ast.Math{Type: 2})), want: "invalid math type 2"},
		{doc: documentOf(&ast.Table{ColSpecs: []ast.ColSpec{{Align: 4}}}), want: "invalid alignment 4"},
		{doc: documentOf(sparse), want: "so few cells"},
	} {
		var out strings.Builder
		if _, err := writer.WriteDjot(&out, test.doc, test.opts); err == nil || !strings.Contains(err.Error(), test.want) || out.Len() > 0 {
			t.Errorf("got %v and %d bytes, want an error with %q", err, out.Len(), test.want)
		}
	}
}

func TestDjotStopsAtAWriteError(t *testing.T) {
	if _, err := writer.WriteDjot(&fullDisk{}, proseDocument(2000), writer.DjotOptions{}); !errors.Is(err, errDiskFull) {
		t.Errorf("got %v", err)
	}
}

func TestDjotRoundTripAtTheReadersDepth(t *testing.T) {
	for _, marker := range []string{"> ", "1. ", "::: {.a}\n"} {
		checkRoundTrip(t, marker, readDjot(t, strings.Repeat(marker, 500)+"a\n"))
	}
}

// The time for each repeat stays the same as there are more of them.
func BenchmarkDjotShapes(b *testing.B) {
	for _, shape := range []struct{ name, start, repeated string }{
		{"markers", "a ", "- "},
		{"colons", "", `\:a`},
		{"angles", "", "<a"},
		{"labels", "[", `a\]: `},
		{"brackets", "@k ", `\[a`},
		{"breaks", "", "a\\\n"},
		{"keys", "", "@a{}b"},
		{"headings", "", "# a\n\n"},
		{"references", "", "# a\n\n[b][c]\n\n"},
		{"notes", "[^a]: b\n\n", "[^a]"},
		{"rows", "", "|a|b|\n|-|-|\n"},
	} {
		for _, repeats := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(shape.name, "/", repeats), func(b *testing.B) {
				benchmarkDjot(b, readDjot(b, shape.start+strings.Repeat(shape.repeated, repeats)), writer.DjotOptions{})
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*repeats), "ns/repeat")
			})
		}
	}
}
