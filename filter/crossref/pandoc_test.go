package crossref_test

import (
	"archive/zip"
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

func output(t *testing.T, stdin, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.Command(program, args...)
	command.Dir, command.Stdin, command.Stderr = "testdata", strings.NewReader(stdin), &stderr
	out, err := command.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%v: %v\n%s", command, err, &stderr)
	}
	return string(out)
}

// build has pandoc make a file of the source of that name in testdata, filtered for target.
func build(t *testing.T, target string, safe bool, name string, args ...string) string {
	t.Helper()
	return buildText(t, target, safe, testenv.ReadFile(t, "testdata/"+strings.TrimSuffix(name, filepath.Ext(name))+".dj"), name, args...)
}

func buildText(t *testing.T, target string, safe bool, text, name string, args ...string) string {
	t.Helper()
	p := pipeline.Pipeline{Target: strings.Split(target, "+")[0], Writer: pipeline.JSON{}}
	if safe {
		p.Transforms.Safe = &transform.SafeOptions{}
	}
	json := convert(t, p, crossref.Options{NoRaw: safe, PandocFormat: target}, text)
	path := filepath.Join(t.TempDir(), name)
	output(t, json, testenv.Tool(t, testenv.Pandoc), append(args, "--from=json", "--output="+path)...)
	return path
}

// pdfText returns the text of the PDF that pandoc makes by way of format.
func pdfText(t *testing.T, format, target, text string, args ...string) string {
	t.Helper()
	pdf := buildText(t, target, false, text, "a.pdf", append(args, engineFor(t, format))...)
	return output(t, "", testenv.Program(t, "pdftotext"), "-layout", pdf, "-")
}

// checkText wants the same words and numbers of every format.
func checkText(t *testing.T, text string, more ...string) {
	t.Helper()
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, "\u2060", "")), " ")
	for _, want := range append(more,
		"References: Figure 1.1, Figure A.1, Figure 1.2b, Tab & co 1.1, Tab & co A.1, Equation 1.1, Equation A.1, "+
			"Theorem 1.1, Listing 1.1, Section 1.1, Appendix A, Section A.1.",
		"Figure 1.1: First figure of Chapter 1", "Figure 1.2: A pair", "Figure A.1: Last figure", "(b) Right",
		"Tab & co 1.1: First table", "Tab & co A.1: Last table", "Theorem 1.1 (Euclid)", "Listing 1.1: Some code",
		"(1.1)", "(A.1)", "(T)", "List of Figures", "Tab & co A.2", "Figure A.2", "(b) Two",
		"tag is Equation T, and Figure A.3b is in a row.") {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
	if notes := strings.Count(text, "A note in a caption"); notes > 1 {
		t.Errorf("the note is there %d times in:\n%s", notes, text)
	}
	if twice := regexp.MustCompile(`\d: (Figure|Tab &|Unnumbered)|\(b\) \(b\)|\?\?|again ?\]|A\.2 ?:`).FindString(text); twice != "" {
		t.Errorf("do not want %q in:\n%s", twice, text)
	}
}

// engineFor returns the option that has pandoc make a PDF by way of format.
func engineFor(t *testing.T, format string) string {
	t.Helper()
	if format == "typst" {
		// Pandoc finds the pictures for Typst only if it is given no path to it.
		t.Setenv("PATH", filepath.Dir(testenv.Tool(t, testenv.Typst))+string(os.PathListSeparator)+os.Getenv("PATH"))
		return "--pdf-engine=typst"
	}
	testenv.Slow(t)
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("there is no LaTeX, which is too large to ask of CI")
	}
	return "--pdf-engine=pdflatex"
}

func TestPDF(t *testing.T) {
	for _, format := range []string{"typst", "latex"} {
		for name, test := range map[string]struct {
			target string
			safe   bool
			args   []string
			more   []string
		}{
			"known":                {format, false, []string{"-N", "-V", "documentclass=report"}, []string{"1.1 Under Chapter 1", "A.1 More", "1.1’s"}},
			"without numbers":      {format, false, nil, []string{"Under Chapter 1"}},
			"through a pipe":       {"json", false, []string{"-N"}, []string{"A Data", "A.1 More", "1.1’s"}},
			"without any raw text": {format, true, nil, nil},
		} {
			t.Run(format+" "+name, func(t *testing.T) {
				pdf := build(t, test.target, test.safe, "book.pdf", append(test.args, engineFor(t, format))...)
				text := output(t, "", testenv.Program(t, "pdftotext"), "-layout", pdf, "-")
				checkText(t, strings.NewReplacer("-\n", "", "\u00ad\n", "").Replace(strings.ReplaceAll(text, "\n ", "\n")), test.more...)
			})
		}
	}
}

func TestLayoutOfPDF(t *testing.T) {
	for _, format := range []string{"typst", "latex"} {
		for _, target := range []string{format, "json"} {
			t.Run(format+" from "+target, func(t *testing.T) {
				pdf := build(t, target, false, "layout.pdf", "-N", engineFor(t, format))
				text := output(t, "", testenv.Program(t, "pdftotext"), "-layout", pdf, "-")
				text = regexp.MustCompile("[ \u200b\f]+").ReplaceAllString(text, " ")
				for _, want := range []string{
					`\(a\) One \(b\) Two\n`, `\(c\) Three \(d\) Four\n`, `Figure 1.1: A grid`,
					`(?m)^ ?2 In a div`, `(?m)^ ?2.1 On Figure 1.1 in Chapter 2`, `Figure 2.1: After the div`,
					`Table 2.1: Two panels`, `(?m)^ ?B Second appendix`, `Figure 1.1d, Figure 2.1, Equation x, Equation 2.1, Appendix B`,
				} {
					if !regexp.MustCompile(want).MatchString(text) {
						t.Errorf("want %q in:\n%s", want, text)
					}
				}
			})
		}
	}
}

func TestBookmarksOfLaTeXHaveNumbers(t *testing.T) {
	text := testenv.ReadFile(t, build(t, "latex", false, "layout.tex", "--wrap=none"))
	if want := "{On Figure~1.1 in Chapter~2}"; !strings.Contains(text, want) {
		t.Errorf("want %q in:\n%s", want, text)
	}
}

func TestWord(t *testing.T) {
	pandoc := testenv.Tool(t, testenv.Pandoc)
	for _, target := range []string{"docx", "json", "docx+native_numbering"} {
		docx := build(t, target, false, "book.docx", "-N", "--to="+strings.Replace(target, "json", "docx", 1))
		checkText(t, output(t, "", pandoc, docx, "--to=plain", "--wrap=none", "--quiet"), "A.1 More")
	}
}

func TestLinksInEPUBReachTheirTargets(t *testing.T) {
	links := regexp.MustCompile(`<a href="([^"#]*)#([^"]*)"`)
	for _, target := range []string{"epub", "json"} {
		epub, err := zip.OpenReader(build(t, target, false, "book.epub", "-N", "--quiet"))
		if err != nil {
			t.Fatal(err)
		}
		defer epub.Close()
		read := func(name string) string {
			text, err := fs.ReadFile(epub, "EPUB/text/"+name)
			if err != nil {
				t.Fatal(err)
			}
			return string(text)
		}
		if want := `href="ch003.xhtml#tbl:b">Tab &amp; co A.1<`; !strings.Contains(read("ch002.xhtml"), want) {
			t.Errorf("%s: want %q in:\n%s", target, want, read("ch002.xhtml"))
		}
		for _, name := range []string{"title_page.xhtml", "ch001.xhtml", "ch002.xhtml", "ch003.xhtml"} {
			for _, link := range links.FindAllStringSubmatch(read(name), -1) {
				if !strings.Contains(read(cmp.Or(link[1], name)), ` id="`+link[2]+`"`) {
					t.Errorf("%s: %s> in %s leads nowhere", target, link[0], name)
				}
			}
		}
	}
}

func TestLinksInXMLReachTheirTargets(t *testing.T) {
	for format, spelling := range map[string]struct{ link, target, colon string }{
		"opendocument": {`href="#`, `text:name="`, ":"},
		"docbook":      {`linkend="`, `xml:id="`, ":"},
		"jats":         {`rid="`, ` id="`, "U003A"},
	} {
		for _, target := range []string{format, "json"} {
			text := testenv.ReadFile(t, build(t, target, false, "book.xml", "--to="+format, "--quiet"))
			for id := range strings.FieldsSeq("fig:a fig:pair fig:right fig:row2 fig:bare tbl:b eq:a thm:a lst:a sec:more") {
				id = strings.Replace(id, ":", spelling.colon, 1) + `"`
				if !strings.Contains(text, spelling.link+id) || !strings.Contains(text, spelling.target+id) {
					t.Errorf("%s as %s: want a link and a target for %s", target, format, id)
				}
			}
		}
	}
}

func TestPlainTextKeepsCaptions(t *testing.T) {
	checkText(t, testenv.ReadFile(t, build(t, "plain", false, "book.txt", "--to=plain", "--quiet")))
}
