package djot

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// yamlScalar returns text as a YAML scalar of one line that is read as text.
func (r *renderer) yamlScalar(text string) string {
	if strings.Contains(text, "\x00") || strings.ToValidUTF8(text, "") != text {
		text = r.clean(text)
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	switch {
	case hasOtherMeaning(text) || isChangedAsNumber(text) || strings.ContainsFunc(text, func(c rune) bool { return c == '\n' || !fitsYAMLBlock(c) }):
		node.Style = yaml.DoubleQuotedStyle
	case djotchar.IsAlphanumeric(text[0]) && consistsOf(text, djotchar.IsWordByte):
		return text
	}
	spelled, err := yaml.Dump(node, yaml.WithLineWidth(-1), yaml.WithUnicode(true))
	if err != nil {
		if r.err == nil {
			r.err = fmt.Errorf("cannot write Djot: the metadata value %s: %w", quoted(text), err)
		}
		return `""`
	}
	return strings.TrimSuffix(strings.TrimSuffix(string(spelled), "\n...\n"), "\n")
}

// hasOtherMeaning reports whether text without quotes is null, a boolean or the
// key that merges mappings.
func hasOtherMeaning(text string) bool {
	return len(text) <= len("false") &&
		slices.Contains([]string{"", "~", "null", "true", "false", "yes", "no", "on", "off", "y", "n", "<<"}, strings.ToLower(text))
}

// isChangedAsNumber reports whether text without quotes is a number to other tools,
// in YAML 1.1 or 1.2, which they would not write back the same: 1.10, 01234, 12:30.
func isChangedAsNumber(text string) bool {
	digits := strings.NewReplacer("_", "", ":", "").Replace(strings.TrimLeft(text, "+-"))
	if digits == "" || strings.IndexByte("0123456789.", digits[0]) < 0 {
		return false
	}
	if number, err := strconv.ParseFloat(digits, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return strconv.FormatFloat(number, 'f', -1, 64) != strings.TrimPrefix(text, "-") || text == "-0"
	}
	_, err := strconv.ParseUint(digits, 0, 64)
	return err == nil || errors.Is(err, strconv.ErrRange) || strings.EqualFold(digits, ".inf") || strings.EqualFold(digits, ".nan")
}
