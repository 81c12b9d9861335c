package crossref_test

import (
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// author writes a document in which all that may get a number has a word of its own,
// such as w12, on the same line as the number.
type author struct {
	labeller
	ids   []string
	notes string
}

func (a *author) word() string {
	a.words++
	return fmt.Sprint("w", a.words)
}

func (a *author) id(prefixes string) string {
	a.ids = append(a.ids, a.pick(prefixes)+":"+a.word())
	return a.ids[len(a.ids)-1]
}

// often returns text three times in four.
func (a *author) often(text func() string) string {
	if a.IntN(4) == 0 {
		return ""
	}
	return text()
}

func (a *author) label(prefixes string) string {
	return a.often(func() string { return "{#" + a.id(prefixes) + "}" })
}

func (a *author) formula() string {
	row := func(tabs string) string {
		return `\text{` + a.word() + "} " + tabs + " b" + a.often(func() string { return `\label{` + a.id("eq,seq") + "}" })
	}
	labelled := func(tabs string) string { return `\text{` + a.word() + "} " + tabs + ` b \label{` + a.id("eq") + "}" }
	in := func(name, tex string) string { return "$$`" + `\begin{` + name + "}" + tex + `\end{` + name + "}`" }
	switch a.IntN(12) {
	case 0:
		return in(a.pick("align,align*,flalign"), row("&=")+" \\\\\n"+a.pick(`,\intertext{so}`)+row("&="))
	case 1:
		return in("gather", row("=")+" \\\\\n"+row("="))
	case 2:
		return in("eqnarray", row("&=&")+" \\\\\n"+row("&=&"))
	case 3:
		return in(a.pick("align,flalign"), `a &= b \\`+a.pick(`,\intertext{so}`)+` c &= d`) + "{#" + a.id("eq") + "}"
	case 4:
		return in(a.pick("multline,gather"), `a \\ b`) + a.label("eq")
	case 5:
		return in("equation", row("="))
	case 6:
		return in("subequations", `\label{`+a.id("eq")+`}\begin{align}`+labelled("&=")+" \\\\\n"+row("&=")+`\end{align}`)
	case 7:
		return in("subequations", `\begin{equation}`+labelled("=")+"\\end{equation}\n\\begin{equation}"+labelled("=")+`\end{equation}`)
	case 8:
		return "$$`" + labelled("&=") + " \\\\\n" + labelled("&=") + "`"
	case 9:
		return "$$`" + a.pick(`a &= b \\ &= c,a \\ b,\begin{align} a &= b \end{align}.`) + "`{#" + a.id("eq") + "}"
	}
	return "$$`" + `\text{` + a.word() + "}" + a.pick(`,,\tag{T}`) + "`" + a.label("eq,seq")
}

func (a *author) block() string {
	switch a.IntN(12) {
	case 0, 1:
		return a.label("sec") + a.pick(",,,,,,{.unnumbered},{number=7},{.appendix}") + "\n" + a.pick("#,##,##,###") + " " + a.word()
	case 2:
		return "> # " + a.word()
	case 3:
		return a.label("fig,sfig") + "\n![](dot.png)\n^ " + a.word()
	case 4:
		return a.label("tbl") + "\n| a |\n^ " + a.word()
	case 5:
		return a.label("thm,lem,rem,conj") + "\n::: " + a.pick("theorem,lemma,conjecture") + "\n" + a.word() + "\n:::"
	case 6:
		return "| $$`x`{#" + a.id("eq") + "} |"
	case 7:
		name := a.word()
		a.notes += "\n\n[^" + name + "]: Note.\n\n  " + a.pick("$$`y`{#eq:"+name+"},![](dot.png){#fig:"+name+"}")
		a.ids = append(a.ids, regexp.MustCompile(`\w+:`+name).FindString(a.notes))
		return "Once[^" + name + "] and again[^" + name + "]."
	}
	return a.formula()
}

func (a *author) document() string {
	text := "---\nchapters: " + a.pick("true,false") + `
crossref:
  kinds:
    conj: {name: Conjecture, counter: thm}
    lem: {counter: thm}
    sfig: {prefix: S, like: fig}
    seq: {prefix: S, like: eq}
---
`
	for range 60 {
		text += "\n\n" + a.block()
	}
	for _, id := range a.ids {
		text += "\n\n" + fmt.Sprint("r", a.words, id[strings.Index(id, "w"):]) + " @" + id
	}
	return text + a.notes + "\n"
}

var (
	equationNumber = regexp.MustCompile(`\([A-Z\d.]+\)`)
	wordOnLine     = regexp.MustCompile(`^(.*?)\b((?:r\d+)?w\d+)\b(.*)$`)
)

// numbersIn returns what stands on the line of each word, and the equations' numbers.
func numbersIn(text string) map[string]string {
	found := map[string]string{}
	for line := range strings.Lines(text) {
		line = strings.Join(strings.Fields(line), " ")
		for _, number := range equationNumber.FindAllString(line, -1) {
			found[number] = "shown"
		}
		if parts := wordOnLine.FindStringSubmatch(line); parts != nil && parts[2][0] == 'r' {
			found[parts[2]] = parts[3]
		} else if parts != nil {
			found[parts[2]] = strings.Trim(strings.TrimPrefix(parts[1], "Chapter"), " .") + equationNumber.FindString(parts[3])
		}
	}
	return found
}

func numbersOfHTML(t *testing.T, text string) map[string]string {
	page := convert(t, pipeline.Pipeline{Transforms: pipeline.Transforms{NumberSections: true}}, crossref.Options{}, text)
	for _, rule := range [][2]string{
		{`\\tag\{(.*?)\}`, "($1)"}, {`(?m)^.*\\text\{(w\d+)\}`, "$1"}, {`\n\\end\{\w+\}\\\]`, ""}, {`<[^>]*>`, ""},
	} {
		page = regexp.MustCompile(rule[0]).ReplaceAllString(page, rule[1])
	}
	return numbersIn(html.UnescapeString(page))
}

func TestPDFsShowTheNumbersOfTheHTML(t *testing.T) {
	documents := uint64(1)
	if os.Getenv("CI") != "" {
		documents = 4
	}
	for _, format := range []string{"typst", "latex"} {
		for seed := range documents {
			text := (&author{labeller: labeller{Rand: rand.New(rand.NewPCG(seed, 1))}}).document()
			want := numbersOfHTML(t, text)
			for _, target := range []string{format, "json"} {
				t.Run(fmt.Sprint(format, " from ", target, " ", seed), func(t *testing.T) {
					if diff := cmp.Diff(want, numbersIn(pdfText(t, format, target, text, "-N"))); diff != "" || len(want) < 60 {
						t.Errorf("(-HTML +PDF):\n%s\nof:\n%s", diff, text)
					}
				})
			}
		}
	}
}

func TestAFormulaThatPandocCannotConvertKeepsItsNumber(t *testing.T) {
	for _, target := range []string{"typst", "json"} {
		text := pdfText(t, "typst", target, "$$`\\argmin_x f`{#eq:a}\n\n@eq:a", "--quiet")
		if !strings.Contains(text, "(1)") || !regexp.MustCompile(`Equation\s1`).MatchString(strings.ReplaceAll(text, "\u00a0", " ")) {
			t.Errorf("from %s: %s", target, text)
		}
	}
}

func TestLaTeXUsesTheAuthorsTheoremsAndLabels(t *testing.T) {
	const text = "{#thm:a}\nFirst.\n\n{#lem:b}\nSecond.\n\n$$`\\begin{align} a \\label{own} \\\\ b \\label{eq:b} \\end{align}`\n\n" +
		"See `\\ref{lem:b}, \\eqref{own}, \\eqref{eq:b}`{=latex}."
	got := pdfText(t, "latex", "latex", text, "-V",
		`header-includes=\usepackage{amsthm}\newtheorem{main}{Main}[section]\newtheorem{theorem}[main]{Satz}\newtheorem{lemma}[main]{Hilfssatz}`)
	for _, want := range []string{"Satz 1. First.", "Hilfssatz 1. Second.", "See 1, (1), (2)."} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}
