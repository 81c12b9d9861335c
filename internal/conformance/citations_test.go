package conformance

import (
	"bytes"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// citingSentence returns text that means the same in Djot and in Markdown.
func citingSentence(r *rand.Rand) string {
	key := func() string {
		return pick(r, "@doe20", "@roe_a_19", "@fig:one", "@a.b-c/d", "@Müller2001", "@9x", "@{https://a.b/c?d}", "@x://y")
	}
	suffix := func() string {
		return pick(r, "", "", ", p. 3", ", pp. 3-5, 9", " chap. 2", ", _passim_", ",\np. 3", " and `code`", " {ii, A}", `\; more`)
	}
	citation := func() string {
		return pick(r, "", "", "see ", "see _also_ ", "cf.\n") + pick(r, "", "", "-") + key() + suffix()
	}
	return "So " + repeat(r, 3, pick(r, " and ", ", "), func() string {
		switch r.IntN(7) {
		case 0:
			return key() + pick(r, "", ".", ":", ")")
		case 1:
			return key() + pick(r, " [p. 3]", "[p. 3]", " [p. 3; see @b]", " [@b; @c]")
		case 2:
			return pick(r, "me@a.example", "[a link](u)", "[no citation]", "a @ b", `\@no`, "`@no`", "-@doe20", "(@doe20)")
		}
		return "[" + repeat(r, 3, pick(r, "; ", ";", ";\n"), citation) + "]"
	}) + "."
}

func citationsOf(block ast.Block) (citations [][]ast.Citation) {
	for cite := range ast.All[*ast.Cite](block) {
		citations = append(citations, cite.Citations)
	}
	return citations
}

func TestCitationsAgreeWithPandoc(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	sentences := make([]string, 1000)
	for i := range sentences {
		sentences[i] = citingSentence(r)
	}
	text := strings.Join(sentences, "\n\n")

	// With smart punctuation pandoc also makes the space in "p. 3" non-breaking.
	pandoc := exec.Command(testenv.Tool(t, testenv.Pandoc), "-f", "markdown-smart-example_lists", "-t", "json")
	pandoc.Stdin = strings.NewReader(text)
	output, err := pandoc.Output()
	if err != nil {
		t.Fatal(err)
	}
	theirs, _, err := pandocjson.Decode(bytes.NewReader(output), pandocjson.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	ours := read(t, reader.Djot(), text)
	for i, sentence := range sentences {
		if diff := cmp.Diff(citationsOf(theirs.Blocks[i]), citationsOf(ours.Blocks[i])); diff != "" {
			t.Fatalf("%s\n(-pandoc +ours):\n%s", sentence, diff)
		}
	}
}

// A Cite's content is the text as it would otherwise read.
func TestCitationsLeaveHTMLAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 1000 {
		text := strings.ReplaceAll(citingSentence(r), "roe_a_19", "roe")
		if diff := cmp.Diff(toHTML(t, read(t, reader.DjotStrict(), text)), toHTML(t, read(t, reader.Djot(), text))); diff != "" {
			t.Fatalf("%s\n(-djot_strict +djot):\n%s", text, diff)
		}
	}
}

func TestDefaultExtensionsLeaveHTMLAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		text := wellFormed(r)
		if diff := cmp.Diff(toHTML(t, read(t, reader.DjotStrict(), text)), toHTML(t, read(t, reader.Djot(), text))); diff != "" {
			t.Fatalf("%s\n(-djot_strict +djot):\n%s", text, diff)
		}
	}
}
