package reader_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/reader"
)

// numbered returns the format filled in with each i below n, and with i+1.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("%i", fmt.Sprint(i), "%j", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

func around(opening, closing string, n int) string {
	return strings.Repeat(opening, n) + "a" + strings.Repeat(closing, n)
}

func TestNestingLimit(t *testing.T) {
	positioned, _ := reader.Djot().With("+sourcepos")
	for name, nest := range map[string]func(n int) string{
		"quotes":     func(n int) string { return around("> ", "", n) },
		"lists":      func(n int) string { return around("- ", "", n) },
		"terms":      func(n int) string { return around(": ", "", n) },
		"divs":       func(n int) string { return around("::: {.a}\n", "", n) },
		"emphasis":   func(n int) string { return around("{_", "_}{.a}", n) },
		"insertions": func(n int) string { return around("{+", "+}", n) },
		"links":      func(n int) string { return around("[", "](u)", n) },
		"both":       func(n int) string { return strings.Repeat("> ", n/2) + around("{*", "*}", n-n/2) },
		"footnotes":  func(n int) string { return "[^0]\n\n" + numbered("[^%i]: [^%j]\n", n-1) },
	} {
		for _, format := range []reader.Format{reader.Djot(), positioned} {
			if name == "footnotes" && format.Extensions()["sourcepos"] {
				continue // the wrappers make a level deeper than JSON's limit allows
			}
			doc, _, err := reader.Read(reader.Options{Format: format}, reader.Source{Text: nest(512)})
			if err != nil {
				t.Errorf("%s 512 deep: %v", name, err)
				continue
			}
			checkSurvivesJSON(t, doc)
		}
		for _, depth := range []int{513, 100_000} {
			wantLimit(t, name, reader.Options{}, nest(depth), "nesting limit of 512")
		}
	}
	wantLimit(t, "option", reader.Options{MaxDepth: 2}, "> > > a", "nesting limit of 2")
	wantLimit(t, "YAML", reader.Options{}, "---\na: "+around("[", "]", 600)+"\n---\n", "nesting limit of 512")
	wantLimit(t, "TOML", reader.Options{}, "+++\n"+strings.Repeat("a.", 600)+"b = 1\n+++\n", "nesting limit of 512")
	wantLimit(t, "YAML cycle", reader.Options{}, "---\na: &a [*a]\n---\n", "nesting limit of 512")
}

func TestExpansionLimit(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for name, text := range map[string]string{
		"footnotes that double": "[^0]\n\n" + numbered("[^%i]: [^%j][^%j]\n", 60),
		"footnotes in a clique": "[^0]\n\n" + numbered("[^%i]: "+numbered("[^%i]", 20)+"\n", 20),
		"a long note":           strings.Repeat("[^n]", 10_000) + "\n\n[^n]: " + long,
		"a long URL":            strings.Repeat("[a][r]", 10_000) + "\n\n[r]: " + long,
		"a long attribute":      strings.Repeat("[a][r]", 10_000) + "\n\n{k=" + long + "}\n[r]: u",
		"a long identifier":     strings.Repeat("[h][]", 10_000) + "\n\n{#" + long + "}\n# h",
		"padding":               strings.Repeat("|a", 10_000) + "|\n" + strings.Repeat("|a|\n", 10_000),
		"nested citations":      strings.Repeat("[@a x ", 500) + long + strings.Repeat("]", 500),
		"a dense note":          strings.Repeat("[^n]", 500) + "\n\n[^n]: " + strings.Repeat("|", 8000),
		"a long key":            "---\na: &a {? " + long + " : b}\nb: [" + strings.Repeat("*a,", 200) + "]\n---\n",
		"YAML aliases":          "---\na0: &a0 [x, x]\n" + numbered("a%j: &a%j [*a%i, *a%i]\n", 40) + "---\n",
	} {
		wantLimit(t, name, reader.Options{}, text, "expansion limit")
	}
	wantLimit(t, "option", reader.Options{MaxExpansion: 10}, "[^a][^a]\n\n[^a]: b", "expansion limit of 10 bytes")
}

func TestExpansionLimitFollowsTheSizeLimit(t *testing.T) {
	text := strings.Repeat("[^n]", 1000) + "\n\n[^n]: " + strings.Repeat("Plain words of prose. ", 30)
	mustRead(t, text)
	wantLimit(t, "a note", reader.Options{MaxSize: 64 << 10}, text, "expansion limit of 512 KiB")
	wantLimit(t, "headings", reader.Options{MaxSize: 64 << 10}, strings.Repeat("#\n\n", 21_800), "so many headings")

	// Prose is charged at its length, and a little for each copy.
	if _, _, err := reader.Read(reader.Options{MaxSize: 64 << 10, MaxExpansion: 1000 * 700}, reader.Source{Text: text}); err != nil {
		t.Error(err)
	}
}

func TestSizeLimit(t *testing.T) {
	wantLimit(t, "option", reader.Options{MaxSize: 4}, "12345", "size limit of 4 bytes")
	wantLimit(t, "not rounded", reader.Options{MaxSize: 1536 << 10}, strings.Repeat("a", 1600<<10), "size limit of 1536 KiB")
}

func wantLimit(t *testing.T, name string, opts reader.Options, text, limit string) {
	t.Helper()
	_, _, err := reader.Read(opts, reader.Source{Name: "doc.dj", Text: text})
	if !errors.As(err, new(*reader.LimitError)) || !strings.HasPrefix(err.Error(), "doc.dj:") || !strings.Contains(err.Error(), limit) {
		t.Errorf("%s: error is %v, want one that names the %s", name, err, limit)
	}
}
