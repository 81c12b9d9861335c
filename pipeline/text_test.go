package pipeline_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func readerNamed(t *testing.T, name string) pipeline.Reader {
	t.Helper()
	found, err := pipeline.ReaderNamed(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestChineseAndJapaneseLinesAreJoined(t *testing.T) {
	const body, joined = "一。\n二“三”\n四\nfive\n", "<p>一。二“三”四\nfive</p>\n"
	for name, test := range map[string]struct {
		pipeline pipeline.Pipeline
		head     string
		joins    bool
	}{
		"no language":     {},
		"front matter":    {head: "---\nlang: zh-Hant\n---\n", joins: true},
		"Korean":          {head: "---\nlang: ko\n---\n"},
		"Markdown":        {pipeline.Pipeline{Reader: readerNamed(t, "markdown")}, "---\nlang: ja\n---\n", true},
		"gfm is pandoc's": {pipeline.Pipeline{Reader: readerNamed(t, "gfm")}, "---\nlang: ja\n---\n", false},
		"metadata":        {pipeline.Pipeline{Metadata: ast.MetaMap{"lang": ast.MetaString("ja")}}, "", true},
		"metadata file":   {pipeline.Pipeline{MetadataFiles: []reader.Source{{Text: "lang: zh"}}}, "", true},
		"by name":         {pipeline.Pipeline{Reader: readerNamed(t, "djot+east_asian_line_breaks")}, "", true},
		"off by name":     {pipeline.Pipeline{Reader: readerNamed(t, "djot-east_asian_line_breaks")}, "---\nlang: zh\n---\n", false},
	} {
		html, _ := convert(t, test.pipeline, pipeline.Job{Inputs: text(test.head + body)})
		if test.joins && html != joined || !test.joins && html != "<p>"+strings.TrimSpace(body)+"</p>\n" {
			t.Errorf("%s: got %q", name, html)
		}
	}

	// A large file is read in parts.
	large := "---\nlang: zh\n---\n" + strings.Repeat("\n# a\n\n"+strings.Repeat("一二三四五六七八九十。\n", 300), 200)
	if html, _ := convert(t, pipeline.Pipeline{}, pipeline.Job{Inputs: text(large)}); strings.Contains(html, "。\n") {
		t.Error("a line break is left in a large file")
	}

	// A space that Djot is wrapped at must come back.
	spaced := "---\nlang: zh\n---\n\n" + strings.Repeat("你好 _世界_ ", 20) + "。\n"
	if djot, _ := convert(t, pipeline.Pipeline{Writer: pipeline.Djot{}}, pipeline.Job{Inputs: text(spaced)}); djot != spaced {
		t.Errorf("got %q", djot)
	}
}

func TestHabitWarningNamesMarkdownIfTheFormatWasAssumed(t *testing.T) {
	for name, want := range map[string]bool{"": true, "a.txt": true, "a.dj": false} {
		_, warnings := convert(t, pipeline.Pipeline{}, pipeline.Job{Inputs: []pipeline.Input{{Name: name, Reader: strings.NewReader("So:\n- a\n- b\n")}}})
		if len(warnings) != 1 || strings.Contains(warnings[0].Hint, "-f markdown") != want {
			t.Errorf("%q: got %#v", name, warnings)
		}
	}
}

func TestTextInHTMLGetsAWarningForJSON(t *testing.T) {
	for writer, want := range map[pipeline.Writer]int{pipeline.JSON{}: 1, pipeline.Djot{}: 0} {
		p := pipeline.Pipeline{Reader: readerNamed(t, "markdown"), Writer: writer}
		if _, warnings := convert(t, p, pipeline.Job{Inputs: text("<div>\nLost.\n</div>\n")}); len(warnings) != want {
			t.Errorf("%s: got %v", writer.Format(), warnings)
		}
	}
}

func TestMetadataSurvivesDjot(t *testing.T) {
	for _, line := range []string{
		`version: "1.10"`, `zip: "01234"`, `at: "12:30"`, `num: "1e3"`, `num: "0x1F"`, `num: "+1"`, `num: "1_000"`, `isbn: "97831614841009783161"`,
		"weight: 3", "scale: -1.5", "date: 2026-01-05", "version: 1.2.3",
		"title: _Hamlet_", "title: O’Neil", `title: \_a\_`, "title: snake_case_name", "publisher: https://a.example/~b/c--d", "slug: _a_",
	} {
		source := "---\n" + line + "\n---\n"
		if djot, _ := convert(t, pipeline.Pipeline{Writer: pipeline.Djot{}}, pipeline.Job{Inputs: text(source)}); djot != source {
			t.Errorf("%q became %q", source, djot)
		}
	}
}
