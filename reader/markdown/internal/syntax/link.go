package syntax

import (
	"strings"
	"unicode/utf8"
)

// Each scanner here reads from the start of s and returns the length of what it
// read, which is 0 if s starts otherwise. Each gives up at the next opening
// mark, or within a bounded number of them, so trying it everywhere is linear.

const (
	maxLabelLength = 999 // from the CommonMark specification
	maxParentheses = 32  // the specification allows a limit; this is cmark's
)

// ScanLabel reads a link label in brackets, which may be blank.
func ScanLabel(s string) (label string, length int) {
	if At(s, 0) != '[' {
		return "", 0
	}
	if label, length = enclosed(s, ']', "["); utf8.RuneCountInString(label) > maxLabelLength {
		return "", 0
	}
	return label, length
}

// ScanFootnoteLabel reads [^label].
func ScanFootnoteLabel(s string) (label string, length int) {
	if !strings.HasPrefix(s, "[^") {
		return "", 0
	}
	label, length = ScanLabel(s)
	if label = strings.Trim(strings.TrimPrefix(label, "^"), " \t"); label == "" || strings.Contains(label, "\n") {
		return "", 0
	}
	return label, length
}

// ScanDestination reads the URL of a link.
func ScanDestination(s string) (url string, length int) {
	if At(s, 0) == '<' {
		url, length = enclosed(s, '>', "<\n")
		return Unescape(url), length
	}
	open := 0
	for ; length < len(s) && s[length] > ' ' && (s[length] != ')' || open > 0) && open <= maxParentheses; length++ {
		switch {
		case IsEscape(s, length):
			length++
		case s[length] == '(':
			open++
		case s[length] == ')':
			open--
		}
	}
	if open > 0 {
		return "", 0
	}
	return Unescape(s[:length]), length
}

// ScanTitle reads the title of a link and the whitespace that must precede it.
func ScanTitle(s string) (title string, length int) {
	start := Skip(s, 0, Whitespace)
	switch mark := At(s, start); mark {
	case '"', '\'':
		title, length = enclosed(s[start:], mark, "")
	case '(':
		title, length = enclosed(s[start:], ')', "(")
	}
	if start == 0 || length == 0 {
		return "", 0
	}
	return Unescape(title), start + length
}

// enclosed reads from an opening mark to the first unescaped closer.
func enclosed(s string, closer byte, forbidden string) (inside string, length int) {
	for i := 1; i < len(s) && strings.IndexByte(forbidden, s[i]) < 0; i++ {
		if IsEscape(s, i) {
			i++
		} else if s[i] == closer {
			return s[1:i], i + 1
		}
	}
	return "", 0
}
