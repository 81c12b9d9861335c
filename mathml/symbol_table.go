package mathml

// An entry of these tables is a character and the commands that stand for it.

const letters = `
α\alpha β\beta γ\gamma δ\delta ϵ\epsilon ε\varepsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa ϰ\varkappa
λ\lambda μ\mu ν\nu ξ\xi ο\omicron π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau υ\upsilon ϕ\phi φ\varphi
χ\chi ψ\psi ω\omega ϝ\digamma
Α\Alpha Β\Beta Γ\Gamma Δ\Delta Ε\Epsilon Ζ\Zeta Η\Eta Θ\Theta Ι\Iota Κ\Kappa Λ\Lambda Μ\Mu Ν\Nu Ξ\Xi Ο\Omicron Π\Pi
Ρ\Rho Σ\Sigma Τ\Tau Υ\Upsilon Φ\Phi Χ\Chi Ψ\Psi Ω\Omega
ℵ\aleph ℶ\beth ℷ\gimel ℸ\daleth ı\imath ȷ\jmath ℓ\ell ℏ\hbar\hslash ℘\wp ℜ\Re ℑ\Im ℧\mho ð\eth Ⅎ\Finv ⅁\Game 𝕜\Bbbk
∂\partial ∇\nabla ∞\infty ∅\emptyset\varnothing ∁\complement ⊤\top ⊥\bot ∠\angle ∡\measuredangle ∢\sphericalangle
△\triangle\vartriangle ▽\triangledown ▲\blacktriangle ▼\blacktriangledown □\square\Box ■\blacksquare ∎\qed\QED\qedsymbol
◊\lozenge ◇\Diamond ⧫\blacklozenge ★\bigstar ♣\clubsuit ♢\diamondsuit ♡\heartsuit ♠\spadesuit ♭\flat ♮\natural ♯\sharp
√\surd ✓\checkmark ✠\maltese ╱\diagup ╲\diagdown °\degree ℃\celsius ⌀\diameter ↯\lightning ☉\astrosun ‘\lq ’\rq
§\S\mathsection ¶\P\mathparagraph ©\copyright\textcopyright ®\circledR Ⓢ\circledS £\pounds\mathsterling ¥\yen €\euro
#\# $\$\mathdollar %\% &\& _\_\mathunderscore`

const uprightLetters = `
α\upalpha β\upbeta γ\upgamma δ\updelta ϵ\upepsilon ε\upvarepsilon ζ\upzeta η\upeta θ\uptheta ϑ\upvartheta ι\upiota
κ\upkappa λ\uplambda μ\upmu ν\upnu ξ\upxi π\uppi ϖ\upvarpi ρ\uprho ϱ\upvarrho σ\upsigma ς\upvarsigma τ\uptau
υ\upupsilon ϕ\upphi φ\upvarphi χ\upchi ψ\uppsi ω\upomega
Γ\Upgamma Δ\Updelta Θ\Uptheta Λ\Uplambda Ξ\Upxi Π\Uppi Σ\Upsigma Υ\Upupsilon Φ\Upphi Ψ\Uppsi Ω\Upomega`

const primes = `′\prime ″\dprime ‴\trprime ⁗\qprime ‵\backprime`

// signs are operators that TeX puts no space around.
const signs = `
. /\slash ! ? @ |\vert\arrowvert ‖\|\Vert\Arrowvert \\backslash ∀\forall ∃\exists ∄\nexists ¬\neg\lnot ⋮\vdots
†\dag ‡\ddag`

const binaryOperators = `
+ − ∗\ast ±\pm ∓\mp ×\times ÷\div ⋅\cdot\centerdot ∘\circ ∙\bullet ⋆\star ⋄\diamond †\dagger ‡\ddagger
∩\cap ∪\cup ⊎\uplus ⊓\sqcap ⊔\sqcup ⋒\Cap\doublecap ⋓\Cup\doublecup ∖\setminus\smallsetminus ≀\wr ⨿\amalg
∧\wedge\land ∨\vee\lor ⊼\barwedge ⊻\veebar ⩞\doublebarwedge ⋏\curlywedge ⋎\curlyvee
⊕\oplus ⊖\ominus ⊗\otimes ⊘\oslash ⊙\odot ◯\bigcirc ⊛\circledast ⊚\circledcirc ⊝\circleddash
⊞\boxplus ⊟\boxminus ⊠\boxtimes ⊡\boxdot ⧆\boxast ◫\boxbar ∔\dotplus ∸\dotminus ⋇\divideontimes ⊺\intercal
⋉\ltimes ⋊\rtimes ⋋\leftthreetimes ⋌\rightthreetimes ⋖\lessdot ⋗\gtrdot ⨟\fatsemi ⅋\parr ⫽\sslash
△\bigtriangleup ▽\bigtriangledown ◃\triangleleft ▹\triangleright`

const relations = `
= <\lt >\gt :\vcentcolon ≠\neq\ne ≤\leq\le ≥\geq\ge ≦\leqq ≧\geqq ⩽\leqslant ⩾\geqslant ⪕\eqslantless ⪖\eqslantgtr
≪\ll ≫\gg ⋘\lll\llless ⋙\ggg\gggtr ≲\lesssim ≳\gtrsim ⪅\lessapprox ⪆\gtrapprox ≶\lessgtr ≷\gtrless
⋚\lesseqgtr ⋛\gtreqless ⪋\lesseqqgtr ⪌\gtreqqless
≮\nless ≯\ngtr ≰\nleq\nleqslant\nleqq ≱\ngeq\ngeqslant\ngeqq ⪇\lneq ⪈\gneq ≨\lneqq\lvertneqq ≩\gneqq\gvertneqq
⋦\lnsim ⋧\gnsim ⪉\lnapprox ⪊\gnapprox ≴\nlesssim ≵\ngtrsim
≡\equiv ≢\nequiv ∼\sim\thicksim ≁\nsim ≃\simeq ≄\nsimeq ≅\cong ≇\ncong ≈\approx\thickapprox ≉\napprox ≊\approxeq
≍\asymp ≭\nasymp ∽\backsim ⋍\backsimeq ≂\eqsim ∝\propto\varpropto ≐\doteq ≑\doteqdot\Doteq ≓\risingdotseq
≒\fallingdotseq ≖\eqcirc ≗\circeq ≜\triangleq ≙\wedgeq ≝\eqdef ≟\questeq ≏\bumpeq ≎\Bumpeq ≔\coloneqq ≕\eqqcolon\eqcolon
≺\prec ≻\succ ⪯\preceq ⪰\succeq ≼\preccurlyeq ≽\succcurlyeq ⋞\curlyeqprec ⋟\curlyeqsucc ≾\precsim ≿\succsim
⪷\precapprox ⪸\succapprox ⊀\nprec ⊁\nsucc ⋠\npreceq ⋡\nsucceq ⪵\precneqq ⪶\succneqq ⋨\precnsim ⋩\succnsim
⪹\precnapprox ⪺\succnapprox
∈\in ∉\notin ∋\ni\owns ∌\notni ϶\backepsilon ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ⫅\subseteqq ⫆\supseteqq
⊊\subsetneq\varsubsetneq ⊋\supsetneq\varsupsetneq ⫋\subsetneqq\varsubsetneqq ⫌\supsetneqq\varsupsetneqq
⊄\nsubset ⊅\nsupset ⊈\nsubseteq\nsubseteqq ⊉\nsupseteq\nsupseteqq ⋐\Subset ⋑\Supset
⊏\sqsubset ⊐\sqsupset ⊑\sqsubseteq ⊒\sqsupseteq ⋢\nsqsubseteq ⋣\nsqsupseteq
∣\mid\shortmid ∤\nmid\nshortmid ∥\parallel\shortparallel ∦\nparallel\nshortparallel ⟂\perp ⫫\Perp\Vbar\Bot
⊢\vdash ⊣\dashv ⊨\models\vDash ⊩\Vdash ⊪\Vvdash ⊫\VDash ⊬\nvdash ⊭\nvDash ⊮\nVdash ⊯\nVDash
⊲\vartriangleleft\lhd ⊳\vartriangleright\rhd ⊴\trianglelefteq\unlhd ⊵\trianglerighteq\unrhd ⋪\ntriangleleft
⋫\ntriangleright ⋬\ntrianglelefteq ⋭\ntrianglerighteq ◀\blacktriangleleft ▶\blacktriangleright
⌣\smile\smallsmile ⌢\frown\smallfrown ⋈\bowtie\Join ≬\between ⋔\pitchfork ∴\therefore ∵\because`

const arrows = `
←\leftarrow\gets →\rightarrow\to ↔\leftrightarrow ↑\uparrow ↓\downarrow ↕\updownarrow
⇐\Leftarrow ⇒\Rightarrow ⇔\Leftrightarrow ⇑\Uparrow ⇓\Downarrow ⇕\Updownarrow
⟵\longleftarrow ⟶\longrightarrow ⟷\longleftrightarrow ⟸\Longleftarrow ⟹\Longrightarrow ⟺\Longleftrightarrow
↦\mapsto ⟼\longmapsto ↤\mapsfrom ⤇\Mapsto ↩\hookleftarrow ↪\hookrightarrow ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow
↼\leftharpoonup ↽\leftharpoondown ⇀\rightharpoonup ⇁\rightharpoondown ⇌\rightleftharpoons ⇋\leftrightharpoons
↿\upharpoonleft ↾\upharpoonright\restriction ⇃\downharpoonleft ⇂\downharpoonright
↚\nleftarrow ↛\nrightarrow ↮\nleftrightarrow ⇍\nLeftarrow ⇏\nRightarrow ⇎\nLeftrightarrow
⇇\leftleftarrows ⇉\rightrightarrows ⇆\leftrightarrows ⇄\rightleftarrows ⇈\upuparrows ⇊\downdownarrows
⇚\Lleftarrow ⇛\Rrightarrow ↞\twoheadleftarrow ↠\twoheadrightarrow ↢\leftarrowtail ↣\rightarrowtail
↫\looparrowleft ↬\looparrowright ↶\curvearrowleft ↷\curvearrowright ↺\circlearrowleft ↻\circlearrowright
↰\Lsh ↱\Rsh ⇝\rightsquigarrow\leadsto ↭\leftrightsquigarrow ⇠\dashleftarrow ⇢\dashrightarrow\dasharrow ⊸\multimap
⇜\leftsquigarrow ⟾\Longmapsto ⟻\longmapsfrom =\longequal`

const openings = `
(\lparen [\lbrack {\{\lbrace ⟨\langle ⌊\lfloor ⌈\lceil |\lvert ‖\lVert ⟦\llbracket ⟪\llangle ⦃\lBrace
⟮\lgroup ⎰\lmoustache ⌜\ulcorner ⌞\llcorner`

const closings = `
)\rparen ]\rbrack }\}\rbrace ⟩\rangle ⌋\rfloor ⌉\rceil |\rvert ‖\rVert ⟧\rrbracket ⟫\rrangle ⦄\rBrace
⟯\rgroup ⎱\rmoustache ⌝\urcorner ⌟\lrcorner`

const ellipses = `…\ldots\dotsc\dotso\hdots\mathellipsis ⋯\cdots\dotsb\dotsm\dotsi ⋱\ddots ⋰\iddots\adots\udots`

const bigOperators = `
∑\sum ∏\prod ∐\coprod ⋂\bigcap ⋃\bigcup ⋀\bigwedge ⋁\bigvee ⨀\bigodot ⨁\bigoplus ⨂\bigotimes ⨄\biguplus
⨅\bigsqcap ⨆\bigsqcup ⨉\bigtimes`

const integrals = `∫\int\intop ∬\iint ∭\iiint ⨌\iiiint ∮\oint\ointop ∯\oiint ∰\oiiint ⨏\fint`

// The entries of these two are only commands.
const (
	functions = `
\sin \cos \tan \cot \sec \csc \arcsin \arccos \arctan \sinh \cosh \tanh \coth \exp \log \ln \lg \arg \deg \dim \hom \ker`
	functionsWithLimits = `\lim \max \min \sup \inf \det \gcd \Pr`
)
