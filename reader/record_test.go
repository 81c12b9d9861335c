package reader_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

var kindNames = strings.Fields(`Document FrontMatter MetaValue Paragraph Heading CodeBlock ThematicBreak Quote Div List
	ListItem Table Row Separator Cell Caption Footnote Reference BlockAttributes Word Space SoftBreak HardBreak Escape
	Code Math Raw Emphasis Strong Superscript Subscript Mark Insertion Deletion Quoted Span Link Image Autolink Symbol
	NoteReference Citation CitationKey Attributes Identifier Class KeyValue Comment`)

func outline(out *strings.Builder, text string, item *record.Item, depth int) {
	fmt.Fprintf(out, "%*s%s %q", 2*depth, "", kindNames[item.Kind], item.Of(text))
	part := func(name string, ranges ...record.Range) {
		for _, r := range ranges {
			if !r.Empty() {
				fmt.Fprintf(out, " %s=%q", name, r.Of(text))
			}
		}
	}
	part("marker", item.Marker)
	part("again", item.Markers[min(1, len(item.Markers)):]...)
	part("closer", item.Closer)
	part("name", item.Name)
	part("line", item.Lines...)
	if item.Value != item.Name.Of(text) {
		fmt.Fprintf(out, " value=%q", item.Value)
	}
	if item.Node != nil {
		fmt.Fprintf(out, " %T", item.Node)
	}
	if item.Target != nil {
		fmt.Fprintf(out, " -> %s@%d", kindNames[item.Target.Kind], item.Target.Start)
	}
	out.WriteString("\n")
	for _, child := range item.Children {
		outline(out, text, child, depth+1)
	}
}

func TestRecordExamples(t *testing.T) {
	for _, example := range testenv.Examples(t, "../testdata/record.test") {
		seen := record.Record{Words: example.Info == "words"}
		_, _, err := reader.Parse(t.Context(), reader.Options{Record: &seen}, reader.Source{Text: example.Input})
		if (err != nil) != (example.Info == "broken") {
			t.Fatalf("%s: error %v", example.Name, err)
		}
		var got strings.Builder
		for _, item := range seen.Files[0].Root.Children {
			outline(&got, seen.Files[0].Text, item, 0)
		}
		if diff := cmp.Diff(example.Want, got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", example.Name, diff)
		}
	}
}

func FuzzRecord(f *testing.F) {
	for _, example := range ownExamples(f) {
		f.Add(example.Input)
	}
	f.Fuzz(checkRecord)
}

func TestRecordOfSharedFiles(t *testing.T) {
	for _, example := range testenv.Examples(t, testenv.Shared(t, "suites/djot/*.test")...) {
		checkRecord(t, example.Input)
	}
	checkRecord(t, testenv.ReadFile(t, testenv.Shared(t, "corpus/pandoc-manual.dj")[0]))
}

// checkRecord checks that recording changes nothing, that items nest, and that
// every character outside front matter is in some leaf or marker.
func checkRecord(t *testing.T, input string) {
	opts, sources := reader.Options{MaxExpansion: 1 << 20}, splitSources(input)
	want, wantWarnings, err := reader.Parse(t.Context(), opts, sources...)
	if err != nil {
		return
	}
	seen := record.Record{Words: true}
	opts.Record = &seen
	got, warnings, err := reader.Parse(t.Context(), opts, sources...)
	if err != nil || !ast.Equal(want, got) || !cmp.Equal(wantWarnings, warnings) {
		t.Fatalf("%q reads differently with a record: %v", input, err)
	}
	for _, file := range seen.Files {
		covered := []byte(file.Text)
		for item := range file.Root.All() {
			end := item.Start
			for _, child := range item.Children {
				if child.Parent != item || child.Start < end || child.End < child.Start || child.End > item.End {
					t.Fatalf("%q: %s %v lies badly in %s %v", input, kindNames[child.Kind], child.Range, kindNames[item.Kind], item.Range)
				}
				end = child.End
			}
			parts := append([]record.Range{item.Marker, item.Closer, item.Name}, item.Markers...)
			switch item.Kind {
			case record.Document, record.Paragraph, record.Heading, record.Quote, record.List, record.ListItem, record.Footnote, record.Caption:
			default:
				parts = append(parts, item.Range)
			}
			for _, part := range parts {
				if !part.Empty() && (part.Start < item.Start || part.End > item.End) {
					t.Fatalf("%q: %v is outside %s %v", input, part, kindNames[item.Kind], item.Range)
				}
				copy(covered[part.Start:], strings.Repeat(" ", part.End-part.Start))
			}
		}
		if left := strings.Trim(string(covered), " \t\n"); left != "" {
			t.Fatalf("%q: the record lacks %q", input, left)
		}
	}
}
