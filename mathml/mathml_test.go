package mathml

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func examples(t testing.TB) []testenv.Example { return testenv.Examples(t, "testdata/formulas.test") }

// body returns the markup within <semantics>, without the annotation.
func body(t *testing.T, c *Converter, tex string, display bool) string {
	t.Helper()
	out, err := c.Append(nil, tex, display)
	if err != nil {
		t.Fatalf("%.80s: %v", tex, err)
	}
	_, rest, _ := strings.Cut(string(out), "<semantics")
	_, rest, _ = strings.Cut(rest, ">")
	rest, _, _ = strings.Cut(rest, "<annotation")
	return rest
}

func TestExamples(t *testing.T) {
	for _, example := range examples(t) {
		got := body(t, &Converter{}, strings.TrimSpace(example.Input), example.Info != "inline")
		if diff := cmp.Diff(strings.ReplaceAll(example.Want, "\n", ""), got); diff != "" {
			t.Errorf("%s: %s(-want +got)\n%s", example.Name, example.Input, diff)
		}
	}
}

func TestSpellingsOfOneFormula(t *testing.T) {
	for _, same := range [][2]string{
		{`\frac12 x^23`, `\frac{1}{2} x^{2}3`},
		{`{a \over b}`, `\frac ab`},
		{`{n \choose k}`, `\binom nk`},
		{`\root 3 \of x`, `\sqrt[3]x`},
		{`f'^2`, `f^{\prime 2}`},
		{`α ≤ ∑_i β → ℝ`, `\alpha \le \sum_i \beta \to \mathbb R`},
		{`\not= \not\in \not\exists`, `\ne \notin \nexists`},
		{`{\bf x} {\rm ab} {\cal O}`, `\mathbf x \mathrm{ab} \mathcal O`},
		{`a + \dots + b, \dots`, `a + \cdots + b, \ldots`},
		{"a % comment\n + b \\label{eq:a} \\nonumber", `a+b`},
		{`\begin{equation} x \end{equation}`, `x`},
		{`a &= b \\ &= c \\`, `\begin{align*} a &= b \\ &= c \end{align*}`},
		{`\pmatrix{a \cr b}`, `\begin{pmatrix} a \\ b \end{pmatrix}`},
		{`\begin{array}{*{2}{r}|l} a&b&c \end{array}`, `\begin{array}[t]{r r | l} a&b&c \end{array}`},
		{`\begin{aligned} [a] \\ [b] \end{aligned}`, `\begin{aligned} \lbrack a] \\ \lbrack b] \end{aligned}`},
		{`\kern-1.5 pt \hspace{1000cm}`, `\mkern{-2.7mu} \hskip 40em`},
		{`\color[RGB]{255,0,0} x`, `\definecolor{c}{HTML}{ff0000} \color c x`},
		{`a \buildrel ! \over = b \hskip 1em plus 2fil minus 1pt c`, `a \overset!= b \quad c`},
		{`\SI{1.5e-3}{\kilo\gram\per\square\meter\per\second}`, `{1.5\times10^{-3}\,\mathrm{kg\,m^{-2}\,s^{-1}}}`},
		{`\si{kg.m/s^2} \unit{\meter\cubed} \ang{30}`, `{\mathrm{kg\,m/s^2}} {\mathrm{m^3}} {30°}`},
		{`X \not\!\perp Y \slashed D`, `X \not\perp Y \not D`},
		{`\braket{a}{b} \braket{a|b}{c}`, `{\langle a|b\rangle} {\langle a|b\rangle} c`},
		{`\Braket{a|\left|b\right|}`, `\left\langle a\middle|\left|b\right|\right\rangle`},
		{`\text{\(x\) \textbf a}`, `\text{$x$ {\bfseries a}}`},

		{`\newcommand{\f}[2][n]{#2^#1} \f x \f[3]{y}`, `x^n y^3`},
		{`\def\f(#1,#2){#2#1} \f(a,b)`, `ba`},
		{`\def\a#1{\def\b##1{#1##1}} \a x \b y`, `xy`},
		{`\def\v{ab} \hat\v`, `\hat{ab}`},
		{`\def\bb{\mathbb} x^\bb{R}`, `x^{\mathbb R}`},
		{`\let\old\sqrt \renewcommand\sqrt[1]{\old{#1}!} \sqrt x`, `\sqrt x!`},
		{`\def\a{x} \providecommand\a{y} \providecommand\b{z} \a\b`, `xz`},
		{`\DeclareMathOperator*{\am}{am} \am_x`, `\operatorname*{am}_x`},
		{`\DeclarePairedDelimiter\abs\lvert\rvert \abs{x} \abs*{y} \abs[\big]{z}`, `\lvert x\rvert \left\lvert y\right\rvert \bigl\lvert z\bigr\rvert`},
		{`\newenvironment{m}[1]{\left(\begin{array}{#1}}{\end{array}\right)} \begin{m}{r} a \end{m}`, `\left(\begin{array}{r} a \end{array}\right)`},
		{`\def\mathrm{x} a \bmod b`, `a \bmod b`},
	} {
		if diff := cmp.Diff(body(t, &Converter{}, same[1], true), body(t, &Converter{}, same[0], true)); diff != "" {
			t.Errorf("%s differs from %s:\n%s", same[0], same[1], diff)
		}
	}
}

var faults = map[string]string{
	`x \foo y`:                         `unknown command \foo`,
	`\href{javascript:x}{y}`:           `unknown command \href`,
	`\begin{tikzcd}\end{tikzcd}`:       `unknown environment tikzcd`,
	`\begin{matrix}\end{array}`:        `\begin{matrix} is ended by \end{array}`,
	`\begin{matrix} a`:                 `\end is missing`,
	`{a`:                               `} is missing`,
	`a}`:                               `unexpected }`,
	`{a & b}`:                          `unexpected &`,
	`\left( a`:                         `\right is missing`,
	`a \right)`:                        `unexpected \right`,
	`\left a \right)`:                  `\left must be followed by a delimiter`,
	`\frac{a}`:                         `\frac lacks an argument`,
	`x^`:                               `^ lacks an argument`,
	`x^a^b`:                            `a double superscript needs braces`,
	`x_a_b`:                            `a double subscript needs braces`,
	`a \over b \over c`:                `\over needs braces, since its group has another fraction`,
	`x \tag1 \tag2`:                    `a row has more than one \tag`,
	`\text{$x}`:                        `$ is missing before }`,
	`\color{red" onclick="x} y`:        `unknown colour "red\"onclick=\"x"`,
	`\colorbox{red;position:fixed}{y}`: `unknown colour "red;position:fixed"`,
	`\hspace{1em;color:red}`:           `"1em;color:red" is not a length`,
	`\begin{array}{*{99}{*{99}c}}\end{array}`: `cannot repeat the columns "*{99}c" 99 times`,
	"a\x00":                        `unexpected "\x00"`,
	`\def\a{\a}\a`:                 `a macro is endless, or macros expand to more than the limit`,
	`\def\a#1{\a{#1#1}}\a x`:       `a macro is endless, or macros expand to more than the limit`,
	strings.Repeat("a", 300_001):   `the formula has more than 300000 bytes`,
	strings.Repeat("{", 300):       `the formula is nested too deeply`,
	strings.Repeat(`\sqrt`, 300):   `the formula is nested too deeply`,
	strings.Repeat(`\left(`, 300):  `the formula is nested too deeply`,
	strings.Repeat(`\text{$`, 300): `the formula is nested too deeply`,
}

func TestFaults(t *testing.T) {
	for tex, want := range faults {
		out, err := new(Converter).Append([]byte("kept"), tex, true)
		failure, _ := errors.AsType[*Error](err)
		if failure == nil || failure.Message != want || string(out) != "kept" {
			t.Errorf("%.60s: got %.60q and %v, want %s", tex, out, err, want)
		}
	}
}

func TestDelimitersGrowOnlyAroundWhatIsTall(t *testing.T) {
	for want, contents := range map[bool][]string{
		false: {`x`, `x_i^2 + \sin y`, `\hat x`, `\text{a} \left[b\right]`},
		true: {`\frac ab`, `\sum x`, `\lim_a x`, `x^{y^z}`, `\sqrt x`, `{\Large x}`, `\rule{1em}{3em}`, `\vphantom{\frac ab}`,
			`\bigl[ x`, `\substack{a\\b}`, `\overset ab`, `\color{red} \left[\frac ab\right]`},
	} {
		for _, tex := range contents {
			if got := body(t, &Converter{}, `\left(`+tex+`\right)`, true); strings.Contains(got, `<mo stretchy="true">(`) != want {
				t.Errorf("%s: want growth to be %v: %s", tex, want, got)
			}
		}
	}
}

func TestTextIsEscaped(t *testing.T) {
	out, err := new(Converter).Append(nil, "\\text{</mtext><b>\\&} % </annotation>\x01", false)
	want := `<mtext>&lt;/mtext&gt;&lt;b&gt;&amp;</mtext><annotation encoding="application/x-tex">` +
		`\text{&lt;/mtext&gt;&lt;b&gt;\&amp;} % &lt;/annotation&gt;` + "\ufffd</annotation>"
	if err != nil || !strings.Contains(string(out), want) {
		t.Errorf("got %s and %v", out, err)
	}
}

func TestMacrosLastForTheDocument(t *testing.T) {
	var c Converter
	c.Define(`\usepackage{x} text \newcommand{\a}{x} % \newcommand{\a}{z}`)
	if out, err := c.Append(nil, `\def\b{y}`, true); len(out) > 0 || err != nil {
		t.Errorf("a definition gave %s and %v", out, err)
	}
	for range 20 {
		if _, err := c.Append(nil, `\def\endless{\endless x}\endless`, false); err == nil {
			t.Fatal("no error for an endless macro")
		}
	}
	if got, want := body(t, &c, `\a\b`, false), "<mrow><mi>x</mi><mi>y</mi></mrow>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExpansionIsLimitedForTheWholeDocument(t *testing.T) {
	c := Converter{MaxExpansion: 512 << 10}
	c.Define(`\def\a{` + strings.Repeat("x", 5000) + `}`)
	var out []byte
	for range 5000 {
		out, _ = c.Append(out, `\a`, false)
	}
	if len(out) == 0 || len(out) > 512<<10 {
		t.Errorf("got %d bytes", len(out))
	}
}

// Quadratic work on any of these would take minutes.
func TestLongFormulas(t *testing.T) {
	const n = 10_000
	for _, tex := range []string{
		strings.Repeat(`a+`, n),
		strings.Repeat(`\color{red}a\displaystyle `, n),
		`\mathrm{` + strings.Repeat(`a`, n) + `}` + strings.Repeat("1", n),
		`\text{` + strings.Repeat(`a\'e `, n) + `}`,
		strings.Repeat(`a&`, n) + strings.Repeat(`\\ b\tag1`, n),
		strings.Repeat(`\binom{n}{k} \iff `, n),
	} {
		if out := body(t, &Converter{}, tex, true); len(out) > 100*len(tex) {
			t.Errorf("%.30s: %d bytes from %d", tex, len(out), len(tex))
		}
	}
}

func TestEverySymbolAndMacroConverts(t *testing.T) {
	for name := range symbols() {
		checkMarkup(t, name, []byte(body(t, &Converter{}, "a "+name+" b", true)))
	}
	for name := range builtinMacros() {
		_, err := new(Converter).Append(nil, name+"{a}{b}{c}", true)
		if failure, ok := errors.AsType[*Error](err); ok && failure.Unknown != "" {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestKnows(t *testing.T) {
	for want, names := range map[bool]string{
		true:  `frac alpha left right hline multicolumn text , \ { align* pmatrix array newcommand`,
		false: `input write18 csname catcode href includegraphics filecontents frac* a}b`,
	} {
		for name := range strings.FieldsSeq(names) {
			if Knows(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
