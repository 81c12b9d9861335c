// Package metavalue has the rules of front matter on which reading, writing and
// formatting must agree: its fences, and which values are taken as they are typed
// rather than as markup.
package metavalue

import "strings"

// IsOneWord reports whether text, the value of key, is a single word that is
// not parsed. Such a word is a name, a date or a version more often than markup,
// but citations in nocite and raw content are of no use as text.
func IsOneWord(key, text string) bool {
	return !strings.ContainsAny(text, " \t\n") && key != "nocite" && !strings.Contains(text, "`{=")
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
