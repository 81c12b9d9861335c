package djotchar

import "strings"

// LooksLikeMarker reports whether a person, or a parser of Djot or Markdown, might
// take a line that starts with text for a new block. Wrapping puts no such word first.
func LooksLikeMarker[T string | []byte](text T) bool {
	return MarkerPunctuation(text) >= 0 || hasPrefix(text, "|") || hasPrefix(text, ">") || hasPrefix(text, "```") || hasPrefix(text, "===")
}

// MarkerPunctuation returns the position of the character to escape if text starts
// with the marker of a heading, quote, list item, caption or div, or -1. Inline
// markup never has these shapes.
func MarkerPunctuation[T string | []byte](text T) int {
	endsWord := func(i int) bool { return i == len(text) || strings.IndexByte(" \t\n\x00", text[i]) >= 0 }
	hashes := 0
	for hashes < len(text) && text[hashes] == '#' {
		hashes++
	}
	if hashes > 0 && endsWord(hashes) || len(text) > 0 && strings.IndexByte(">-+*:^", text[0]) >= 0 && endsWord(1) || hasPrefix(text, ":::") {
		return 0
	}
	start := 0
	if hasPrefix(text, "(") {
		start = 1
	}
	end := start
	for end < len(text) && IsAlphanumeric(text[end]) {
		end++
	}
	isClosed := end < len(text) && (text[end] == ')' || text[end] == '.' && start == 0)
	switch {
	case !isClosed || !endsWord(end+1) || !isListNumber(string(text[start:end])):
		return -1
	case start > 0:
		return 0
	}
	return end
}

func hasPrefix[T string | []byte](text T, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func isListNumber(number string) bool {
	return len(number) == 1 || number != "" && strings.Trim(number, "0123456789") == "" || IsRoman(number)
}

// IsRoman reports whether word has only the letters of Roman numerals, all of one case.
func IsRoman(word string) bool {
	return word != "" && (strings.Trim(word, "ivxlcdm") == "" || strings.Trim(word, "IVXLCDM") == "")
}

// Roman returns a positive number as a Roman numeral in lower case.
func Roman(number int) string {
	values := [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	numerals := [...]string{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"}
	var text string
	for i, value := range values {
		text += strings.Repeat(numerals[i], number/value)
		number %= value
	}
	return text
}
