// Package pictures finds the pictures of a document whose inputs lie in several
// folders. One that exists beside its own file is the one meant. Filters and pandoc
// get its path from the working directory, and a text that links to it the path from
// the output's folder.
package pictures

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// CodeAmbiguous is the code of the warning for a path that may mean different files.
const CodeAmbiguous = "ambiguous-image"

// Finder is for one document. The zero value has found nothing.
type Finder struct {
	// seen spares the disk, and gives a second reading the same tree.
	seen  map[use]picture
	moved map[string]picture // by URL
	// stems has the paths of the moved pictures without their suffixes, and folders those of
	// their chapters.
	stems, folders map[string]bool
	// original has the URLs of pictures that no filter has made.
	original map[string]bool
}

type use struct{ folder, url string }

type picture struct {
	url        string
	file, rest string // rest is the query and fragment
	warning    *diag.Diagnostic
}

// Path returns the URL from the working directory for one in an input, and perhaps
// a warning.
func (f *Finder) Path(input, url string) (string, *diag.Diagnostic) {
	if f.seen == nil {
		f.seen, f.moved = map[use]picture{}, map[string]picture{}
		f.stems, f.folders, f.original = map[string]bool{}, map[string]bool{}, map[string]bool{}
	}
	u := use{filepath.Dir(input), url}
	found, ok := f.seen[u]
	if !ok {
		found = u.find()
		if f.seen[u] = found; found.file != "" {
			f.moved[found.url] = found
			f.stems[strings.TrimSuffix(found.file, filepath.Ext(found.file))], f.folders[u.folder] = true, true
		}
	}
	f.original[found.url] = true
	return found.url, found.warning
}

func (u use) find() picture {
	asTyped := picture{url: u.url}
	if !ident.IsRelative(u.url) {
		return asTyped
	}
	file, rest := ident.SplitURL(u.url)
	for _, candidate := range [...]struct{ name, rest string }{{ident.Unescape(file), rest}, {u.url, ""}} {
		fromTop := filepath.FromSlash(candidate.name)
		beside := filepath.Join(u.folder, fromTop)
		if !files.IsRegular(beside) {
			continue
		}
		found := picture{url: fileURL(beside) + candidate.rest, file: beside, rest: candidate.rest}
		if u.folder == "." {
			found.url = u.url
		} else if files.IsRegular(fromTop) && !files.SameContent(fromTop, beside) {
			found.warning = &diag.Diagnostic{Code: CodeAmbiguous, Subject: u.url,
				Message: fmt.Sprintf("%s and %s are different pictures; using the first, which is beside this file", beside, fromTop),
				Hint:    "rename one of them"}
		}
		return found
	}
	return asTyped
}

// fileURL escapes only what would change the meaning of a path.
func fileURL(file string) string {
	url := strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F", " ", "%20").Replace(filepath.ToSlash(file))
	if ident.IsRemote(url) && !filepath.IsAbs(file) {
		return "./" + url
	}
	return url
}
