package inplace_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/pipeline/inplace"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// becomes returns a filter that replaces the whole tree, as another program does.
func becomes(djot string) filter.Filter {
	return filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		other, _, err := reader.Read(reader.Options{}, reader.Source{Text: djot})
		if err == nil {
			*doc = *other
		}
		return err
	})
}

func checkSource(t *testing.T, text string, f filter.Filter, opts inplace.Options, want string) {
	t.Helper()
	got, err := inplace.Source(t.Context(), "a.dj", text, f, opts)
	if err != nil {
		got = "error " + strings.TrimSuffix(err.Error(), ", so the file is left as it is") + "\n"
	}
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEdits(t *testing.T) {
	for _, text := range strings.Split(testenv.ReadFile(t, "testdata/edits.txt"), "\n== ")[1:] {
		parts := strings.Split(text, "\n--\n")
		for i := range len(parts) - 1 {
			parts[i] += "\n"
		}
		name, source, _ := strings.Cut(parts[0], "\n")
		t.Run(name, func(t *testing.T) { checkSource(t, source, becomes(parts[1]), inplace.Options{}, parts[len(parts)-1]) })
	}
}

func TestSavedFormsStay(t *testing.T) {
	const before, after = "> é [a](old)\n\nend\n", "> é [a](new)\n>\n> ü\n\nend\n"
	utf16 := func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return text
	}
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for name, save := range map[string]func(string) string{
		"CRLF":           crlf,
		"BOM":            func(text string) string { return "\ufeff" + text },
		"UTF-16":         func(text string) string { return utf16(crlf(text)) },
		"no last ending": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"mixed endings":  func(text string) string { return strings.Replace(text, "end\n", "end\r\n", 1) },
	} {
		t.Run(name, func(t *testing.T) { checkSource(t, save(before), becomes(after), inplace.Options{}, save(after)) })
	}
}

func TestTwinsAreToldApart(t *testing.T) {
	second := 0
	checkSource(t, "{% one %}\nSame  text\n\nSame text {% two %}\n", filter.Walk{Para: func(c *filter.BlockCursor, _ *ast.Para) error {
		if second++; second == 2 {
			c.Delete()
		}
		return nil
	}}, inplace.Options{}, "{% one %}\nSame  text\n")
}

func TestWhatDjotCannotSpellIsRefused(t *testing.T) {
	for want, f := range map[string]filter.Walk{
		"error a.dj:3:3: the filter's SmallCaps cannot be written as Djot here\n": {Emph: func(c *filter.InlineCursor, emph *ast.Emph) error {
			c.Replace(&ast.SmallCaps{Inlines: emph.Inlines})
			return nil
		}},
		"error a.dj:3:7: the filter's Cite cannot be written as Djot here\n": {Cite: func(_ *filter.InlineCursor, cite *ast.Cite) error {
			cite.Inlines = ast.Words("(Doe 2020)")
			return nil
		}},
		"error a.dj:1:1: the filter's LineBlock cannot be written as Djot here\n": {Header: func(c *filter.BlockCursor, header *ast.Header) error {
			c.Replace(&ast.LineBlock{Lines: [][]ast.Inline{header.Inlines}})
			return nil
		}},
	} {
		checkSource(t, "# A\n\n> _b_ [@doe] {% no cause %}\n", f, inplace.Options{}, want)
	}
}

func TestCitationKeyChangedByAnotherProgram(t *testing.T) {
	rename := filter.Chain{becomes("[@doe] and @doe"), filter.Walk{Cite: func(_ *filter.InlineCursor, cite *ast.Cite) error {
		cite.Citations[0].ID = "doe2020"
		return nil
	}}}
	checkSource(t, "[@doe]  and @doe\n", rename, inplace.Options{}, "[@doe2020]  and @doe2020\n")
}

func TestGivenMetadataIsNotWritten(t *testing.T) {
	opts := inplace.Options{Metadata: ast.MetaMap{"host": ast.MetaString("h"), "title": ast.MetaString("Given")}}
	copyHost := filter.Walk{Meta: func(_ *filter.Cursor, meta ast.MetaMap) error {
		meta["copy"] = meta["host"]
		return nil
	}}
	checkSource(t, "---\ntitle: Own\n---\n", copyHost, opts, "---\ntitle: Own\ncopy: h\n---\n")
}

func TestOnlyTheFilterWarns(t *testing.T) {
	var got []string
	opts := inplace.Options{Report: func(d diag.Diagnostic) { got = append(got, d.String()) }}
	const text = "[a](#elsewhere) [b][undefined] _c_\n"
	checkSource(t, text, filter.Walk{Emph: func(c *filter.InlineCursor, _ *ast.Emph) error {
		c.Warnf("for %s", c.Format())
		return nil
	}}, opts, text)
	if diff := cmp.Diff([]string{"a.dj:1:32: warning: for djot"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFile(t *testing.T) {
	dir, long := t.TempDir(), time.Now().Add(-time.Hour).Truncate(time.Second)
	path := testenv.WriteFile(t, dir, "a.dj", "old  text\n")
	if err := os.Chtimes(path, long, long); err != nil {
		t.Fatal(err)
	}
	changed, err := inplace.File(t.Context(), path, filter.Chain{}, inplace.Options{})
	if info, _ := os.Stat(path); changed || err != nil || !info.ModTime().Equal(long) {
		t.Errorf("an idle filter gave %v, %v and the time %v", changed, err, info.ModTime())
	}
	changed, err = inplace.File(t.Context(), path, becomes("new text"), inplace.Options{})
	if got := testenv.ReadFile(t, path); !changed || err != nil || got != "new  text\n" {
		t.Errorf("got %v, %v and %q", changed, err, got)
	}
	_, err = inplace.File(t.Context(), testenv.WriteFile(t, dir, "a.md", "old\n"), becomes("new"), inplace.Options{})
	if d, ok := errors.AsType[*diag.Diagnostic](err); !ok || d.Code != inplace.CodeNotDjot || !strings.Contains(d.Message, "markdown") {
		t.Errorf("Markdown gave %v", err)
	}
}

var moveLinks = filter.Walk{Link: func(_ *filter.InlineCursor, link *ast.Link) error {
	link.URL = "https://example.org/" + link.URL
	return nil
}}

func BenchmarkEveryLink(b *testing.B) {
	text := testenv.ReadFile(b, testenv.Shared(b, "corpus/tartan-wikipedia.dj")[0])
	b.Run("to HTML", func(b *testing.B) {
		for b.Loop() {
			job := pipeline.Job{Inputs: []pipeline.Input{{Reader: strings.NewReader(text)}}, Output: &strings.Builder{}}
			if err := (pipeline.Pipeline{Filters: []filter.Filter{moveLinks}}).Run(b.Context(), job); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("in place", func(b *testing.B) {
		for b.Loop() {
			if _, err := inplace.Source(b.Context(), "a.dj", text, moveLinks, inplace.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func TestAttributeThatDjotCannotSpellIsRefused(t *testing.T) {
	checkSource(t, "a\n", filter.Walk{Para: func(c *filter.BlockCursor, para *ast.Para) error {
		c.Replace(&ast.Div{Attr: ast.Attr{KeyValues: []ast.KeyValue{{Key: "", Value: "x"}}}, Blocks: []ast.Block{para}})
		return nil
	}}, inplace.Options{}, "error a.dj:1:1: the filter's Div cannot be written as Djot here\n")
}
