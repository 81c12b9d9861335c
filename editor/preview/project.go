package preview

import (
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// A Project says what a build reads and writes. Its paths count from the working
// directory.
type Project struct {
	// Inputs are documents, and folders of them.
	Inputs []string
	// Top is the deepest folder that holds the inputs, as an absolute path.
	Top string
	// Sources are the other files that the build is known to read.
	Sources []string
	// ReadsAnything says that the build runs a filter or program, which may read any
	// file in the project.
	ReadsAnything bool
	// Outputs are the files and folders that the build writes.
	Outputs []string
	// Kept is an output folder in which the author keeps files for the pages, or "".
	Kept string
}

// root returns the folder outside which nothing is served: the working directory if
// that holds the inputs, and otherwise Top.
func (p Project) root() string {
	if work := files.Absolute("."); files.Holds(work, p.Top) {
		return work
	}
	return p.Top
}

// filesAt returns those that the path of a URL may mean by itself.
func (p Project) filesAt(url string) (paths []string) {
	name, err := filepath.Localize(strings.TrimPrefix(url, "/"))
	for _, folder := range []string{p.Top, p.Kept} {
		if err == nil && folder != "" {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// candidates returns the files that a URL in a document may mean.
func candidates(url string, folders []string) (paths []string) {
	file, _ := ident.SplitURL(url)
	name := filepath.FromSlash(ident.Unescape(file))
	if name == "" || strings.HasPrefix(url, "//") || ident.IsRemote(url) && !filepath.IsAbs(name) {
		return nil
	}
	if filepath.IsAbs(name) {
		return []string{name}
	}
	for _, folder := range folders {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}
