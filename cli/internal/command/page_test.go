package command_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
)

const formulaAndCode = "$`x`\n\n``` go\nreturn\n```\n"

func TestFormulasAndColours(t *testing.T) {
	enter(t, tree{
		"a.theme": `{"text-styles": {"Keyword": {"text-color": "#123456"}}}`, "bad.theme": "{",
		"plain.yaml": "highlight-style: null",
	})
	t.Setenv("PATH", "")
	for line, want := range map[string]struct{ mathML, colours bool }{
		"filter-runner -s":                                        {true, true},
		"filter-runner -s --safe":                                 {true, true},
		"filter-runner":                                           {false, false},
		"filter-runner --mathml":                                  {true, false},
		"filter-runner -s --katex":                                {false, true},
		"filter-runner --syntax-highlighting default":             {false, true},
		"filter-runner -s --syntax-highlighting none":             {true, false},
		"filter-runner -s --highlight-style kate":                 {true, true},
		"filter-runner -s --highlight-style tango --no-highlight": {true, false},
		"filter-runner -s -d plain.yaml":                          {true, false},
		"djot2pandoc -s -t html":                                  {true, false},
		"djot2pandoc -t html --math-method=mathml --no-highlight": {true, false},
	} {
		out := succeeds(t, line, formulaAndCode)
		if strings.Contains(out, "<math") != want.mathML || strings.Contains(out, `<span class="k">return`) != want.colours {
			t.Errorf("%s: want %+v in\n%s", line, want, out)
		}
	}
	contains(t, succeeds(t, "filter-runner -s --highlight-style a.theme", formulaAndCode), ".k { color: #123456")
	fails(t, "filter-runner --highlight-style bad.theme", "", report.Failed, "bad.theme: error: the theme is not JSON")
	fails(t, "filter-runner --highlight-style nope", "", report.BadUsage, `unknown style "nope"`)
	fails(t, "djot2pandoc -t html --highlight-style tango", "", report.BadUsage, "djot2pandoc does not colour code")
}

func TestBadFormulaHasItsLine(t *testing.T) {
	enter(t, tree{"a.dj": "---\ntitle: On $`\\ttl`\n---\n\n# A $`\\foo`\n\nb\nc $`x^`\n"})
	for _, flags := range []string{"-s", "-s --toc -N", "-s --safe"} {
		got := run(t, "filter-runner a.dj "+flags, "")
		contains(t, got.Stderr, "a.dj:2:", `unknown command \ttl`, `a.dj:5:5: warning: a formula is shown as its TeX: unknown command \foo`, "a.dj:8:3: ")
		equal(t, strings.Count(got.Stderr, "warning:"), 3)
	}
	fails(t, "filter-runner -s a.dj --fail-if-warnings", "", report.HadWarnings, "nothing was written")
}

func TestIncludedFiles(t *testing.T) {
	enter(t, tree{"h1": "\ufeff<meta name=one>\r\n", "h2": "<meta name=two>", "parts/b": "<nav></nav>\n", "a": "<footer></footer>\n"})
	t.Setenv("PATH", "")
	contains(t, succeeds(t, "filter-runner --safe -H h1 -H h2 --resource-path parts -B b -A a", "text"),
		"--panel", "</style>\n<meta name=one>", "\n<meta name=two>\n</head>\n<body>\n<nav></nav>\n<main>", "</main>\n<footer></footer>\n</body>")
	fails(t, "djot2pandoc -t html -H none", "", report.Failed, "none: error: cannot read")
	fails(t, "djot2pandoc -t html -A a -o a", "", report.BadUsage, "overwrite")
}

func TestSectionDivs(t *testing.T) {
	t.Setenv("PATH", "")
	equal(t, succeeds(t, "djot2pandoc -t html --section-divs=false", "# A"), "<h1 id=\"A\">A</h1>\n")
	equal(t, succeeds(t, "filter-runner --section-divs", "# A"), succeeds(t, "filter-runner", "# A"))
}
