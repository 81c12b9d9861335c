package site

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// noteTargets keeps what the other pages may link to, and what they must not overwrite.
func (b *build) noteTargets(c *conversion, found inventory) {
	c.ids = found.ids
	for _, name := range metavalue.Files(found.meta) {
		if file, _ := b.site.namedFile(c.Path, name); file != "" {
			c.namedFiles = append(c.namedFiles, file)
			b.keep(file)
		}
	}
	if b.assets != nil {
		for url := range b.assets.references(found) {
			b.assets.lookUp(c.Path, url)
		}
	}
}

// keep says that no output may replace a file of the site's file system.
func (b *build) keep(name string) {
	if file, onDisk := b.site.diskPath(name); onDisk {
		b.reads.Add(file)
	}
}

// settleOwners notes the first page that has each identifier.
func (b *build) settleOwners() {
	b.owners = map[string]*Page{}
	for _, c := range slices.Backward(b.pages) {
		for id := range c.ids {
			b.owners[id] = c.Page
		}
	}
}

// has is true of a page that failed, which has its own message.
func (b *build) has(page *Page, id string) bool {
	ids := b.pages[page.position].ids
	return ids == nil || ids[id] || ids[strings.TrimPrefix(id, b.Pipeline.Transforms.IDPrefix)]
}

// pointAtOutputs makes the links to pages lead to their outputs, and warns of those that
// lead nowhere. The pipeline checks the bare #links that are left.
func (b *build) pointAtOutputs(c *conversion, found inventory, env filter.Env) {
	if b.assets != nil {
		b.assets.find(c, found, env)
	}
	for _, link := range found.links {
		t := b.site.resolve(c.Path, link.URL, b.has, func(id string) *Page { return b.owners[id] })
		if t.file == "" && !t.bySource {
			continue
		}
		if t.Fault != "" && (t.Page != nil || !b.CopyAssets || b.site.folders[t.Path]) { // or else it was told as an asset's
			env.Report(missingTarget(link.URL, t.Fault, link))
		}
		if b.isRooted(t) {
			t.file, t.isOutput = "", false
		}
		if t.Page != nil {
			link.URL = t.outputURL(c.Path, b.Pipeline.Transforms.IDPrefix)
		}
	}
}

// isRooted reports whether a URL must be made relative, so that complete pages work from
// any address.
func (b *build) isRooted(t Target) bool {
	return b.site.opts.Standalone && strings.HasPrefix(t.file, "/")
}

// place returns the URL from a page of a picture or other file that is not beside it. With
// mayAdopt, one from outside the top is published at its path from the folder in which it was found.
func (b *build) place(c *conversion, url string, mayAdopt bool) string {
	t := b.site.locate(c.Path, url)
	if t.Page != nil || IsDocument(t.Path) {
		return url
	}
	file, ok := b.site.Picture(c.Path, url)
	if ok && isOutside(file) && (file != t.Path || b.assets != nil) {
		if ok = mayAdopt; ok {
			file, ok = b.adopt(file)
		}
	}
	if !ok || file == t.Path && !b.isRooted(t) {
		return url
	}
	return ident.RelativeURL(c.Path, file) + t.rest
}

// placeFiles places all that a page names, with the stylesheets in its metadata.
func (b *build) placeFiles(c *conversion, found inventory) {
	place := func(url string) string { return b.place(c, url, !b.isUntrusted()) }
	if b.site.opts.Suffix != ".html" {
		return
	}
	for _, node := range found.embeds {
		if image, ok := node.(*ast.Image); ok {
			image.URL = place(image.URL)
		} else if b.isUntrusted() {
			continue // raw HTML will be shown as code
		}
		weburl.ReplaceOthers(node, place)
	}
	for _, link := range found.links {
		link.URL = b.place(c, link.URL, !b.isUntrusted() && weburl.IsPicture(link.URL))
	}
	if urls := found.meta.Strings("css"); len(urls) > 0 && b.html != nil {
		var placed ast.MetaList
		for _, url := range urls {
			placed = append(placed, ast.MetaString(place(url)))
		}
		found.meta["css"] = metavalue.OneOrList(placed)
	}
}

// adopt returns the path at which to publish a resource from outside the top. It must be
// the project's: in the working directory or the resource path.
func (b *build) adopt(outside string) (_ string, ok bool) {
	if !weburl.IsResource(outside) {
		return "", false
	}
	for _, folder := range append(slices.Clone(b.site.resourcePath), b.site.dir) {
		below := relative(folder, b.site.file(outside))
		if folder != "" && !isOutside(below) && !b.site.exists(below) && (b.assets == nil || b.assets.adopt(folder, below)) {
			return below, true
		}
	}
	return "", false
}

func missingTarget(url, message string, nodes ...ast.Node) diag.Diagnostic {
	return diag.Diagnostic{Code: reader.CodeMissingTarget, Subject: url, Nodes: nodes, Message: message}
}
