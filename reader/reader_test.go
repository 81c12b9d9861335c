package reader_test

import (
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func mustRead(t testing.TB, text string) (*ast.Document, []diag.Diagnostic) {
	t.Helper()
	doc, warnings, err := reader.Read(reader.Options{}, reader.Source{Name: "doc.dj", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return doc, warnings
}

func encodeUTF16(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "---\ntitle: A café\n---\n# 𝄞 €\ufffd\n\n```\na\nb\n```\n\n| a |\n|---|\n\nx\\\ny [z][]\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	want, wantWarnings := mustRead(t, clean)
	for name, text := range map[string]string{
		"CRLF":             windows,
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":              "\ufeff" + clean,
		"doubled BOM":      encodeUTF16("\ufeff"+clean, false),
		"UTF-16LE":         encodeUTF16(windows, false),
		"UTF-16BE":         encodeUTF16(clean, true),
		"no final newline": strings.TrimSuffix(clean, "\n"),
	} {
		got, warnings := mustRead(t, text)
		if diff := cmp.Diff(want, got) + cmp.Diff(wantWarnings, warnings); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	const notUTF8, binary = " the text is not UTF-8; save the file as UTF-8", " this is a binary file, or text in an unknown encoding; if it is text, save it as UTF-8"
	for text, want := range map[string]string{
		"ok\r\né caf\xe9 \x93x\x94\r\n": "a.dj:2:6:" + notUTF8,
		"\ufeffa\rb\r\xcf\xf0\xe8":      "a.dj:3:1:" + notUTF8,
		"cut short \xe4\xb8":            "a.dj:1:11:" + notUTF8,
		"\xff\xfea\x00b":                "a.dj:1:2:" + notUTF8,
		"\xfe\xff\x00\n\xdc\x00\x00a":   "a.dj:2:1:" + notUTF8,
		"PK\x03\x04\x14\x00":            "a.dj:1:6:" + binary,
		"a\x00b\x00":                    "a.dj:1:2:" + binary,
		"\xff\xfe\x00\x00a\x00\x00\x00": "a.dj:1:1:" + binary,
	} {
		source := reader.Source{Name: "a.dj", Text: text}
		if _, _, err := reader.Read(reader.Options{}, source); err == nil || err.Error() != want {
			t.Errorf("%q: error is %v, want %s", text, err, want)
		}
		if _, _, err := reader.ParseMetadata(t.Context(), reader.Options{}, source); err == nil || err.Error() != want {
			t.Errorf("%q as metadata: error is %v, want %s", text, err, want)
		}
	}
}

func TestParseMetadata(t *testing.T) {
	for text, name := range map[string]string{
		"title: A _b_\n": "", "---\ntitle: A _b_\n...\n": "", `{"title": "A _b_"}`: "m.json",
		"# 1.2\n%YAML 1.2\n---\ntitle: A _b_\n": "m.yaml", `title = "A _b_"`: "m.TOML", "+++\ntitle = 'A _b_'\n+++\n": "",
	} {
		meta, _, err := reader.ParseMetadata(t.Context(), reader.Options{}, reader.Source{Name: name, Text: text})
		if got, want := notation(&ast.Document{Meta: meta}), "title: MetaInlines[\"A\" _ Emph[\"b\"]]\n"; err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"- a\n":               "m.yaml:1:1: metadata must be a YAML mapping",
		"a:\u00a0b\nc: d\n":   "m.yaml:1:1: invalid YAML: the space after a: is a non-breaking one",
		"a = 1\nb =\u00a02\n": "m.toml:2:4: invalid TOML: this space is a non-breaking one",
	} {
		name, _, _ := strings.Cut(want, ":")
		if _, _, err := reader.ParseMetadata(t.Context(), reader.Options{}, reader.Source{Name: name, Text: text}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %s", text, err, want)
		}
	}
}

func TestFrontMatter(t *testing.T) {
	for text, want := range map[string]string{
		"---\n# kept\nb:   1\n...\nText": "---\n# kept\nb:   1\n...\n",
		"\ufeff+++\r\nb = 1\r\n+++":      "+++\nb = 1\n+++\n",
		"---\n\nText\n\n---\n":           "",
		"":                               "",
	} {
		if got := reader.FrontMatter(reader.Options{}, reader.Source{Text: text}); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestFormat(t *testing.T) {
	format, err := reader.Djot().With("+sourcepos-citations")
	if extensions := format.Extensions(); err != nil || !extensions["sourcepos"] || extensions["citations"] {
		t.Errorf("extensions are %v, error %v", extensions, err)
	}
	if !reader.Djot().Extensions()["citations"] {
		t.Error("With changed the default")
	}
	for name, on := range reader.DjotStrict().Extensions() {
		if on {
			t.Errorf("djot_strict has %s", name)
		}
	}
	for _, changes := range []string{"+nonesuch", "sourcepos", "+"} {
		if _, err := reader.Djot().With(changes); err == nil {
			t.Errorf("%q is accepted", changes)
		}
	}
}

func TestAppendingOverwritesNoNeighbour(t *testing.T) {
	const text = "_a_ _b_ [c]{.d k=v} [e]{.f l=w}\n\n> g\n\n> h\n"
	want, _ := mustRead(t, text)
	doc, _ := mustRead(t, text)
	for node := range ast.All[ast.Node](doc) {
		ast.VisitChildren(node,
			func(list *[]ast.Inline) { _ = append(*list, &ast.LineBreak{}) },
			func(list *[]ast.Block) { _ = append(*list, &ast.HorizontalRule{}) })
		if node, ok := node.(ast.Attributed); ok {
			_ = append(node.Attributes().Classes, "x")
			_ = append(node.Attributes().KeyValues, ast.KeyValue{Key: "x"})
		}
	}
	if diff := cmp.Diff(want, doc); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestConcurrentReads(t *testing.T) {
	var all strings.Builder
	for _, example := range ownExamples(t) {
		all.WriteString("\n" + example.Input)
	}
	want, _ := mustRead(t, all.String())
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got, _, err := reader.Read(reader.Options{}, reader.Source{Text: all.String()}); err != nil || !cmp.Equal(want, got) {
				t.Errorf("the documents differ; error %v", err)
			}
		})
	}
	group.Wait()
}
