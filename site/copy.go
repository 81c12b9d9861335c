package site

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
)

// copyAll copies what the pages that were written refer to, and what their layout does.
// It finds all of them first, so that no copy replaces the source of another.
func (a *assets) copyAll(ctx context.Context) {
	var layout string
	if a.html != nil && a.html.Template != nil {
		layout = a.html.Template.Name()
	}
	for _, c := range a.pages {
		if c.err != nil {
			continue
		}
		for _, s := range c.assets {
			a.want(s)
		}
		for _, url := range c.layoutURLs {
			a.wantShared(layout, c.Path, url)
		}
	}
	for _, url := range a.Stylesheets {
		if file, found := a.site.Picture("", url); found && isOutside(file) && !isOutside(a.site.locate("", url).Path) {
			a.build.adopt(file)
		}
		a.wantShared("", "", url)
	}
	if a.site.opts.Standalone && a.site.exists(indexFile) {
		a.wantShared("", "", indexFile)
	}
	if a.Refers != nil {
		a.tellOfFiles()
	}
	for _, s := range a.wanted {
		if ctx.Err() != nil || !a.CopyAssets && !a.CopyResources {
			return
		}
		if a.CopyAssets || !a.hasNewerFile(s) {
			if err := a.copyFile(s); err != nil {
				a.fail(err)
			}
		}
	}
}

// tellOfFiles is for [Builder.Refers].
func (a *assets) tellOfFiles() {
	for _, fromTop := range slices.Sorted(maps.Keys(a.byPath)) {
		switch s := a.byPath[fromTop]; {
		case s.fault == noSuchFile && a.isKept(s) && (!a.CopyAssets || !weburl.IsPictureFile(s.path)):
			a.Refers("", a.site.label(path.Join(s.folder, s.path)))
			a.Refers(s.path, a.outputFile(s.path))
		case !s.isFolder && (s.fault == "" || s.fault == noSuchFile):
			a.Refers(s.path, a.site.label(path.Join(s.folder, s.path)))
			a.Cache.noteCopied(s)
		}
	}
}

// copyMark is the fraction of a second in the time of each copy. A later build knows by it
// that the file is not the user's own, whatever the age of the source that has its name by then.
const copyMark = 271828 * time.Microsecond

func isCopy(info fs.FileInfo) bool { return time.Duration(info.ModTime().Nanosecond()) == copyMark }

// hasNewerFile reports whether the user has put one where the copy would go.
func (a *assets) hasNewerFile(s *asset) bool {
	if a.site.published == nil {
		return false
	}
	source, sourceErr := fs.Stat(a.site.fsys, s.file)
	kept, keptErr := fs.Stat(a.site.published, s.path)
	return sourceErr == nil && keptErr == nil && !isCopy(kept) && kept.ModTime().After(source.ModTime())
}

// wantShared is for what many pages use, which may be kept in the output folder. The URL
// is in file, and counts from the path from. A fault is told once.
func (a *assets) wantShared(file, from, url string) {
	switch s := a.lookUp(from, url); {
	case s == nil || !a.CopyAssets && !weburl.IsResource(s.path):
	case s.fault == "":
		a.want(s)
	case (a.CopyAssets || ident.IsRelative(url)) && !a.isKept(s) && a.claim(s):
		a.report(s.warning(file, url))
	}
}

// want adds an asset to those to copy, with what it refers to if it is a stylesheet.
func (a *assets) want(s *asset) {
	if !a.claim(s) {
		return
	}
	if a.wanted = append(a.wanted, s); strings.EqualFold(path.Ext(s.path), ".css") {
		css, _ := fs.ReadFile(a.site.fsys, s.file) // copying will say why not
		for _, url := range weburl.InCSS(string(css)) {
			if s.folder != a.realTop { // it brings its own files along
				a.adopt(s.folder, a.site.locate(s.path, url).Path)
			}
			a.wantShared(a.site.label(s.file), s.path, url)
		}
	}
}

// copyFile leaves a copy alone that has the same bytes.
func (a *assets) copyFile(s *asset) error {
	name := a.site.label(s.file)
	if a.Write == nil && files.SameContent(name, a.outputFile(s.path)) {
		return nil
	}
	file, err := a.site.fsys.Open(s.file)
	if err != nil {
		return files.Cannot("read", name, err)
	}
	defer file.Close()
	if err = a.write(s.path, file); err == nil && a.Write == nil {
		_ = os.Chtimes(a.outputFile(s.path), time.Time{}, time.Now().Truncate(time.Second).Add(copyMark)) // or else it goes by its age
	}
	return err
}
