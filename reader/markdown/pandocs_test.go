package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func TestPandocsOwnSyntaxGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"See [@a], [see -@b, p. 3; @c].":             "1:5 this citation, 1:11 this citation",
		"As @doe [p. 3], @roe2020 and @fig:map say.": "1:4 this citation, 1:17 this citation, 1:30 this citation",
		"One.^[A *note*.] Two ^[and more].":          "1:5 this inline note, 1:22 this inline note",
		"H~2~O, 2^10^ and Ca^2+^":                    "1:2 ~2~, 1:9 ^10^, 1:20 ^2+^",
		"\\newpage\n\nSee \\cite{a} \\ref{b}.":       "1:1 the TeX command \\newpage, 3:5 the TeX command \\cite",
		"\\includegraphics[width=3cm]{a}":            "1:1 the TeX command \\includegraphics",
		"+---+\n| a |\n+---+\n\n: Caption":           "1:1 this grid table",
		"A    B\n---  ---\na    b":                   "2:1 this table",
		"a|b\n-|-\nc|d\n\n: Caption":                 "5:1 this caption",
		"Table: Caption\n\na|b\n-|-":                 "1:1 this caption",
		"| One\n| Two":                               "1:1 this line block",
		"% Title\n% Author":                          "1:1 this title block",
		"# A {-}\n## B {#b - .c}":                    "1:5 the - for .unnumbered, 2:6 the - for .unnumbered",
		"(@good) An example.":                        "1:1 this numbered example",
		"a. One\nb. Two\n\n(i) One\n\n(ii) Two":      "1:1 this list, 4:1 this list",
		"Text\n\n---\ntitle: a\n---":                 "3:1 this metadata below the top of the file",
		"1. x\n   a. One\n   b. Two":                 "2:4 this list",
		"| a | b |\n|---+---|":                       "1:1 this table",

		"![a](my plot.png) on p.\\ 5": "1:1 this link to a path with a space, 1:24 \\ for a non-breaking space",

		"Thanks, @bob and me@doe2020.org: [@bob](u) [@roe2020](u) `[@a]` \\@doe2020 [a @ b] @bob [thanks]": "",
		"# x\n\n## [1.0]\n\na[x], [y], [1](see p. 5), C:\\ drive\n\n- [x] done":                            "",
		"# A {a - b}\n# B \\{-}\n# `{-}`\n# C {.unnumbered}":                                               "",
		"~5 to ~10, 5~8~9, ~/a:~/b, ~~gone~~, 2^8+2^4, a^b^c, ^_^, ^[a-z], `H~2~O`, $x^2+y^2$":             "",
		"C:\\Users\\today, \\n, \\\\cite{a}, `\\newpage`, $\\frac{a}{b}$":                                  "",
		"a\n\n- - -\nb\n\n--- ---\n\nTable: none\n\nA. Smith wrote.\n\n100\n% sure":                        "",
	} {
		_, warnings := read(t, "markdown", reader.Source{Text: text})
		var got []string
		for _, w := range warnings {
			if w.Code != reader.CodePandocMarkdown || !strings.Contains(w.Hint, "-f markdown") {
				t.Errorf("%q: %v", text, w)
			}
			construct, _, _ := strings.Cut(w.Message, " is ")
			got = append(got, fmt.Sprintf("%d:%d %s", w.Start.Line, w.Start.Column, construct))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
		if _, warnings := read(t, "gfm", reader.Source{Text: text}); warnings != nil {
			t.Errorf("%q as gfm: %v", text, warnings)
		}
	}
}

func TestWhatTurnsCitationsOn(t *testing.T) {
	for _, test := range []struct {
		format, laterFile string
		cites, warnings   int
	}{
		{"markdown", "", 0, 2},
		{"markdown", "---\nbibliography:\n---", 0, 2},
		{"markdown+citations", "", 2, 0},
		{"markdown", "---\nbibliography: a.bib\n---", 2, 0},
		{"gfm", "+++\n[[references]]\nid = 'a'\n+++", 2, 0},
		{"markdown-citations", "---\nbibliography: a.bib\n---", 0, 0},
	} {
		doc, warnings := read(t, test.format, reader.Source{Text: "---\nnocite: '[@b]'\n---\n[@a]"}, reader.Source{Text: test.laterFile})
		cites := 0
		for range ast.All[*ast.Cite](doc) {
			cites++
		}
		if cites != test.cites || len(warnings) != test.warnings {
			t.Errorf("%+v: %d citations, and the warnings %v", test, cites, warnings)
		}
	}
}
