package metavalue

import (
	"regexp"
	"strings"

	"github.com/goccy/go-json/jsontext"
)

// ForYAMLLibrary respells the valid YAML and JSON that the library refuses.
func ForYAMLLibrary(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), "{") && jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		return withoutSurrogates(text)
	}
	return withKnownVersion(text)
}

// withoutSurrogates turns each pair such as \ud83d\ude00 in JSON into its character.
func withoutSurrogates(text string) string {
	return regexp.MustCompile(`(?i)\\\\|\\ud[89ab]..\\ud[c-f]..`).ReplaceAllStringFunc(text, func(escape string) string {
		character, err := jsontext.AppendUnquote(nil, `"`+escape+`"`)
		if len(escape) == 2 || err != nil {
			return escape
		}
		return string(character)
	})
}

// withKnownVersion turns the directive %YAML 1.2, which the library refuses,
// into %YAML 1.1. The two differ in what scalars mean, which is decided here.
func withKnownVersion(text string) string {
	offset := 0
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "%YAML" && words[1] == "1.2" {
			return text[:offset] + strings.Replace(text[offset:], "1.2", "1.1", 1)
		} else if len(words) > 0 && words[0][0] != '#' && words[0][0] != '%' {
			break
		}
		offset += len(line)
	}
	return text
}
