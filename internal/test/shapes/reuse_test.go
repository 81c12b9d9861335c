package shapes_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/test/shapes"
)

// A swelling document combines a way to repeat or wrap content with content that
// is costly for its size. In these patterns ■ is the content, and ▲ a name or URL.

var reuses = []string{
	"■", "# ■", "«###### a\n\n»# ■", "![■](a)", "[@a ■]", "|■|\n|-|\n«|a|\n»", "---\ntitle: '■'\n---\n",
	"«[^a]»\n\n[^a]: ■",
	"«[^a]»\n\n[^a]: [^b][^b][^b][^b]\n\n[^b]: ■",
	"«[^a]»\n\n[^a]: [^▲]\n\n[^▲]: a",
	"# «[^a]»\n\n[^a]: ■",
	"«|[^a]»|\n\n[^a]: ■",
	"«[^a]»\n\n[^a]: [a][r][a][r]\n\n[r]: ▲",
	"«[a][r]»\n\n[r]: ▲", "«![][r]»\n\n[r]: #▲", "# «[a][r]»\n\n[r]: ▲", "«[r]»\n\n[r]: ▲",
	"«[][r]»\n\n{k='▲' «.c№ »}\n[r]: a", "«[r]»\n\n[r]: a {«k№=v »}", "«[h][]»\n\n{#▲}\n# h",
	"---\na: &a '■'\nb:\n«- *a\n»---\n",
	"---\na: &a |\n  ■\nauthor: [«*a,»]\n---\n",
	"---\na: &a {? '▲' : b}\nb: [«*a,»]\n---\n",
	"---\na: &a [«b,»]\nb: &b [*a,*a,*a]\nc: [«*b,»]\n---\n",
	"---\na: &a {«k№: v,»}\nb: [«{<<: *a},»]\n---\n",
	"---\na: &a '«[^a]»'\nb: [«*a,»]\n---\n[^a]: ■",
	"---\nauthor: [«a,»]\n---\n", "+++\n«[[a.b.c.d]]\n»+++\n", "+++\n«a.»b = 1\n+++\n",
	"«|»\n«|a|\n»", "«|a»|\n«|-»|\n«|\n»",
	"::: list-table\n* «- []{colspan=999}\n  »\n:::", "::: list-table\n* - []{colspan=999}\n«* - a\n»:::",
	deep("[@a ", "]"), deep("[", "][]"), deep("![", "](a)"), deep("{_", "_}"), deep("> ", ""), deep("- ", ""), deep("1000000. ", ""),
	deep("::: {.a}\n", ""), deep("[^a]: ", "") + "\n\n[^a]",
}

// crossReferences are the ways in which package crossref repeats something.
var crossReferences = []string{
	"«@sec:a »\n\n{#sec:a .unnumbered}\n# ■", "[«@sec:a; »@sec:a]\n\n{#sec:a .unnumbered}\n# ■", "{#sec:a .unnumbered}\n# «@sec:a »■",
	"«::: list-of-figures\n:::\n\n»{#fig:a}\n![](a)\n^ ■", "«::: list-of-tables\n:::\n\n{#tbl:№}\n|\n\n»", "«::: list-of-figures\n:::\n\n»![](a){id='fig:▲'}",
	"«@eq:a »$$`\\tag{■}`{#eq:a}", "$$`\\tag{■}«\\label{eq:№}»`", "$$`\\begin{align}«&»«\\\\\\tag{a}»\\end{align}`", "«@fig:▲№ »«![](a){#fig:№}\n\n»",
	"---\ncrossref: {fig: '■'}\n---\n«![](a){#fig:a}\n\n»", "---\ncrossref: {and: '■'}\n---\n«[@eq:a; @eq:a]»",
	"---\ncrossref: {kinds: {a: {name: '▲'}}}\n---\n«{#a:№}\na\n\n»", "---\ncrossref: {kinds: {eq: {prefix: '■'}}}\n---\n«$$`a`{#eq:№}»",
	"---\nchapters: true\n---\n{number=\"▲\"}\n# a\n\n«{#thm:№}\na\n\n»", "{.appendix}\n«######\n\n»",
	strings.Repeat("> ", 400) + "«@fig:a »", "{#sec:a .unnumbered}\n# " + deep("{_", "_}") + "\n\n@sec:a",
}

func deep(opening, closing string) string {
	return strings.Repeat(opening, 200) + "■" + strings.Repeat(closing, 200)
}

var contents = []string{
	"a ", "a\n", "|", "|a", "@*", "@a ", ":a:", ":+1:", "\"", "'a' ", "&", "<", "\x01", "_a_", "*a*_a_", "{+a+}", "{=a=}", "a{.b}", "a{#b}", "[]()",
	"[][]", "![]()", "[^z]", "<a:b>", "<a>", "`a`a", "$`a`", "$a$", "\\\n", "{.a} ", "~a~", "^[a b]", "a@b.c ", "[a](#b)", "\\ab{}", "#\n", "#\n\n", "-\n", "- [ ]\n",
	">\n\n", "***\n", "```\n", "||\n\n", "|\n-|\n\n", ":\n", ":::\n", "^ a\n\n", "a\n\n", "-\n+\n", "- a\n",
}

var names = []string{"a", `"`, "&", "\x01", "é", "\\'"}

// swelling returns a document of up to size bytes.
func swelling(r *rand.Rand, reuse, content string, size int) string {
	name := names[r.IntN(len(names))]
	if strings.HasPrefix(reuse, "---") { // keep it YAML
		escape := strings.NewReplacer("'", "''", "\n", "\n  ", "\x01", "\t")
		name, content = escape.Replace(name), escape.Replace(content)
	}
	fill := func(part string, bytes int) string { return strings.Repeat(part, max(1, bytes/len(part))) }
	// The limit stops most of these, so try them from mild to extreme.
	repeats, bulk := size>>(2+r.IntN(14)), size
	for {
		text := shapes.Shape{Pattern: reuse}.Text(max(1, repeats))
		slots := strings.Count(text, "■") + strings.Count(text, "▲")
		if len(text) > size*3/4 {
			repeats = repeats * 3 / 4
			continue
		}
		if slots == 0 {
			return text
		}
		if strings.Contains(reuse, "«") {
			bulk >>= r.IntN(6)
		}
		bulk = min(bulk, size-len(text)) / slots
		return strings.NewReplacer("■", fill(content, bulk), "▲", fill(name, bulk)).Replace(text)
	}
}

// swellingJSON returns documents in which a small number makes much to write.
func swellingJSON(size int) []string {
	const attr = `["",[],[]]`
	document := func(blocks string) string {
		return `{"pandoc-api-version":[1,23,1],"meta":{},"blocks":[` + blocks + "]}"
	}
	fill := func(part string) string { return strings.Repeat(part, size/2/len(part)) }
	nested := func(opening, closing, inner string) string {
		depth := min(1000, size/3/len(opening+closing))
		return document(strings.Repeat(opening, depth) + inner + strings.Repeat(closing, depth))
	}
	code := `{"t":"CodeBlock","c":[` + attr + `,"` + fill(`a\n`) + `"]}`
	table := func(span int) string {
		cell := fmt.Sprintf(`[%s,{"t":"AlignDefault"},%d,%[2]d,[]]`, attr, span)
		rows := strings.TrimSuffix(fill("["+attr+",["+cell+"]],"), ",")
		return document(fmt.Sprintf(`{"t":"Table","c":[%s,[null,[]],[],[%[1]s,[]],[[%[1]s,0,[],[%s]]],[%[1]s,[]]]}`, attr, rows))
	}
	return []string{
		nested(`{"t":"BlockQuote","c":[`, `]}`, code),
		nested(`{"t":"OrderedList","c":[[999999999,{"t":"Decimal"},{"t":"Period"}],[[`, `]]]}`, code),
		document(`{"t":"OrderedList","c":[[999999999,{"t":"UpperRoman"},{"t":"Period"}],[` + fill(`[],`) + `[]]]}`),
		document(`{"t":"Header","c":[2000000000,` + attr + `,[]]}`),
		document(`{"t":"BulletList","c":[` + fill(`[],`) + `[]]}`),
		table(1000), table(2_000_000_000),
	}
}
