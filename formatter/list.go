package formatter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

func (f *printer) list(list *record.Item) {
	markers, loose := f.markers(list), isLoose(list.Node)
	for i, item := range list.Children {
		if i > 0 {
			if above := list.Children[i-1]; f.blankBetween(above.End, item.Start) || loose && !endsInOpenCode(above) {
				f.blankAfter(above.End)
			}
		}
		if !item.Name.Empty() {
			checkbox := record.Range{Start: item.Start, End: item.Name.End}
			f.labelled(item, checkbox, checkbox.Of(f.text)+" ", true)
		} else {
			f.labelled(item, item.Marker, markers[i]+f.gapAfterMarker(item), false)
		}
	}
}

func isLoose(list ast.Node) bool {
	var items [][]ast.Block
	switch list := list.(type) {
	case *ast.BulletList:
		items = list.Items
	case *ast.OrderedList:
		items = list.Items
	}
	return slices.ContainsFunc(items, func(item []ast.Block) bool {
		return slices.ContainsFunc(item, func(block ast.Block) bool {
			_, isPara := block.(*ast.Para)
			return isPara
		})
	})
}

// gapAfterMarker is two spaces where they mean something: that "[x]" is no
// checkbox, or that "J." is no initial.
func (f *printer) gapAfterMarker(item *record.Item) string {
	marker, rest := item.Marker.Of(f.text), f.text[item.Marker.End:lineEnd(f.text, item.Marker.End)]
	text := strings.TrimLeft(rest, blanks)
	isBox := strings.Contains("-+*", marker) && len(text) >= len("[x]") && text[0] == '[' && text[2] == ']' && strings.Contains(" xX", text[1:2])
	isInitial := len(marker) == 2 && marker[0] >= 'A' && marker[1] == '.' && len(item.Parent.Children) == 1
	if (isBox || isInitial) && text != "" && rest != " "+text {
		return "  "
	}
	return " "
}

// markers returns those of the items, counting up from the first if the list
// stays the same kind by it. To give every item one number is a style, which stays.
func (f *printer) markers(list *record.Item) []string {
	written := make([]string, len(list.Children))
	for i, item := range list.Children {
		written[i] = item.Marker.Of(f.text)
	}
	ordered, ok := list.Node.(*ast.OrderedList)
	if !ok || len(slices.Compact(slices.Clone(written))) == 1 || ordered.Style == ast.UpperAlpha && ordered.Delimiter == ast.Period && ordered.Start > 1 { // maybe initials
		return written
	}
	first := strings.Trim(written[0], "(.)")
	before, after, _ := strings.Cut(written[0], first)
	counted, allRoman := []string{written[0]}, djotchar.IsRoman(first)
	for i := 1; i < len(written); i++ {
		number := spell(ordered.Start+i, ordered.Style, first)
		if number == "" {
			return written
		}
		counted, allRoman = append(counted, before+number+after), allRoman && djotchar.IsRoman(number)
	}
	if allRoman && (ordered.Style == ast.LowerAlpha || ordered.Style == ast.UpperAlpha) {
		return written
	}
	return counted
}

// spell writes n as first is written, or returns "" if the style has no such number.
func spell(n int, style ast.NumberStyle, first string) (number string) {
	switch {
	case style == ast.Decimal && n < 1e9:
		if first[0] == '0' {
			return fmt.Sprintf("%0*d", len(first), n)
		}
		return fmt.Sprint(n)
	case (style == ast.LowerAlpha || style == ast.UpperAlpha) && n <= 26:
		number = string(rune('a' + n - 1))
	case (style == ast.LowerRoman || style == ast.UpperRoman) && n > 0 && n < 4000:
		number = djotchar.Roman(n)
	}
	if first[0] <= 'Z' {
		return strings.ToUpper(number)
	}
	return number
}
