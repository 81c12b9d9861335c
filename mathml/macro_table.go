package mathml

import (
	"strconv"
	"strings"
	"sync"
)

// builtinMacros parses builtinMacroTable on first use.
var builtinMacros = sync.OnceValue(func() map[string]*macro {
	macros := map[string]*macro{}
	for line := range strings.Lines(strings.TrimSpace(builtinMacroTable)) {
		names, body, _ := strings.Cut(strings.TrimSpace(line), " := ")
		count := 0
		for strings.Contains(body, "#"+strconv.Itoa(count+1)) {
			count++
		}
		m := newMacro(count, builtinTokens(body))
		for name := range strings.FieldsSeq(names) {
			macros[name] = m
		}
	}
	return macros
})

// builtinMacroTable has the commands that others can spell.
const builtinMacroTable = `
\bgroup := {
\egroup := }
\sp := ^
\sb := _
\cr \newline \tabularnewline := \\
\iff := \;\Longleftrightarrow\;
\implies := \;\Longrightarrow\;
\impliedby := \;\Longleftarrow\;
\And := \mathrel{\&}
\colon := \mskip2mu\mathord{:}\mskip6mu
\Coloneqq \dblcoloneqq := \mathrel{::=}
\dblcolon := \mathrel{::}
\coloneq \colonequals := \coloneqq
\ldotp := \mathpunct{.}
\cdotp := \mathpunct{\cdot}
\bmod := \mathbin{\mathrm{mod}}
\mod := \mkern12mu\mathrm{mod}\,\,#1
\pod := \mkern8mu(#1)
\pmod := \pod{\mathrm{mod}\mkern6mu#1}
\limsup := \operatorname*{lim\,sup}
\liminf := \operatorname*{lim\,inf}
\injlim := \operatorname*{inj\,lim}
\projlim := \operatorname*{proj\,lim}
\argmax := \operatorname*{arg\,max}
\argmin := \operatorname*{arg\,min}
\varlimsup := \mathop{\overline{\mathrm{lim}}}
\varliminf := \mathop{\underline{\mathrm{lim}}}
\varinjlim := \mathop{\underrightarrow{\mathrm{lim}}}
\varprojlim := \mathop{\underleftarrow{\mathrm{lim}}}
\operatornamewithlimits := \operatorname*
\idotsint := \int\cdots\int
\smallint := \mathop{\textstyle\int}\nolimits
\dfrac := \genfrac{}{}{}0
\tfrac := \genfrac{}{}{}1
\binom := \genfrac(){0pt}{}
\dbinom := \genfrac(){0pt}0
\tbinom := \genfrac(){0pt}1
\nicefrac \sfrac := {{}^{#1}\!/\!{}_{#2}}
\stackrel := \mathrel{\overset{#1}{#2}}
\stackbin := \mathbin{\overset{#1}{#2}}
\overunderset := \overset{#1}{\underset{#2}{#3}}
\sideset := \mathop{{}#1\!\mathop{#3}\nolimits#2}
\cancelto := {\cancel{#2}}^{#1}
\substack := \begin{subarray}{c}#1\end{subarray}
\matrix := \begin{matrix}#1\end{matrix}
\pmatrix := \begin{pmatrix}#1\end{pmatrix}
\cases := \begin{cases*}#1\end{cases*}
\eqalign := \begin{aligned}#1\end{aligned}
\displaylines := \begin{gathered}#1\end{gathered}
\mleft := \left
\mright := \right
\bra := {\langle#1|}
\ket := {|#1\rangle}
\Bra := \left\langle#1\right|
\Ket := \left|#1\right\rangle
\slashed := \not{#1}
\mathstrut \strut := \vphantom{(}
\fbox \framebox := \boxed{\text{#1}}
\llap := \mathllap{\text{#1}}
\rlap := \mathrlap{\text{#1}}
\clap := \mathclap{\text{#1}}
\textsuperscript := {}^{\text{#1}}
\textsubscript := {}_{\text{#1}}
\varGamma := \mathit{\Gamma}
\varDelta := \mathit{\Delta}
\varTheta := \mathit{\Theta}
\varLambda := \mathit{\Lambda}
\varXi := \mathit{\Xi}
\varPi := \mathit{\Pi}
\varSigma := \mathit{\Sigma}
\varUpsilon := \mathit{\Upsilon}
\varPhi := \mathit{\Phi}
\varPsi := \mathit{\Psi}
\varOmega := \mathit{\Omega}
\N := \mathbb{N}
\Z := \mathbb{Z}
\R := \mathbb{R}
\lang := \langle
\rang := \rangle
\Bbb := \mathbb
\bold \mathbold := \mathbf
\frak := \mathfrak
\EuScript := \mathcal
\Hat := \hat
\Tilde := \tilde
\Bar := \bar
\Vec := \vec
\Dot := \dot
\Ddot := \ddot
\TeX := \text{TeX}
\LaTeX := \text{LaTeX}
`
