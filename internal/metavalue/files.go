package metavalue

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// FileKeys returns the keys whose values are files for pandoc to read.
func FileKeys() []string {
	return []string{"bibliography", "csl", "citation-style", "citation-abbreviations", "cover-image"}
}

// FileName returns the name of the file that pandoc seeks for a value of one of the
// [FileKeys].
func FileName(key, value string) string {
	if (key == "csl" || key == "citation-style") && filepath.Ext(value) == "" {
		return value + ".csl"
	}
	return value
}

// Files returns the [FileName] of each file that meta names, its stylesheets included.
func Files(meta ast.MetaMap) (names []string) {
	for _, key := range append(FileKeys(), "css") {
		for _, value := range meta.Strings(key) {
			names = append(names, FileName(key, value))
		}
	}
	return names
}

// OneOrList returns the only item of list, or else list itself.
func OneOrList(list ast.MetaList) ast.MetaValue {
	if len(list) == 1 {
		return list[0]
	}
	return list
}

// HasBibliography reports whether meta names or holds works to cite.
func HasBibliography(meta ast.MetaMap) bool {
	return len(meta.List("references")) > 0 || slices.ContainsFunc(meta.Strings("bibliography"), func(name string) bool { return name != "" })
}

// MayHaveBibliography is a quick test of text for the keys of [HasBibliography].
func MayHaveBibliography(text string) bool {
	return strings.Contains(text, "bibliography") || strings.Contains(text, "references")
}
