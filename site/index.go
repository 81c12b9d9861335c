package site

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// CodeKeptIndex is the code of the warning for a README that is not written as index.html,
// since the output has one from elsewhere.
const CodeKeptIndex = "kept-index"

const indexFile = "index.html"

// standInMark ends an index.html that no file named index stands behind. A later build
// knows by it that the file is not the user's own, and may be replaced.
const standInMark = "<!-- This index is written by djot2pandoc. -->"

// indexRank is 0 for the name of a folder's index, 1 for that of a README, and else 2.
func indexRank(name string) int {
	switch stem := withoutSuffix(path.Base(name)); {
	case stem == "index":
		return 0
	case strings.EqualFold(stem, "README"):
		return 1
	}
	return 2
}

// findIndexes notes the index of each folder. Among complete pages, a README that is one
// is written as index.html.
func (l *lister) findIndexes() {
	l.indexes, l.folders = map[string]*Page{}, map[string]bool{}
	for _, page := range l.Pages {
		for folder := path.Dir(page.Path); !l.folders[folder]; folder = path.Dir(folder) {
			l.folders[folder] = true
		}
		folder, rank := path.Dir(page.Path), indexRank(page.Path)
		if other := l.indexes[folder]; page.Err == nil && rank < 2 && (other == nil || rank < indexRank(other.Path)) {
			l.indexes[folder] = page
		}
	}
	if !l.opts.Standalone {
		return
	}
	for _, page := range l.Pages {
		output := path.Join(path.Dir(page.Path), indexFile)
		switch {
		case !l.isIndex(page) || l.byOutput[output] != nil || isUsersOwn(l.fsys, l.file(output)):
		case isUsersOwn(l.published, output):
			l.warnings = append(l.warnings, diag.Diagnostic{File: page.Name, Code: CodeKeptIndex, Subject: output,
				Message: "this is not written as " + l.join(l.opts.OutputDir, output) + ", which another source has made", Hint: "delete that file if it is out of date"})
		default:
			page.Output, page.isStandIn, l.byOutput[output] = output, true, page
		}
	}
	if len(l.byPath) > 0 && l.indexes["."] == nil && l.byOutput[indexFile] == nil && !isUsersOwn(l.fsys, l.file(indexFile)) && !isUsersOwn(l.published, indexFile) {
		l.madeHome = &Page{Name: indexFile, Path: indexFile, Output: indexFile, isStandIn: true}
		l.byOutput[indexFile], l.indexes["."] = l.madeHome, l.madeHome
	}
}

// isUsersOwn reports whether there is an index.html that no stand-in may replace. The file
// system may be nil.
func isUsersOwn(fsys fs.FS, name string) bool {
	if fsys == nil || !isRegular(fsys, name) {
		return false
	}
	text, _ := fs.ReadFile(fsys, name) // what cannot be read is not ours
	return !bytes.HasSuffix(bytes.TrimSpace(text), []byte(standInMark))
}

// listPages gives an index that has no text a list of its pages, and a heading if need be.
func (b *build) listPages(c *conversion, doc *ast.Document) {
	if !b.site.opts.Standalone || !b.site.isIndex(c.Page) {
		return
	}
	for _, block := range doc.Blocks {
		if _, ok := block.(*ast.Header); !ok {
			return
		}
	}
	if len(doc.Blocks) == 0 && doc.Meta["title"] == nil {
		heading := &ast.Header{Level: 1, Attr: ast.Attr{Classes: []string{"unnumbered", "unlisted"}}, Inlines: ast.Words(c.title)}
		doc.Blocks = append(doc.Blocks, heading)
	}
	own := c.place.Pages[c.place.Current]
	below := own.Children
	if folder := path.Dir(c.Path); folder == "." {
		below = slices.Concat(own.Children, c.place.Contents)
	} else if len(below) == 0 { // a summary has put them elsewhere
		for _, other := range c.place.Pages {
			if strings.HasPrefix(other.Path, folder+"/") && other != own && !other.Unlisted {
				below = append(below, &writer.HTMLSitePage{Path: other.Path, Title: other.Title})
			}
		}
	}
	if list := listOf(below, c.Page); list != nil {
		doc.Blocks = append(doc.Blocks, &ast.Div{Attr: ast.Attr{Classes: []string{"page-list"}}, Blocks: list})
	}
}

func listOf(entries []*writer.HTMLSitePage, from *Page) []ast.Block {
	list := &ast.BulletList{}
	for _, e := range entries {
		label := ast.Words(e.Title)
		switch {
		case e.Path == from.Output:
			continue
		case e.Path != "":
			label = []ast.Inline{&ast.Link{Inlines: label, Target: ast.Target{URL: ident.RelativeURL(from.Output, e.Path)}}}
		case e.URL != "":
			label = []ast.Inline{&ast.Link{Inlines: label, Target: ast.Target{URL: from.FromTop(e.URL)}}}
		}
		list.Items = append(list.Items, append([]ast.Block{&ast.Plain{Inlines: label}}, listOf(e.Children, from)...))
	}
	if len(list.Items) == 0 {
		return nil
	}
	return []ast.Block{list}
}
