package crossref

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

type latex struct{}

func (latex) format() string { return "latex" }

// latexHeadings defines \crossrefnumber, which gives the next heading a number whatever
// its level and the class, and \crossrefrestore, which undoes that.
const latexHeadings = `\makeatletter
\gdef\crossref@let#1#2{\@for\crossref@level:=chapter,section,subsection,subsubsection,paragraph,subparagraph\do{%
  \expandafter\let\csname#1\crossref@level\expandafter\endcsname\csname#2\endcsname}}
\gdef\crossrefnumber#1{\crossref@let{crossref@}{the\crossref@level}\def\crossref@number{#1}\crossref@let{the}{crossref@number}}
\gdef\crossrefrestore{\crossref@let{the}{crossref@\crossref@level}}
\makeatother
`

func (latex) heading(r *rewriter, it *item) (before, after string) {
	before = r.once(latexHeadings)
	if it.role == appendix {
		before += r.once(`\appendix`)
	}
	return before + `\crossrefnumber{` + escapeLaTeX(it.number.String()) + "}", `\crossrefrestore`
}

// numbered leaves the word to the class, unless the author chose a word or a language.
// To keep the separator from a caption with no text, it knows the package caption,
// KOMA-Script, and the colon that the standard classes put after \fnum@….
func (latex) numbered(r *rewriter, it *item, hasText bool) (before, after string) {
	float := floatNames[it.kind.form]
	before = fmt.Sprintf(`\begingroup\def\the%s{%s}`, float, escapeLaTeX(it.number.String()))
	if title := r.words.title(it.role); title != capitalized(float) || r.index.settings.lang != "" {
		before += fmt.Sprintf(`\def\%sname{%s}`, float, escapeLaTeX(title))
	}
	if !hasText {
		before += fmt.Sprintf(`\makeatletter\ifdefined\captionsetup\captionsetup{labelsep=none}\else\def\captionformat{}`+
			`\let\crossref@label\fnum@%s\def\fnum@%[1]s{\crossref@label\@ifnextchar:\@gobble\relax}\fi\makeatother`, float)
	}
	return before, `\endgroup`
}

// unnumbered does without packages. A longtable has a \caption of its own.
func (latex) unnumbered(block ast.Block) (before, after string) {
	if figure, ok := block.(*ast.Figure); ok {
		before = `\begingroup\renewcommand{\caption}[2][]{\par\vskip\abovecaptionskip\phantomsection#2\par}`
		if skim.Contains[*ast.Figure](figure.Blocks...) { // for which pandoc 3 loads the package subcaption
			before += `\ifdefined\subcaption\captionsetup[sub]{labelformat=empty}\fi`
		}
		return before, `\endgroup`
	}
	return `\begingroup\makeatletter\def\LT@c@ption#1[#2]#3{\LT@makecaption\@gobble\fnum@table{#3}}\makeatother`, `\endgroup`
}

func (latex) row(cells int) (before, between, after string) {
	cell := fmt.Sprintf(`\begin{minipage}[t]{%.3f\linewidth}\vspace{0pt}\centering\small`, 0.98/float64(cells))
	return `\medskip` + cell, `\end{minipage}\hfill` + cell, `\end{minipage}`
}

func (latex) list(f form) string { return `\csname @starttoc\endcsname{` + listKeys[f] + "}" }

// latexAnchor returns a label for which \ref gives number.
func latexAnchor(label, number string) []ast.Inline {
	return rawInline(latex{}, `{\protect\phantomsection\expandafter\def\csname @currentlabel\endcsname{`+number+`}\label{`+label+"}}")
}

// hasShortForm reports whether block has a heading or a caption with a footnote.
// Pandoc then writes that text a second time, as in \caption[…], where the "]" of a
// link would end it.
func hasShortForm(block ast.Block, it *item) bool {
	var text []ast.Block
	switch block.(type) {
	case *ast.Header:
		text = []ast.Block{block}
	case *ast.Figure, *ast.Table:
		text = partsOf(block).caption.Blocks
	case *ast.Div:
		if it != nil && it.kind.form <= table {
			text = partsOf(block).caption.Blocks
		}
	}
	return skim.Contains[*ast.Note](text...)
}

// latexTheorems defines \crossreftheorem, which gives a number to the next counter that
// is stepped, since an environment of the author's may share that of any other.
const latexTheorems = `\global\let\crossrefstep\stepcounter
\gdef\crossreftheorem#1{\def\stepcounter##1{\let\stepcounter\crossrefstep\stepcounter{##1}\expandafter\def\csname the##1\endcsname{#1}}}
`

// latexStatement returns a theorem as an environment: the one that the author or the
// class has under its name, or else a new one.
func (r *rewriter) latexStatement(div *ast.Div, it *item, title []ast.Inline) []ast.Block {
	var l latex
	environment, class := "crossref-"+latexLabel(it.role.key), latexLabel(it.role.class)
	r.opening += r.once(latexTheorems) + r.once(fmt.Sprintf(`\ifcsname the%s\endcsname\newenvironment{%s}{\begin{%[1]s}}{\end{%[1]s}}`+
		`\else\newtheorem{%[2]s}{%s}\fi`+"\n", class, environment, escapeLaTeX(r.words.title(it.role))))
	begin := rawInline(l, `\begin{`+environment+"}")
	if len(title) > 0 {
		begin = slices.Concat(begin, rawInline(l, "[{"), title, rawInline(l, "}]"))
	}
	label := `\let\stepcounter\crossrefstep`
	if div.ID != "" {
		label, div.ID = label+`\label{`+latexLabel(div.ID)+"}", ""
	}
	if !slices.Contains([]string{"thm", "lem", "cor", "prop"}, cmp.Or(it.role.like, it.role.key)) {
		label += `\upshape`
	}
	div.Blocks = r.between(l, `\begingroup\crossreftheorem{`+escapeLaTeX(it.number.String())+"}",
		slices.Insert(div.Blocks, 0, newPlain(append(begin, rawInline(l, label)...))), `\end{`+environment+`}\endgroup`)
	return []ast.Block{div}
}

// latexLabel spells an identifier as pandoc's LaTeX writer does.
func latexLabel(id string) string {
	var label strings.Builder
	for _, r := range id {
		if !isNotInKey(r) || strings.ContainsRune("+=:;.", r) {
			label.WriteRune(r)
		} else {
			fmt.Fprintf(&label, "ux%x", r)
		}
	}
	return label.String()
}

func escapeLaTeX(text string) string { return latexEscapes().Replace(text) }

var latexEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`, "{", `\{`, "}", `\}`,
		`\`, `\textbackslash{}`, "~", `\~{}`, "^", `\^{}`)
})
