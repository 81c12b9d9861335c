package mathml

import (
	"bytes"
	"html"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"golang.org/x/text/unicode/norm"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

type formula struct {
	TeX     string
	Display bool
}

func corpus(t testing.TB) (formulas []formula) {
	for line := range strings.Lines(testenv.ReadFile(t, testenv.Shared(t, "corpus/formulas.jsonl")[0])) {
		var f formula
		if err := json.Unmarshal([]byte(line), &f); err != nil {
			t.Fatal(err)
		}
		formulas = append(formulas, f)
	}
	return formulas
}

var (
	markupOrSpace = regexp.MustCompile(`(?s)<annotation.*|<[^>]*>|\s`)
	// lookAlikes are the characters that pandoc spells differently.
	lookAlikes = strings.NewReplacer("∥", "‖", "∗", "*", "‾", "¯", "\u0302", "ˆ", "\u0303", "˜", "\u20d7", "→", "\u20d6", "←",
		"∖", `\`, "⟺", "⇔", "⟶", "→", "≽", "⪰", "⋯", "…", "’", "'", "\u2061", "", "\u00a0", "")
)

// content returns the characters of a formula in order, without their fonts.
func content(markup string) string {
	text := html.UnescapeString(markupOrSpace.ReplaceAllString(markup, ""))
	return strings.Join(strings.Fields(norm.NFKC.String(lookAlikes.Replace(text))), "")
}

func TestCorpusHasPandocsContent(t *testing.T) {
	formulas, doc := corpus(t), &ast.Document{}
	for _, f := range formulas {
		math := &ast.Math{Type: ast.InlineMath, Text: f.TeX}
		if f.Display {
			math.Type = ast.DisplayMath
		}
		doc.Blocks = append(doc.Blocks, &ast.Para{Inlines: []ast.Inline{math}})
	}
	var input bytes.Buffer
	if err := pandocjson.Encode(&input, doc, pandocjson.EncodeOptions{}); err != nil {
		t.Fatal(err)
	}
	pandoc := exec.Command(testenv.Tool(t, testenv.Pandoc), "-f", "json", "--math-method=mathml", "--quiet")
	pandoc.Stdin = &input
	output, err := pandoc.Output()
	theirs := strings.Split(string(output), "<p>")[1:]
	if err != nil || len(theirs) != len(formulas) {
		t.Fatalf("pandoc gave %d formulas and %v", len(theirs), err)
	}
	var c Converter
	for i, f := range formulas {
		out, err := c.Append(nil, f.TeX, f.Display)
		checkMarkup(t, f.TeX, out)
		if got, want := content(string(out)), content(theirs[i]); err != nil || strings.HasPrefix(theirs[i], "<math") && got != want {
			t.Errorf("%s:\ngot  %s (%v)\nwant %s", f.TeX, got, err, want)
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	formulas := corpus(b)
	var out []byte
	for b.Loop() {
		var c Converter
		for _, f := range formulas {
			out, _ = c.Append(out[:0], f.TeX, f.Display)
		}
	}
}
