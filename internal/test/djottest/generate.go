// Package djottest makes random Djot source for tests, and shrinks what fails.
package djottest

import (
	"math/rand/v2"
	"strings"
)

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func repeat(r *rand.Rand, most int, separator string, one func() string) string {
	parts := make([]string, 1+r.IntN(most))
	for i := range parts {
		parts[i] = one()
	}
	return strings.Join(parts, separator)
}

// InlineSoup returns delimiters and words in any order.
func InlineSoup(r *rand.Rand) string {
	return "w " + repeat(r, 10, "", func() string {
		return pick(r, "a", "b", "é", " ", " ", "\n", "_", "*", "^", "~", "{_", "_}", "{*", "*}", "{=", "=}", "{+", "+}", "{-", "-}",
			"'", `"`, `{"`, `'}`, "-", "--", "...", ".", "[", "[", "]", "![", "](u)", "](", "(", ")", "][r]", "][]", "[^n]",
			"`", "``", "$", "`c`", "{=html}", `\`, `\*`, `\ `, "{.c}", "{#i}", "{k=v}", `{k="v w"}`, "{%c%}", "{}", "{", "}",
			"<", ">", "<a:b>", "<a@b>", ":", ":s:", "!", "&", "|", "=", "+")
	}) + "\n\n[r]: /r\n"
}

// BlockSoup returns lines with any indentation and markers.
func BlockSoup(r *rand.Rand) string {
	return repeat(r, 7, "\n", func() string {
		prefix := repeat(r, 2, "", func() string {
			return pick(r, "", "", "", "", "", " ", "  ", "   ", "> ", "- ", "* ", "1. ", "2) ", "i. ", "a. ", ": ", "- [x] ", "[^n]: ")
		})
		return prefix + pick(r, "", "", "", "a", "a", "b [^n] [t][r]", "# h", "## h", "#", "```", "``` x", "~~~", ":::", "::::", "::: c",
			"---", "| a | b |", "|--|-:|", "^ c", "{.c}", "{#i", "k=v}", "[r]: u", "[r]:", ">", "-")
	}) + "\n"
}

// WellFormed returns a document such as an author writes. It avoids the known
// differences from djot.js.
func WellFormed(r *rand.Rand) string {
	return blocks(r, 0) + "\n\n[r]: /r\n\n[^n]: " + indent(blocks(r, 2), "      ") + "\n"
}

func indent(text, prefix string) string { return strings.ReplaceAll(text, "\n", "\n"+prefix) }

func blocks(r *rand.Rand, depth int) string {
	return repeat(r, 4-depth, "\n\n", func() string {
		attributes, text := pick(r, "", "", "", "", "{.c}\n", "{k=\"v w\"\n .d}\n"), block(r, depth)
		if text != "" {
			return attributes + text
		}
		if depth > 0 { // djot.js drops those of a paragraph in a tight item
			attributes = ""
		}
		return attributes + inlines(r, 0, pick(r, " ", "\n"))
	})
}

var withoutNotesOrRaw = strings.NewReplacer("[^n]", "", "{=html}", "")

// block returns a block other than a paragraph, or "".
func block(r *rand.Rand, depth int) string {
	switch kind := r.IntN(12); {
	case kind == 0:
		return pick(r, "# ", "## ", "### ") + withoutNotesOrRaw.Replace(inlines(r, 1, " "))
	case kind == 1:
		return "```" + pick(r, "", " go", "=html") + "\nx < y\n\n  z\n```"
	case kind == 2:
		cell := func() string { return withoutNotesOrRaw.Replace(inlines(r, 2, " ")) }
		row := func() string { return "| " + cell() + " | " + cell() + " |" }
		return row() + pick(r, "\n", "\n|--|--|\n", "\n|:-|-:|\n") + repeat(r, 2, "\n", row) + pick(r, "", "\n^ "+inlines(r, 1, " "))
	case kind == 3:
		return "* * * *"
	case kind == 4 && depth < 3:
		return "> " + indent(blocks(r, depth+1), "> ")
	case kind == 5 && depth < 3:
		fence := strings.Repeat(":", 6-depth)
		return fence + pick(r, "", " note") + "\n" + blocks(r, depth+1) + "\n" + fence
	case kind <= 8 && depth < 3:
		marker := pick(r, "- ", "+ ", "- [ ] ", "3. ", "(a) ", "IV) ", ": ")
		return repeat(r, 3, pick(r, "\n", "\n\n"), func() string {
			return marker + indent(inlines(r, 1, " ")+pick(r, "", "\n\n"+blocks(r, depth+1)), "   ")
		})
	}
	return ""
}

func inlines(r *rand.Rand, depth int, gap string) string {
	return repeat(r, 4-depth, gap, func() string {
		if depth >= 3 || r.IntN(3) > 0 {
			return pick(r, "word", "word", "it's", "naïve,", "1--2", "so...", `a\*b`, "x<y", "`c`", "$`x^2`", "<https://a.b/c_d>",
				":smile:", "word[^n]", "a word{.c}", "`r`{=html}", "{_a_}![alt](i.png)", `{_a_}![alt][r]{title="t"}`)
		}
		around := strings.Split(pick(r, "_ _", "* *", "{_ _}", "{^ ^}", "~ ~", "{= =}", "{+ +}", "{- -}", `" "`, "' '",
			"[ ](/u)", "[ ][r]", "[ ]{.s}", "{* *}{k=v}"), " ")
		within := inlines(r, depth+1, gap)
		if around[1] == "](/u)" || around[1] == "][r]" { // djot.js nests their anchors
			within = strings.NewReplacer("[^n]", "", "<https://a.b/c_d>", "word").Replace(within)
		}
		return around[0] + within + around[1]
	})
}

// CitingSentence returns text that means the same in Djot and in Markdown.
func CitingSentence(r *rand.Rand) string {
	key := func() string {
		return pick(r, "@doe20", "@roe_a_19", "@fig:one", "@a.b-c/d", "@Müller2001", "@9x", "@{https://a.b/c?d}", "@x://y")
	}
	suffix := func() string {
		return pick(r, "", "", ", p. 3", ", pp. 3-5, 9", " chap. 2", ", _passim_", ",\np. 3", " and `code`", " {ii, A}", `\; more`)
	}
	citation := func() string {
		return pick(r, "", "", "see ", "see _also_ ", "cf.\n") + pick(r, "", "", "-") + key() + suffix()
	}
	return "So " + repeat(r, 3, pick(r, " and ", ", "), func() string {
		switch r.IntN(7) {
		case 0:
			return key() + pick(r, "", ".", ":", ")")
		case 1:
			return key() + pick(r, " [p. 3]", "[p. 3]", " [p. 3; see @b]", " [@b; @c]")
		case 2:
			return pick(r, "me@a.example", "[a link](u)", "[no citation]", "a @ b", `\@no`, "`@no`", "-@doe20", "(@doe20)")
		}
		return "[" + repeat(r, 3, pick(r, "; ", ";", ";\n"), citation) + "]"
	}) + "."
}
