package markup

import (
	"strings"
	"unicode"
)

// cutFrontMatter returns the YAML at the top of file, if there is any, and moves
// file.Start past it. A line of dashes is also a thematic break, so it opens
// front matter only if the next line starts with a key.
func (j *Job) cutFrontMatter(file *File) string {
	first, rest, _ := strings.Cut(file.Text, "\n")
	if strings.TrimRight(first, " \t") != "---" || !startsWithKey(rest) {
		return ""
	}
	end := len(first) + 1
	for line := range strings.Lines(rest) {
		if fence := strings.TrimRight(line, " \t\n"); fence == "---" || fence == "..." {
			file.Start = end + len(line)
			return file.Text[:end]
		}
		end += len(line)
	}
	j.Warn(Place{file, 0}, CodeFrontMatter, "", "this looks like front matter, but no line of --- or ... ends it, so it is read as text")
	return ""
}

// startsWithKey reports whether text starts with a word or a quoted string, a
// colon and white space.
func startsWithKey(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	rest := strings.TrimLeftFunc(line, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || strings.ContainsRune("_-./", r)
	})
	if strings.HasPrefix(line, `"`) || strings.HasPrefix(line, "'") {
		_, rest, _ = strings.Cut(line[1:], line[:1])
	}
	after, hasColon := strings.CutPrefix(rest, ":")
	return hasColon && len(rest) < len(line) && (after == "" || after[0] == ' ' || after[0] == '\t')
}
