package djot

import (
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// listMarker is what starts a list item.
type listMarker struct {
	length int
	// Items belong to one list if they have the same type and share a style.
	listType
	styles  numberStyles
	number  string
	checked bool
}

type listType struct {
	bullet    byte // one of "-+*:", or 0 for a number
	task      bool
	delimiter ast.NumberDelimiter
}

// numberStyles is the set of styles that a number may have: "i" is both a
// letter and a Roman numeral.
type numberStyles uint8

func styleSet(style ast.NumberStyle) numberStyles { return 1 << style }

// longestNumber keeps the start of a list within an int on any platform.
const longestNumber = 9

func parseListMarker(line string) (marker listMarker, ok bool) {
	if c := line[0]; c == '-' || c == '+' || c == '*' || c == ':' {
		marker = listMarker{length: 1, listType: listType{bullet: c}, styles: styleSet(ast.DefaultStyle)}
		if c != ':' && len(line) >= len("- [ ]") && line[1:3] == " [" && line[4] == ']' &&
			strings.IndexByte(" xX", line[3]) >= 0 && isSpace(at(line, len("- [ ]"))) {
			marker.length, marker.task, marker.checked = len("- [ ]"), true, line[3] != ' '
		}
		return marker, isSpace(at(line, 1))
	}

	start := 0
	if line[0] == '(' {
		start = 1
	}
	end := start
	for end < len(line) && djotchar.IsAlphanumeric(line[end]) {
		end++
	}
	switch after := at(line, end); {
	case after == ')' && start == 1:
		marker.delimiter = ast.TwoParens
	case after == ')':
		marker.delimiter = ast.OneParen
	case after == '.' && start == 0:
		marker.delimiter = ast.Period
	default:
		return marker, false
	}
	marker.length, marker.number, marker.styles = end+1, line[start:end], stylesOf(line[start:end])
	return marker, marker.styles != 0 && isSpace(at(line, end+1))
}

func stylesOf(number string) (styles numberStyles) {
	switch {
	case number == "":
		return 0
	case strings.Trim(number, "0123456789") == "":
		if len(number) > longestNumber {
			return 0
		}
		return styleSet(ast.Decimal)
	case strings.Trim(number, "ivxlcdm") == "":
		styles = styleSet(ast.LowerRoman)
	case strings.Trim(number, "IVXLCDM") == "":
		styles = styleSet(ast.UpperRoman)
	}
	switch {
	case len(number) > 1:
		return styles
	case number[0] >= 'a':
		return styles | styleSet(ast.LowerAlpha)
	}
	return styles | styleSet(ast.UpperAlpha)
}

// numbering returns the style that the marker's list has and its first number,
// preferring Roman numerals to letters.
func (m listMarker) numbering() (style ast.NumberStyle, start int) {
	style = ast.Decimal
	for m.styles&styleSet(style) == 0 {
		style++
	}
	switch style {
	case ast.Decimal:
		start, _ = strconv.Atoi(m.number)
	case ast.LowerRoman, ast.UpperRoman:
		start = romanValue(strings.ToLower(m.number))
	default:
		start = int(m.number[0]|0x20-'a') + 1
	}
	return style, start
}

func romanValue(numeral string) (total int) {
	values := [...]int{1, 5, 10, 50, 100, 500, 1000}
	following := 0
	for i := len(numeral) - 1; i >= 0; i-- {
		value := values[strings.IndexByte("ivxlcdm", numeral[i])]
		if value < following {
			total -= value
		} else {
			total += value
		}
		following = value
	}
	return total
}
