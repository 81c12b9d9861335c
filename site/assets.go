package site

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
)

// CodeMissingAsset is the code of the warning for a file that cannot be copied.
const CodeMissingAsset = "missing-asset"

// assets finds the files that pages refer to, and copies them once the pages are
// written.
type assets struct {
	*build

	mutex  sync.Mutex
	byPath map[string]*asset
	wanted []*asset
}

// asset is a file that is no page.
type asset struct {
	path string
	// folder is where the path starts in the file system, and file its name there with no
	// symbolic link in it.
	folder, file string
	// fault says why it cannot be copied. A folder needs no copying, and is no fault.
	fault    string
	isFolder bool
	// isClaimed says that it is wanted, or its fault told.
	isClaimed bool
}

const noSuchFile = "there is no such file"

// references yields each URL in a page, with its node if it has one.
func (a *assets) references(found inventory) iter.Seq2[string, []ast.Node] {
	return func(yield func(string, []ast.Node) bool) {
		each := func(urls []string, nodes ...ast.Node) bool {
			return !slices.ContainsFunc(urls, func(url string) bool { return !yield(url, nodes) })
		}
		for _, node := range found.embeds {
			var urls []string
			if image, ok := node.(*ast.Image); ok {
				urls = append(weburl.InSourceSet(image.Get("srcset")), image.URL)
			} else if html := weburl.RawHTML(node); html != nil && !a.isUntrusted() {
				urls = weburl.InHTML(*html)
			}
			if !each(urls, node) {
				return
			}
		}
		for _, link := range found.links {
			if !yield(link.URL, []ast.Node{link}) {
				return
			}
		}
		if !a.isUntrusted() && (a.html == nil || isStandalone(a.html) && len(a.html.CSS) == 0) {
			each(found.meta.Strings("css"))
		}
	}
}

// find notes what a page refers to, and warns of what cannot be copied.
func (a *assets) find(c *conversion, found inventory, env filter.Env) {
	for url, nodes := range a.references(found) {
		switch s := a.lookUp(c.Path, url); {
		case s == nil || !a.CopyAssets && !isLoaded(s.path, nodes):
		case s.fault == "":
			c.assets = append(c.assets, s)
		case !a.CopyAssets && a.isKept(s):
		case s.fault == noSuchFile && (IsDocument(s.path) || path.Ext(s.path) == a.site.opts.Suffix):
			a.claim(s)
			env.Report(missingTarget(url, fmt.Sprintf("the link to %q leads to no page", url), nodes...))
		default:
			a.claim(s)
			env.Report(s.warning("", url, nodes...))
		}
	}
}

// isLoaded reports whether a page needs a file in order to show. Of what it only links to, that
// is true of a picture, which is likely the large version of another.
func isLoaded(name string, nodes []ast.Node) bool {
	if len(nodes) > 0 {
		switch nodes[0].(type) {
		case *ast.Link:
			return weburl.IsPictureFile(name)
		case *ast.Image:
			return weburl.IsResource(name) || isInert(name)
		}
	}
	return weburl.IsResource(name)
}

// isKept reports whether the author has put a file where the output will look for it. One that
// had a source in an earlier build is only a stale copy.
func (a *assets) isKept(s *asset) bool {
	if a.site.published == nil || a.Cache != nil && a.Cache.copied[s.path] {
		return false
	}
	info, err := fs.Stat(a.site.published, s.path)
	return err == nil && info.Mode().IsRegular() && !isCopy(info)
}

// lookUp returns nil for a URL that needs no file: a page, a folder or a remote one.
func (a *assets) lookUp(from, url string) *asset {
	t := a.site.locate(from, url)
	if t.Path == "" || t.file == "" || t.Page != nil || strings.HasSuffix(t.file, "/") {
		return nil
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	s := a.byPath[t.Path]
	if s == nil {
		s = a.examine(a.realTop, strings.Clone(t.Path))
		a.byPath[s.path] = s
	}
	if s.isFolder {
		return nil
	}
	return s
}

// adopt has a path stand for the file at that path from another folder than the top. It
// reports whether the path is free for that.
func (a *assets) adopt(folder, fromTop string) bool {
	folder, err := followLinks(a.site.fsys, folder)
	if err != nil {
		return false
	}
	s := a.examine(folder, fromTop)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.byPath[fromTop] == nil || a.byPath[fromTop].fault == noSuchFile {
		a.byPath[fromTop] = s
	}
	return a.byPath[fromTop].file == s.file
}

// examine is given the top, with no symbolic link in it.
func (a *assets) examine(top, fromTop string) *asset {
	s := &asset{path: fromTop, folder: top}
	if !filepath.IsLocal(filepath.FromSlash(fromTop)) {
		s.fault = "it is outside the top of the site"
		return s
	}
	var info fs.FileInfo
	file, err := followLinks(a.site.fsys, path.Join(top, fromTop))
	if err == nil {
		info, err = fs.Stat(a.site.fsys, file)
	}
	switch below := relative(top, path.Clean(file)); {
	case errors.Is(err, fs.ErrNotExist):
		s.fault = noSuchFile
	case err != nil:
		s.fault = files.Cause(err).Error()
	case info.IsDir():
		s.isFolder = true
	case isOutside(below):
		s.fault = "it is a link to a file outside the top of the site"
	case !info.Mode().IsRegular():
		s.fault = "it is no ordinary file"
	case files.IsHidden(fromTop) || files.IsHidden(below):
		s.fault = "it is hidden, and hidden files are never published, since they often hold secrets"
	case a.isUntrusted() && !isInert(fromTop):
		s.fault = "a file of this kind may run scripts, and the pages are not trusted"
	}
	if s.file = file; err == nil {
		a.keep(file)
	}
	return s
}

// isInert reports whether a file's suffix is known to be one that neither a browser nor a
// server runs.
func isInert(name string) bool {
	const suffixes = ".png .jpg .jpeg .gif .webp .avif .bmp .tif .tiff .ico .mp3 .m4a .ogg .oga .opus .wav .flac .mp4 .m4v .mov .ogv " +
		".webm .vtt .css .woff .woff2 .ttf .otf .txt .csv .tsv .json .bib .pdf .epub .docx .xlsx .pptx .odt .ods .odp .zip .gz .tar "
	suffix := strings.ToLower(path.Ext(name))
	return suffix != "" && strings.Contains(suffixes, suffix+" ")
}

func (s *asset) warning(file, url string, nodes ...ast.Node) diag.Diagnostic {
	return diag.Diagnostic{File: file, Code: CodeMissingAsset, Subject: url, Nodes: nodes, Message: fmt.Sprintf("cannot copy %q: %s", url, s.fault)}
}

// claim reports whether the caller is the first to deal with an asset.
func (a *assets) claim(s *asset) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	first := !s.isClaimed
	s.isClaimed = true
	return first
}

// noteLayout keeps the URLs in a page, if a template has made it. The output is empty if
// it went to the disk.
func (a *assets) noteLayout(c *conversion, html []byte) (err error) {
	if a.html == nil || a.html.Template == nil {
		return nil
	}
	if !a.isBuffered(c) {
		if html, err = fs.ReadFile(a.site.published, c.Output); err != nil {
			return files.Cannot("read", a.outputFile(c.Output), err)
		}
	}
	for _, url := range weburl.InHTML(string(html)) {
		if a.lookUp(c.Path, url) != nil {
			c.layoutURLs = append(c.layoutURLs, strings.Clone(url))
		}
	}
	return nil
}
