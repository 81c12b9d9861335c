package shapes

import "strings"

func markdown() []string {
	divs, lists := strings.Repeat("::: a\n", 500), strings.Repeat("- ", 500)
	patterns := []string{
		"a«{.b}»", "a{«k№=v »}", "«{k№=v}\n»a", "# a «{.b}»c}", "```«{.b} »c}",
		"«[»a«]»", "«[»«[a](b)»", "«![»«[a](b)»", "«[\n»«]\n»", "«[»«]{.a}»",
		"«*a **a »b« a** a*»", "«*»a«*»", "a**b«c* »", "«_a\n»«a*a\n»", "«_a »«[*b*](c)»",
		"«~a »«b~ »", `«"a »«b" »`, "«$a{»«}»", "«$$a{»«}»",
		"$$\n«+ a\n»$$", "$$\n«2. a\n»", "«$$\n= $$ »", "«f{x=1}»", "«[a] »\n\n# a", "«# a№\n[a№]\n»", "«a:100:»", "---\nlang: zh\n---\n«一\n“*二*”[^a]»",
		"«|a»\n«|-»\n«|b»", "a|b\n-|-\n«c|d\n»", "«|a»\n«|-»\n«b|\n»", "a|b\n-|-\n|«\\|»",
		"«[a№]: b\n»\n«[a№] »", "«[^№]: a\n»\n«[^№] »", "[a]: «b»\n\n«[a] »",
		"[^a]: «b »\n\n«[^a] »", "[a]: b {«.c№ »}\n\n«[a] »", "www.a.b«.»", "www.a.b/«&a;»",
		"«a»«@»", "«a_.»@b.c", "«a»«://»", "«|a»\n«     |-\n»", "# «🚀»", "# «[a]{.b}»",
		lists + "a«\n»", lists + "```«\n \n»", divs + "«b\n»", divs + "«- c\n»", divs + "«::: d\n:::\n»", strings.Repeat("> ", 500) + "«a\n»",
		"«[@a] @b [c] »", "[«@a; »@b]", "«[»@a;«]»", "«[»@a«[b]»;«]»", "«@{a»", "@a« »«[»«]»", "[@a «&b;»]", "[@a «[b] »]", "«[@a][»", "«¶ »",
	}
	for _, part := range []string{
		"[^", "[", "]", "[a](", "[a](<b", "[a](b", `[a](b "`, "[ (](", "[a][", "![", "![[]()", "[a]\n", `a{k="`, "{%", "{a=b{.c ",
		"{a=\"\n\n", "{.a\n", "_a ", "a_ ", "*a _b ", "*a_ ", "*a*_b_", "<", "<a ", `<a b="`, "a <!--", "a <?", "a <![CDATA[", "<a:", ":a", ":",
		"\\``", "`a` ", "$", "$a ", "$$a{", "$a{", "&", "&a", "&amp;*", `\`, "-", "'", "www.", "_www.a_", "a@", "http://", "a.",
		"# a\n", "#\n", "> ", "- ", "1. ", "- a\n", "- [ ] a\n- b\n", "::: a\n", ":::\n", "::: {a=\"\n", "[^a]: ", "a\n: b\n\n", "a\n: ", "[a]: b\n", "[a]: b '\n",
	} {
		patterns = append(patterns, "«"+part+"»")
	}
	return patterns
}

// pandocsMarkdown returns patterns that are looked at for a warning.
func pandocsMarkdown() []string {
	return []string{"«[@a] »", "«^[»«]»", "«a^[»b«]»", "@a «[»«]»", "«a~b»", `«\ab[»`, "«a. b\n»", "«--- ---\na\n»"}
}
