package bibliography

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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
` + "@misc{pasted, title\u00a0=\u00a0{From a web page}}"

func TestParse(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"a.BIB", sample, []string{
			"doe:20/a: Müller and García (2020). On DNA, 50% of Straße 7, LaTeX and Čapek",
			"who: Health and Safety Board (1999)", "hsb: Health and Safety Board (1999)",
			"broken: Never closed", "many: One et al.", "bare: bare", "pasted: From a web page",
		}},
		{"a.json", `[{"id": 7, "title": "T", "issued": {"raw": "5 May 2001"}, "author": [{"literal": "A"}, {"family": "B"}, {"family": "C"}]}, {}]`,
			[]string{"7: A et al. (2001). T"}},
		{"a.yaml", "---\nreferences:\n- id: a_b_c\n  issued: {date-parts: [[1984, 2]]}\n- title: No key\n...\n", []string{"a_b_c: (1984)"}},
	} {
		works, err := Parse(t.Context(), test.name, test.text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, work := range works {
			got = append(got, work.Key+": "+work.String())
			if start := Find(test.text, work.Key); work.Key != "hsb" && (start == 0 || !strings.HasPrefix(test.text[start:], work.Key)) {
				t.Errorf("%s is found at %d", work.Key, start)
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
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
