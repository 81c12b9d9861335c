// Package site treats many documents as one project. It says which files are the
// pages and in which order, where a link leads, and which file a picture is; and it
// builds a site of them, with links, numbers and navigation across the pages. It is
// the commands' --output-dir, and what the preview and the language server go by.
//
// [Open] lists the pages in an [fs.FS], such as an embed.FS, and [OpenDisk] those on
// the disk. A [Builder] converts them.
//
// Paths have slashes and start at the top of the site, which is the deepest folder
// that holds all inputs. One that leaves the top starts with "../".
package site

import (
	"io/fs"
	"path"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// Options says which files make a site, and what becomes of them. Its names start at
// Dir, or with a slash at the root of the file system.
type Options struct {
	// Dir is the working directory, by default the root. [OpenDisk] takes that of the
	// process instead.
	Dir string
	// Inputs are files, and folders that stand for the documents under them. The
	// default is Dir.
	Inputs []string
	// OutputDir is where the site is published. No page is sought in it, and a link may
	// lead to a file that is kept there.
	OutputDir string
	// Suffix is that of the outputs, by default ".html".
	Suffix string
	// Standalone says that the outputs are complete pages of HTML. A README is then written
	// as its folder's index.html, the top always has one, and an index with no text lists
	// its pages.
	Standalone bool
	// ResourcePath has the folders in which a picture is sought that is neither beside
	// its page nor at the top. The default is Dir.
	ResourcePath []string
}

// Site is the pages of a project. Make one with [Open] or [OpenDisk]. Many goroutines may
// use it at once.
type Site struct {
	// Pages are in the order of a SUMMARY.md or SUMMARY.dj at the top, which is itself a
	// page only if the outputs are documents too. Without one they are in that of the inputs,
	// and within a folder in that of their names, with the index or README first.
	Pages []*Page
	// Top is the name of the top folder in the file system. From [OpenDisk] it is an
	// absolute path.
	Top string

	opts Options
	fsys fs.FS
	// nameOf returns the name in fsys for one that is spelt like those in opts.
	nameOf func(string) string
	// top, dir and resourcePath are names in fsys.
	top, dir     string
	resourcePath []string
	// published is the OutputDir.
	published fs.FS
	// byPath and byOutput have the pages by their Path and Output.
	byPath, byOutput map[string]*Page
	indexes          map[string]*Page // by folder
	folders          map[string]bool  // that hold pages
	madeHome         *Page            // the index of a top that has none; it has no source
	summary          *summary
	definers         func() map[string][]*definer // by labelKey
	warnings         []diag.Diagnostic
}

// Page is an input and its output.
type Page struct {
	// Name is the file as the inputs spell it, for messages.
	Name string
	// Path is that of the file, and Output that of the result.
	Path, Output string
	// Err says why the page cannot be built. If there is no such file, only Name is set
	// besides.
	Err error

	position int
	size     int64
	// isStandIn says that the output is an index.html, and the source no index.
	isStandIn bool
}

// Page returns the page with the given Path, or nil.
func (s *Site) Page(path string) *Page { return s.byPath[path] }

// IsDocument reports whether the suffix of name is that of Djot or Markdown.
func IsDocument(name string) bool {
	format := pipeline.FormatOf(name)
	return format == "djot" || format == "markdown"
}

// file returns the name in the file system for a path.
func (s *Site) file(fromTop string) string { return path.Join(s.top, fromTop) }

func (s *Site) exists(fromTop string) bool { return isRegular(s.fsys, s.file(fromTop)) }

func (s *Site) isPublished(fromTop string) bool {
	return s.published != nil && !isOutside(fromTop) && isRegular(s.published, fromTop)
}

func isRegular(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.Mode().IsRegular()
}

func isOutside(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }

// relative returns the path from a folder to a file. Both are clean, and start at the
// same folder.
func relative(folder, name string) string {
	up := ""
	for ; folder != "." && folder != name && !strings.HasPrefix(name, folder+"/"); folder = path.Dir(folder) {
		up += "../"
	}
	if folder != "." {
		name = strings.TrimPrefix(name, folder)
	}
	return path.Clean(up + "./" + name)
}

func withoutSuffix(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
