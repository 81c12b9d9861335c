// Package metavalue has the rules of front matter on which reading, writing and
// formatting must agree: its fences, which values are taken as they are typed rather
// than as markup, and which name files.
package metavalue

import (
	"path"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// IsTypedWord reports whether text, the value of key, is a single word that is not
// parsed. Under most keys such a word is a name, a date or a version more often than
// markup; but citations in nocite and raw content are of no use as text.
func IsTypedWord(key, text string) bool {
	if strings.ContainsAny(text, " \t\n") || key == "nocite" || strings.Contains(text, "`{=") {
		return false
	}
	return !holdsProse(key) || isName(text)
}

// isName reports whether a word is a URL, a path, an address or a name_like_this.
func isName(word string) bool {
	if strings.ContainsAny(word, "[]<>{}`*$\\\"") || strings.HasPrefix(word, "_") && strings.HasSuffix(word, "_") {
		return false
	}
	return strings.Contains(word, "://") || strings.Contains(word, "/") && path.Ext(word) != "" ||
		!strings.ContainsAny(word, "'^~:") && !strings.Contains(word, "--") && !strings.Contains(word, "...") && isInnerOnly(word)
}

// isInnerOnly reports whether each underscore of word is between two letters or digits.
func isInnerOnly(word string) bool {
	for i := range len(word) {
		if word[i] == '_' && (i == 0 || i == len(word)-1 || !djotchar.IsAlphanumeric(word[i-1]) || !djotchar.IsAlphanumeric(word[i+1])) {
			return false
		}
	}
	return true
}

// holdsProse reports whether the values of key are for people to read.
func holdsProse(key string) bool {
	switch key {
	case "title", "subtitle", "pagetitle", "title-prefix", "shorttitle", "short-title", "toc-title", "abstract-title",
		"reference-section-title", "author", "authors", "creator", "contributor", "editor", "translator", "publisher",
		"name", "family", "given", "affiliation", "institute", "country", "abstract", "description", "summary", "subject",
		"thanks", "rights", "keywords", "tags", "category", "categories", "series", "container-title", "title-short":
		return true
	}
	return false
}

// HoldsText reports whether key is for words, so that "No" is a title and "no" is
// Norwegian.
func HoldsText(key string) bool {
	switch key {
	case "date", "lang", "language", "locale", "otherlangs", "babel-lang", "babel-otherlangs", "slug", "id":
		return true
	}
	return holdsProse(key)
}

// Language returns what chooses the words for a BCP 47 tag: its first part in lower case,
// or "zh-hant" for Chinese in traditional characters.
func Language(tag string) string {
	parts := strings.Split(strings.ReplaceAll(strings.ToLower(tag), "_", "-"), "-")
	if parts[0] == "zh" && len(parts) > 1 && slices.Contains([]string{"hant", "tw", "hk"}, parts[1]) {
		return "zh-hant"
	}
	return parts[0]
}

// IsUnspaced reports whether lang, a language tag, is Chinese or Japanese.
func IsUnspaced(lang string) bool {
	return slices.Contains([]string{"zh", "zh-hant", "ja"}, Language(lang))
}

// HoldsPath reports whether the values of key are paths or URLs.
func HoldsPath(key string) bool {
	key = strings.ToLower(key)
	switch key {
	case "bibliography", "csl", "citation-style", "citation-abbreviations", "css", "stylesheet", "reference-doc",
		"template", "logo", "titlegraphic", "crossrefyaml", "include-in-header", "include-before-body", "include-after-body":
		return true
	}
	switch key[strings.LastIndexAny(key, "-_")+1:] {
	case "path", "paths", "file", "files", "dir", "directory", "folder", "image", "images", "url":
		return true
	}
	return false
}

// Bool returns what a scalar without quotes means if it is a boolean. As in pandoc,
// those are the ones of YAML 1.1.
func Bool(text string) (value, ok bool) {
	switch text {
	case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON", "y", "Y":
		return true, true
	case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF", "n", "N":
		return false, true
	}
	return false, false
}
