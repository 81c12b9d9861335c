package inline

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	gold "github.com/yuin/goldmark/v2/ast"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// Text that only pandoc's own Markdown reads stays text, with a warning. Each
// test asks for more than pandoc does, since prose has at signs, tildes, carets
// and backslashes too.

// suspects is what those tests remember of one text.
type suspects struct {
	// key is a citation key that may yet turn out to be in brackets, or to have
	// a locator. It has no length if there is none.
	keyStart, keyEnd int
	sawTeX           bool
}

// pandocsSyntax looks at a mark, and reads nothing.
func (r *Reader) pandocsSyntax(at int) gold.Node {
	switch s := r.source.Content; s[at] {
	case '@':
		r.suspectKey(at)
	case '\\':
		if end := texCommandEnd(s, at); end > 0 && !r.suspects.sawTeX {
			r.suspects.sawTeX = true
			r.job.WarnOfPandocs(r.source.Range(at, end), "the TeX command "+s[at:end])
		} else if before := syntax.At(s, at-1); syntax.At(s, at+1) == ' ' && (before == '.' || before-'0' < 10) {
			r.job.WarnOfPandocs(r.source.Range(at, at+2), `\ for a non-breaking space`)
		}
	default:
		if end := scriptEnd(s, at); end > 0 {
			r.job.WarnOfPandocs(r.source.Range(at, end), s[at:end])
		}
	}
	return nil
}

// suspectKey warns at once of a key that is no one's handle.
func (r *Reader) suspectKey(at int) {
	key, end := r.keyAt(at)
	if key == "" || key == "*" || r.job.On.Has(syntax.Citations) || r.job.Refuses(markup.Citations) {
		return
	}
	if len(r.brackets.open) == 0 && (isCrossReference(key) || endsWithYear(key)) {
		r.warnOfCitation(at, end, key)
	} else {
		r.suspects.keyStart, r.suspects.keyEnd = at, end
	}
}

func isCrossReference(key string) bool {
	kind, _, hasKind := strings.Cut(strings.ToLower(key), ":")
	return hasKind && strings.Contains(" fig tbl eq lst sec thm lem cor def ex ", " "+kind+" ")
}

// endsWithYear reports whether key is like doe2020 or doe:1999b.
func endsWithYear(key string) bool {
	if djotchar.IsLetter(key[len(key)-1]) {
		key = key[:len(key)-1]
	}
	name := strings.TrimRight(key, "0123456789")
	year := key[len(name):]
	return name != "" && len(year) == len("2000") && year >= "1500" && year < "2100"
}

func (r *Reader) warnOfCitation(start, end int, key string) {
	r.job.Advise(r.source.Range(start, end), markup.CodePandocMarkdown, key, "this citation is read as text",
		"give --citeproc, --crossref, a bibliography or -f markdown+citations, or let pandoc read the file, with filter-runner -f markdown")
}

// warnOfPandocsBrackets is told of brackets that are no link or span.
func (r *Reader) warnOfPandocsBrackets(o *opener, at int) {
	s, suspects := r.source.Content, &r.suspects
	start, inside := o.bracket(), s[o.bracket()+1:at]
	if end := spacedPathEnd(s, at+1); end > 0 {
		r.job.WarnOfPandocs(r.source.Range(o.Pos(), end), "this link to a path with a space")
	}
	switch key := s[suspects.keyStart:suspects.keyEnd]; {
	case syntax.At(s, start-1) == '^' && syntax.At(s, start-2) != '\\' && isNote(s[:start-1], inside):
		r.job.WarnOfPandocs(r.source.Range(start-1, at+1), "this inline note")
	case key == "" || syntax.At(s, at+1) == '[' && syntax.At(s, at+2) != '@' && syntax.At(s, at+2) != '^':
	case suspects.keyStart > start:
		r.warnOfCitation(start, at+1, key[1:])
		suspects.keyEnd = suspects.keyStart
	case start-suspects.keyEnd <= 1 && strings.ContainsFunc(inside, unicode.IsDigit):
		r.warnOfCitation(suspects.keyStart, at+1, key[1:])
		suspects.keyEnd = suspects.keyStart
	}
}

// longestSuspect keeps the tests of nested and of unclosed brackets linear.
const longestSuspect = 200

// spacedPathEnd returns the end of (my plot.png) at s[at], or 0.
func spacedPathEnd(s string, at int) int {
	if syntax.At(s, at) != '(' {
		return 0
	}
	inside, _, closed := strings.Cut(s[at+1:min(len(s), at+longestSuspect)], ")")
	suffix := path.Ext(inside)
	if !closed || !strings.Contains(inside, " ") || len(suffix) < 3 || len(suffix) > 5 || !djotchar.IsLetter(suffix[1]) || strings.Contains(suffix, " ") {
		return 0
	}
	return at + len(inside) + 2
}

// isNote tells a note from a regular expression such as ^[a-z].
func isNote(before, inside string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return inside != "" && (syntax.IsAlphanumeric(last) || strings.ContainsRune(".,;:!?)*_。", last) || strings.Contains(inside[1:], " "))
}

// texCommandEnd returns the end of the name of a command at s[at], or 0. It needs
// an argument or a well-known name, to be told from a path on Windows.
func texCommandEnd(s string, at int) int {
	end := at + 1
	for djotchar.IsLetter(syntax.At(s, end)) {
		end++
	}
	name, rest := s[at+1:end], strings.TrimPrefix(s[end:], "*")
	const wellKnown = " newpage clearpage cleardoublepage pagebreak linebreak newline appendix tableofcontents listoffigures listoftables " +
		"maketitle frontmatter mainmatter backmatter noindent centering bigskip medskip smallskip vfill hfill LaTeX TeX today ldots "
	if len(name) > 1 && (strings.HasPrefix(rest, "{") || strings.Contains(wellKnown, " "+name+" ") && !djotchar.HidesCitation(s[:at], "") ||
		strings.HasPrefix(rest, "[") && strings.Contains(rest[:min(len(rest), 80)], "]{")) {
		return end
	}
	return 0
}

// scriptEnd returns the end of ~2~ or ^2^ at s[at], or 0. It is no range such as
// 5~8, path or power written with one caret.
func scriptEnd(s string, at int) int {
	const longest = 16
	mark := s[at]
	script, _, closed := strings.Cut(s[at+1:min(len(s), at+2+longest)], s[at:at+1])
	end := at + len(script) + 2
	before, after := syntax.At(s, at-1), syntax.At(s, end)
	switch {
	case !closed || before == mark || after == mark || after-'0' < 10,
		!strings.ContainsFunc(script, func(r rune) bool {
			return syntax.IsAlphanumeric(r) || len(script) <= 3 && strings.ContainsRune("+−®™*†", r)
		}),
		strings.ContainsFunc(script, func(r rune) bool { return unicode.IsSpace(r) || r >= '⺀' || strings.ContainsRune(`/\[]{}$=`, r) }),
		mark == '^' && (after-'a' < 26 || after == '{' || after == '('),
		mark == '~' && !djotchar.IsLetter(before) && before != ')' && before != '*' && before != '_' && before < utf8.RuneSelf:
		return 0
	}
	return end
}
