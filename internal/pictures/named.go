package pictures

import (
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// FileKeys returns the keys of the metadata whose values are files for pandoc to read.
func FileKeys() []string {
	return []string{"bibliography", "csl", "citation-style", "citation-abbreviations", "cover-image"}
}

// WithSuffix returns the name of the file that pandoc seeks for a value of one of the
// [FileKeys].
func WithSuffix(key, name string) string {
	if (key == "csl" || key == "citation-style") && filepath.Ext(name) == "" {
		return name + ".csl"
	}
	return name
}

// NamedIn returns the files that metadata names, as typed.
func NamedIn(meta ast.MetaMap) (paths []string) {
	for _, key := range append(FileKeys(), "css") {
		paths = append(paths, meta.Strings(key)...)
	}
	return paths
}

// Images returns the path of each local image in doc.
func Images(doc *ast.Document) (paths []string) {
	for image := range ast.All[*ast.Image](doc) {
		if file, _ := ident.SplitURL(image.URL); !ident.IsRemote(file) {
			paths = append(paths, filepath.FromSlash(ident.Unescape(file)))
		}
	}
	return paths
}
