package writer_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func TestHTMLPageMathScripts(t *testing.T) {
	formula := paraOf(noteOf(&ast.Math{Text: "x"}))
	checkLacks(t, renderPage(t, nil, writer.HTMLOptions{}, formula), "<script")
	checkLacks(t, renderPage(t, nil, writer.HTMLOptions{Math: writer.MathJax}), "<script")
	checkContains(t, renderPage(t, nil, writer.HTMLOptions{Math: writer.MathJax}, formula), `/tex-chtml.js"></script>`)
	checkContains(t, renderPage(t, nil, writer.HTMLOptions{Math: writer.MathJax, MathURL: `m"j`}, formula), `src="m&#34;j"`)
	checkContains(t, renderPage(t, nil, writer.HTMLOptions{Math: writer.SafeMathJax, MathURL: "m&j"}, formula),
		`["ui/safe"]}};</script>`+"\n"+`<script defer src="m&amp;j">`)
	checkContains(t, renderPage(t, nil, writer.HTMLOptions{Math: writer.KaTeX, MathURL: "k"}, formula),
		`href="k/katex.min.css"`, `src="k/katex.min.js"`, "katex.render")
}

func TestHTMLMathMLIsThePagesDefault(t *testing.T) {
	doc := readDjot(t, "$`x`{#a}")
	const tex, mathML = `class="math inline">\(x\)</span>`, `<span id="a" class="math inline"><math `
	checkContains(t, renderHTML(t, doc, writer.HTMLOptions{}), tex)
	checkContains(t, renderHTML(t, doc, writer.HTMLOptions{Math: writer.MathML}), mathML)
	checkContains(t, renderHTML(t, doc, writer.HTMLOptions{Standalone: true}), mathML)
	checkContains(t, renderHTML(t, doc, writer.HTMLOptions{Standalone: true, Math: writer.PlainTeX}), tex)
}

func TestHTMLMacrosReachEveryFormula(t *testing.T) {
	source := strings.ReplaceAll(`---
title: $'\late'
header-includes: |
  ~~~ =latex
  \newcommand{\head}{1}
  ~~~
---

$'\def\late{2}'

$'\head\late\before'

'\renewcommand{\late}{4}'{=tex}$'\late'
`, "'", "`")
	opts := writer.HTMLOptions{Site: &writer.HTMLSite{TeXDefinitions: []string{`\def\before{3}`}}}
	opts.Report = func(d diag.Diagnostic) { t.Error(d) }
	page := pageOf(t, source, opts)
	checkContains(t, page, "<p></p>", "<mn>1</mn><mn>2</mn><mn>3</mn>", "<semantics><mn>4</mn>")
	checkLacks(t, page, "<code>")
	if got := writer.TeXDefinitions(readDjot(t, source)); len(got) != 3 {
		t.Errorf("got the definitions %q", got)
	}
}

func TestHTMLBadFormulaIsCodeWithOneWarning(t *testing.T) {
	bad := &ast.Math{Type: ast.DisplayMath, Text: `a<\foo`}
	var warnings []diag.Diagnostic
	opts := writer.HTMLOptions{Report: func(d diag.Diagnostic) { warnings = append(warnings, d) }}
	page := renderPage(t, ast.MetaMap{"table-of-contents": ast.MetaBlocks{paraOf(ast.Clone(bad))}}, opts, paraOf(bad))
	checkContains(t, page, `<span class="math display"><code>a&lt;\foo</code></span>`)
	if len(warnings) != 1 || warnings[0].Code != writer.CodeBadFormula || warnings[0].Subject != `\foo` || warnings[0].Nodes[0] != bad {
		t.Errorf("got %+v", warnings)
	}
}

func TestHTMLKeepsFormulasThatPandocReadAsRawTeX(t *testing.T) {
	const align = `\begin{align*}a\end{align*}`
	raw := func(format, text string) ast.Inline { return &ast.RawInline{Format: format, Text: text} }
	doc := documentOf(
		paraOf(raw("tex", align), raw("tex", `\eqref{a}`)),
		&ast.RawBlock{Format: "tex", Text: align},
		paraOf(raw("latex", align), raw("tex", `\begin{center}a\end{center}`), raw("tex", `\newpage`)),
	)
	const display = `<span class="math display">\[` + align + `\]</span>`
	checkHTML(t, doc, writer.HTMLOptions{}, "<p>"+display+`<span class="math inline">\(\eqref{a}\)</span></p>`+"\n<p>"+display+"</p>\n<p></p>\n")
	checkContains(t, renderHTML(t, doc, writer.HTMLOptions{Standalone: true}), "<mi>a</mi>")
}
