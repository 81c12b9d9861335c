package pictures

import (
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
)

// NeedsRelinking reports whether [Finder.Relink] has any path to change.
func (f *Finder) NeedsRelinking(output string) bool {
	if len(f.moved) == 0 {
		return false
	}
	folder := folderOf(output)
	for url, p := range f.moved {
		if p.urlFrom(folder) != url {
			return true
		}
	}
	return false
}

// Relink makes the paths of the pictures that were found, and those that filters
// have made of them, start at the folder of output, which is "" for a stream. Filters
// do not keep nodes, so it goes by the path: all uses of one get the same link.
func (f *Finder) Relink(output string, doc *ast.Document) {
	if !f.NeedsRelinking(output) {
		return
	}
	folder := folderOf(output)
	link := func(url string) string {
		if p, ok := f.moved[url]; ok {
			return p.urlFrom(folder)
		}
		file, rest := ident.SplitURL(url)
		p := picture{url: url, file: filepath.FromSlash(ident.Unescape(file)), rest: rest}
		if f.original[url] || !f.isDerived(p.file) || files.IsRegular(filepath.Join(folder, p.file)) {
			return url
		}
		return p.urlFrom(folder)
	}
	linked := map[ast.Node]bool{} // a filter may have put one node in two places
	skim.Each(doc, func(node ast.Node) {
		if linked[node] {
			return
		}
		if image, ok := node.(*ast.Image); ok {
			image.URL, linked[node] = link(image.URL), true
		}
		weburl.ReplaceOtherPictures(node, func(url string) string {
			linked[node] = true
			return link(url)
		})
	})
}

// isDerived reports whether a filter's path comes from that of a picture that was found:
// for ch1/plot.png, that is one such as ch1/plot.webp or ch1/plot-2x.png, or any file in ch1.
func (f *Finder) isDerived(file string) bool {
	for i, r := range file {
		if strings.ContainsRune(".-_@", r) && f.stems[file[:i]] && !strings.ContainsRune(file[i:], filepath.Separator) {
			return true
		}
	}
	for folder := range f.folders {
		if folder != "." && files.Holds(folder, file) {
			return files.IsRegular(file)
		}
	}
	return false
}

func folderOf(output string) string {
	if output == "" || !files.Replaces(output) {
		return "."
	}
	return filepath.Dir(output)
}

// urlFrom keeps the URL of a picture that is on another drive, or if it will do.
func (p picture) urlFrom(folder string) string {
	relative, err := filepath.Rel(files.Absolute(folder), files.Absolute(p.file))
	if err != nil || relative == p.file {
		return p.url
	}
	return fileURL(relative) + p.rest
}
