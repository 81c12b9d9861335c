package reader_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// soup returns up to most of the pieces, in any order.
func soup(r *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range r.IntN(most + 1) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

// checkSoup reads text, with and without a record, and wants a tree or an error.
func checkSoup(t *testing.T, format reader.Format, text string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Fatalf("%s: %q", format.Name(), text)
		} else if cause := recover(); cause != nil {
			t.Fatalf("%s: %q: %v", format.Name(), text, cause)
		}
	}()
	opts, source := reader.Options{Format: format}, reader.Source{Text: text}
	doc, warnings, err := reader.Parse(t.Context(), opts, source)
	opts.Record = &record.Record{}
	if _, _, recordErr := reader.Parse(t.Context(), opts, source); (err == nil) != (recordErr == nil) {
		t.Errorf("the error is %v, but with a record %v", err, recordErr)
	}
	for _, w := range warnings {
		if w.End.Line < w.Start.Line || w.End.Line == w.Start.Line && w.End.Column <= w.Start.Column {
			t.Errorf("%v ends at %v", w, w.End)
		}
	}
	if err == nil {
		checkIsTree(t, doc)
	}
}

func TestSoupOfFrontMatter(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 6000 {
		fences := [][2]string{{"---\n", "\n---\n"}, {"+++\n", "\n+++"}, {"---toml\n", "\n---"}, {"\n---\n", "\n...\n"}, {"---yaml\n", ""}}[r.IntN(5)]
		text := fences[0] + soup(r, 9, "a", "title", "é", ": ", ":", " = ", "\n", "\n", "\n  ", " ", "\t", "\u00a0", "\u2028", "#", ".", ",", "- ", "[", "]", "[[", "]]",
			"{", "}", `"`, "'", `"""`, "'''", `\`, "|\n  ", ">-\n  ", "&a ", "*a", "<<", "? ", "!!str ", "1", "[b][]", "<b>", "%YAML 1.2",
			"a = 1\n", "a.b = 'c [d][]'\n", "[a]\n", "[[a]]\n", "a: b [c][]\n", "header-includes: ", "bibliography: ", "@k") + fences[1]
		checkSoup(t, []reader.Format{reader.Djot(), markdown.Markdown()}[i%2], text)
		_, _, _ = reader.ParseMetadata(t.Context(), reader.Options{}, reader.Source{Name: []string{"a.toml", "a.yaml"}[i%2], Text: text[len(fences[0]):]})
	}
}

func TestSoupOfPandocsMarkdown(t *testing.T) {
	testenv.Slow(t)
	r := rand.New(rand.NewPCG(3, 4))
	formats := []reader.Format{markdown.Markdown(), mustWith(t, markdown.Markdown(), "+citations+autolink_bare_uris")}
	for i := range 8000 {
		checkSoup(t, formats[i%2], soup(r, 12, "@a", "@a", "-@b", "@{c}", "@", "@*", "[", "[", "]", "]", "![", ";", "; ", " ", " ", "\n", "  \n", "\n\n", "\t", "*", "_", `"`,
			`\`, "-", "a", "é", "&amp;", "{.c}", "(u)", "[^n]", "\n\n[^n]: ", "\n\n[a]: u\n", "^", "~", `\ab{`, "`", "www.a.b", "\n> ", "\n- ", "\n# ",
			"\n::: a\n", "\n:::\n", "\n--- ---\n", "\n+--+", "\n| ", "\n: ", "\n(a) ", "\n(@", "\n-|-\n"))
	}
}
