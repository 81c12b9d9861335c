package bibliography

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

const sample = `% @book{commented, title = {No}}
Text between entries, by me@example.com, is a comment.
@Comment{jabref-meta: @book{hidden,} }
@string{ on = "On " }
@preamble{"\newcommand{\x}{y}"}
@Article{ doe:20/a ,
  % a remark
  AUTHOR = "M{\"u}ller, J. and Ana Garc\'{\i}a",
  title  = on # {{DNA}, \emph{50\%} of
            Stra{\ss}e~7, \LaTeX{} and \v Capek},
  year   = 2020,
}
@book(who, editor = {{Health and Safety Board}}, date = {1999-05}, ids = {hsb})
@misc{broken, title = {Never closed
@misc{many, author = {A One and others}}
@misc{bare}
@XData{shared, publisher = {P}}
` + "@misc{pasted, title\u00a0=\u00a0{From a web page}}"

func TestParse(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"a.BIB", sample, []string{
			"doe:20/a: Müller and García (2020). On DNA, 50% of Straße 7, LaTeX and Čapek",
			"who: Health and Safety Board (1999)",
			"broken: Never closed", "many: One et al.", "bare: bare", "pasted: From a web page",
		}},
		{"a.json", `[{"id": 7, "title": "T", "issued": {"raw": "5 May 2001"}, "author": [{"literal": "A"}, {"family": "B"}, {"family": "C"}]}, {}]`,
			[]string{"7: A et al. (2001). T"}},
		{"a.json", `{"items": [{"id": "o", "title": 1984, "author": ["Orwell"]}]}`, []string{"o: Orwell. 1984"}},
		{"a.yml", "# A list\n- {id: a, author: &a [{family: A}]}\n- id: 12\n  title: 1984\n  author: *a\n", []string{"a: A", "12: A. 1984"}},
		{"a.yaml", "---\nreferences:\n- id: a_b_c\n  issued: {date-parts: [[1984, 2]]}\n- title: No key\n...\n", []string{"a_b_c: (1984)"}},
	} {
		works, err := Parse(t.Context(), test.name, test.text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, work := range works {
			got = append(got, work.Key+": "+work.String())
			if start := Find(test.text, work.Key); start == 0 || !strings.HasPrefix(test.text[start:], work.Key) {
				t.Errorf("%s is found at %d", work.Key, start)
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}

// A key counts as defined just if citeproc finds it.
func TestKeysAgreeWithCiteproc(t *testing.T) {
	pandoc := testenv.Tool(t, testenv.Pandoc)
	for name, text := range map[string]string{
		"a.bib":  "@book{a, title = {A}, ids = {b}} @xdata{c, title = {C}} @set{12, entryset = {a}} @book{D, title = {D}}",
		"a.json": `[{"id": "a", "title": 1984}, {"id": 12, "author": ["Doe"]}]`,
		"a.yaml": "- id: a\n- id: '12'\n  title: 1984\n",
	} {
		works, err := Parse(t.Context(), name, text)
		if err != nil {
			t.Fatal(err)
		}
		for _, cited := range [][]string{{"a", "c", "d", "12"}, {"b"}} {
			citeproc := exec.CommandContext(t.Context(), pandoc, "--citeproc", "--bibliography", testenv.WriteFile(t, t.TempDir(), name, text))
			citeproc.Stdin = strings.NewReader("@" + strings.Join(cited, " @"))
			output, err := citeproc.CombinedOutput()
			for _, key := range cited {
				listed := slices.ContainsFunc(works, func(w Work) bool { return w.Key == key })
				if err != nil || listed == strings.Contains(string(output), "citation "+key+" not found") {
					t.Errorf("%s: %s is listed: %t, but citeproc says %v, %s", name, key, listed, err, output)
				}
			}
		}
	}
}

func TestFaults(t *testing.T) {
	if _, err := Parse(t.Context(), "a.ris", ""); !errors.Is(err, ErrFormat) {
		t.Errorf("RIS gives %v", err)
	}
	if _, err := Parse(t.Context(), "a.json", "[{"); err == nil || errors.Is(err, ErrFormat) {
		t.Errorf("broken JSON gives %v", err)
	}
}

func FuzzBibTeX(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		for _, work := range parseBibTeX(text) {
			if work.Key == "" {
				t.Errorf("%+v has no key", work)
			}
		}
	})
}
