package djot

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

const (
	romanLetters   = "ivxlcdm"
	alphabetSize   = 26
	largestRoman   = 99_999
	largestDecimal = 999_999_999
)

// numbering is how an ordered list is numbered in Djot, where only the first
// number counts.
type numbering struct {
	style     ast.NumberStyle
	delimiter ast.NumberDelimiter
	start     int
	// skipsLetter says that the first two letters are both Roman numerals, so the
	// second marker must be a later one for the list to be read as letters.
	skipsLetter bool
}

// numberingOf returns a list's numbering and, if that differs, a message.
func numberingOf(list *ast.OrderedList) (n numbering, loss string) {
	n = numbering{style: max(list.Style, ast.Decimal), delimiter: max(list.Delimiter, ast.Period), start: list.First()}
	if n.isAlphabetic() && n.start > alphabetSize || n.style != ast.Decimal && (n.start < 1 || n.start > largestRoman) {
		n.style, loss = ast.Decimal, fmt.Sprintf("a list of letters or Roman numerals cannot start at %d; digits are written", n.start)
	}
	if n.start < 0 || n.start > largestDecimal {
		n.start = min(max(n.start, 0), largestDecimal)
		loss = fmt.Sprintf("a list cannot start at %d; it starts at %d", list.First(), n.start)
	}
	if n.isAlphabetic() && oneOf(letter(n.start), romanLetters) {
		if len(list.Items) == 1 {
			loss = fmt.Sprintf("a list whose only marker is %c is read as a Roman numeral", letter(n.start))
		}
		n.skipsLetter = len(list.Items) == 2 && oneOf(letter(n.start+1), romanLetters)
	}
	return n, loss
}

func (n numbering) isAlphabetic() bool { return n.style == ast.LowerAlpha || n.style == ast.UpperAlpha }

func (n numbering) isUpper() bool { return n.style == ast.UpperAlpha || n.style == ast.UpperRoman }

// marker returns the marker of an item, with the space after it.
func (n numbering) marker(item int) string {
	var number string
	switch {
	case n.style == ast.Decimal:
		number = strconv.Itoa(min(n.start+item, largestDecimal))
	case !n.isAlphabetic():
		number = djotchar.Roman(min(n.start+item, largestRoman))
	case n.skipsLetter:
		number = string(letter(n.start + 2*item))
	default:
		number = string(letter(n.start + item))
	}
	if n.isUpper() {
		number = strings.ToUpper(number)
	}
	switch n.delimiter {
	case ast.OneParen:
		return number + ") "
	case ast.TwoParens:
		return "(" + number + ") "
	}
	return number + ". "
}

// letter counts from a, and starts again after z.
func letter(number int) byte { return byte('a' + (number-1)%alphabetSize) }

// mayMerge reports whether the markers of two lists could be of one type.
func mayMerge(first, second *ast.OrderedList) bool {
	a, _ := numberingOf(first)
	b, _ := numberingOf(second)
	return a.delimiter == b.delimiter && a.isUpper() == b.isUpper() && (a.style == ast.Decimal) == (b.style == ast.Decimal)
}
