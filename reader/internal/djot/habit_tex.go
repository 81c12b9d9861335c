package djot

import (
	"strings"
	"unicode"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// dollarMath follows pandoc's rule for $…$: no space inside either dollar, and no
// digit after the last. What lies between must also look like a formula, which
// prices and shell variables do not.
func (h *inlineHabits) dollarMath(i int) int {
	text := h.text
	start := skipRun(text, i, '$')
	dollars := text[i:start]
	if len(dollars) > 2 || at(text, start) == '`' {
		return start
	}
	end := indexFrom(text, start, '$')
	if len(dollars) == 2 {
		end = h.find(&h.searched.display, start, dollars)
	}
	if end < 0 || end == len(text) {
		return start
	}
	formula, after := text[start:end], end+len(dollars)
	padded := len(dollars) == 1 && isPaddedMath(text[:i], formula, at(text, after))
	if strings.Contains(formula, "`") || at(text, after) == '`' || h.isCode(end) || !looksLikeMath(strings.TrimSpace(formula)) ||
		len(dollars) == 1 && !padded && !isDelimitedAsMath(at(text, i-1), formula, at(text, after)) ||
		len(dollars) == 2 && formula[0] == ' ' && (!isSpace(at(text, i-1)) || isWord(strings.TrimSpace(formula))) {
		return start
	}
	shown := excerpt(formula)
	return h.warn(i, after, dollars+shown+dollars+" is read as text, not as math", "write "+dollars+"`"+shown+"`",
		h.edit(i, start, dollars+"`"), h.edit(end, after, "`"))
}

// isPaddedMath reports whether the dollars of "$ x_1 $", which TeX allows, are
// neither prompts nor those of "5 $".
func isPaddedMath(before, formula string, after byte) bool {
	before = strings.TrimSuffix(before, " ")
	return strings.HasPrefix(formula, " ") && strings.HasSuffix(formula, " ") && !strings.Contains(formula, "\n") &&
		!isDigit(at(before, len(before)-1)) && !djotchar.IsAlphanumeric(after) && hasMarkOfTeX(formula)
}

// hasMarkOfTeX asks for a command that is no part of a path, or for a script on a
// single letter, as in x_1.
func hasMarkOfTeX(formula string) bool {
	for i := 0; i < len(formula); i++ {
		before, next := at(formula, i-1), at(formula, i+1)
		switch formula[i] {
		case '\\':
			if djotchar.IsLetter(next) && djotchar.IsLetter(at(formula, i+2)) && !djotchar.IsAlphanumeric(before) && before != ':' && before != '.' {
				return true
			}
			i++
		case '_', '^':
			if djotchar.IsLetter(before) && !djotchar.IsAlphanumeric(at(formula, i-2)) &&
				(next == '{' || djotchar.IsAlphanumeric(next) && !djotchar.IsLetter(at(formula, i+2))) {
				return true
			}
		}
	}
	return false
}

// bracketMath takes the backslash of \( or \[, which is more often an escape.
func (h *inlineHabits) bracketMath(i int) int {
	text, searched, closer, dollars := h.text, &h.searched.parenthesis, `\)`, "$"
	if text[i+1] == '[' {
		searched, closer, dollars = &h.searched.bracket, `\]`, "$$"
	}
	end := h.find(searched, i+2, closer)
	if end < 0 {
		return 0
	}
	*searched = end
	formula := text[i+2 : end]
	if strings.Contains(formula, "`") || strings.Contains(formula, text[i:i+2]) || text[end-1] == '\\' || h.isCode(end) ||
		!hasMarkOfTeX(formula) || !looksLikeMath(strings.TrimSpace(formula)) {
		return 0
	}
	shown := excerpt(formula)
	return h.warn(i, end+2, text[i:i+2]+shown+closer+" is read as text, not as math", "write "+dollars+"`"+shown+"`",
		h.edit(i, i+2, dollars+"`"), h.edit(end, end+2, "`"))
}

func isWord(text string) bool {
	return len(text) > 1 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isDelimitedAsMath(before byte, formula string, after byte) bool {
	last := formula[len(formula)-1]
	switch {
	case isSpace(formula[0]) || isSpace(last) || isDigit(after) || last == '\\':
		return false
	case strings.ContainsAny(formula, `\^`) || strings.HasPrefix(formula, "_"):
		return true
	case djotchar.IsAlphanumeric(before) || strings.IndexByte("/:;,.=(\"-_", last) >= 0 || after == '{' || after == '(':
		return false
	}
	return !djotchar.IsLetter(after) || len(formula) == 1
}

// looksLikeMath asks for a TeX command, for an operator or for no word of prose.
func looksLikeMath(formula string) bool {
	longestWord, letters, depth, operands := 0, 0, 0, false
	for i := range len(formula) {
		c := formula[i]
		if c == '\\' && djotchar.IsLetter(at(formula, i+1)) {
			return true
		}
		if letters++; !djotchar.IsLetter(c) && c < 0x80 {
			letters = 0
		}
		longestWord, operands = max(longestWord, letters), operands || letters > 0 || isDigit(c)
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
	}
	switch {
	case !operands || depth != 0:
		return false
	case strings.ContainsAny(formula, "^=<>+") || strings.Contains(formula, "_{"):
		return longestWord <= 3 || !isDigit(formula[0])
	case strings.ContainsAny(formula, " \n"):
		return longestWord <= 1 && !isDigit(formula[0]) || longestWord <= 3 && strings.ContainsAny(formula, "_(")
	}
	return longestWord <= 3 || strings.ContainsAny(formula, "_(")
}

// tex takes a backslash before a letter. A command needs an argument, or a
// paragraph of its own, to be told from a path on Windows.
func (h *inlineHabits) tex(i int) int {
	text, end := h.text, i+1
	for djotchar.IsLetter(at(text, end)) {
		end++
	}
	command := text[i:end]
	switch {
	case command == `\begin` && at(text, end) == '{':
		return h.environment(i, end)
	case at(text, end) == '{' && command != `\end` && len(command) > 2:
		for at(text, end) == '{' {
			if end = h.balance(&h.searched.command, end, '}'); end < 0 {
				return 0
			}
		}
	case len(command) < len(text) || !strings.Contains(` \newpage \clearpage \pagebreak \appendix \tableofcontents \maketitle `, " "+command+" "):
		return 0
	}
	shown := excerpt(text[i:end])
	if (command == `\ref` || command == `\eqref`) && !strings.Contains(text[i:end], "`") { // as raw LaTeX, a page would lose it
		return h.warn(i, end, shown+" is read as text, not as TeX", "write $`"+shown+"`", h.around(i, end, "$`", "`")...)
	}
	return h.rawTeX(i, end, shown+" is read as text, not as TeX", "write `"+shown+"`{=latex}")
}

func (h *inlineHabits) rawTeX(start, end int, problem, advice string) int {
	ticks := backticksFor(h.text[start:end], 1)
	return h.warn(start, end, problem, advice, h.around(start, end, ticks, ticks+"{=latex}")...)
}

// backticksFor returns a run, of the shortest length or more, that text lacks.
func backticksFor(text string, shortest int) string {
	for i := indexFrom(text, 0, '`'); i < len(text); i = indexFrom(text, i, '`') {
		start := i
		i = skipRun(text, i, '`')
		shortest = max(shortest, i-start+1)
	}
	return strings.Repeat("`", shortest)
}

// environment takes the backslash and the brace of \begin{name}.
func (h *inlineHabits) environment(i, brace int) int {
	text, nameEnd := h.text, brace+1
	for djotchar.IsLetter(at(text, nameEnd)) || at(text, nameEnd) == '*' {
		nameEnd++
	}
	if at(text, nameEnd) != '}' || nameEnd == brace+1 {
		return 0
	}
	name, opener := strings.TrimSuffix(text[brace+1:nameEnd], "*"), text[i:nameEnd+1]
	closer := `\end` + text[brace:nameEnd+1]
	problem := opener + " is read as text, not as TeX"
	last := h.find(&h.searched.environment, nameEnd, closer)
	if last < 0 {
		return h.warn(i, nameEnd+1, problem, "put the environment in a code block marked =latex")
	}
	end := last + len(closer)
	switch {
	case strings.Contains(text[i:end], "`"):
	case name == "equation" || name == "displaymath":
		return h.warn(i, end, problem, "write $$`…` around the formula instead", h.edit(i, nameEnd+1, "$$`"), h.edit(last, end, "`"))
	case strings.HasSuffix(name, "matrix") || strings.Contains(" align aligned alignat flalign gather gathered multline eqnarray split cases array ", " "+name+" "):
		return h.warn(i, end, problem, "write $$`…` around the environment", h.around(i, end, "$$`", "`")...)
	}
	return h.rawTeX(i, end, problem, "write `…`{=latex} around the environment")
}
