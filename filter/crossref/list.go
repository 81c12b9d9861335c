package crossref

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// listClasses holds the class of the div that asks for each list, and listKeys the
// metadata that does, as in pandoc.
var (
	listClasses = [table + 1]string{"list-of-figures", "list-of-tables"}
	listKeys    = [table + 1]string{"lof", "lot"}
)

// list returns the list of figures or of tables, without a title.
func (r *rewriter) list(k form) []ast.Block {
	if r.native != nil && len(r.index.pages) == 1 {
		return rawBlock(r.native, r.native.list(k))
	}
	var items [][]ast.Block
	for _, t := range r.index.listed[k] {
		if r.err != nil {
			break
		}
		text := r.captionLabel(t.numbered, false, len(t.text) > 0)
		if len(t.text) > 0 {
			text = slices.Concat(text, []ast.Inline{&ast.Space{}}, r.resolved(t.text))
		}
		items = append(items, []ast.Block{newPlain(r.link(t, text))})
	}
	if items == nil {
		return nil
	}
	return []ast.Block{&ast.BulletList{Items: items}}
}

// addLists starts the document with the lists that it is the first page to ask for.
// LaTeX's template makes its own. Other writers must not, and so lose the keys.
func (r *rewriter) addLists(doc *ast.Document) {
	if r.native == (latex{}) && len(r.index.pages) == 1 {
		return
	}
	var lists []ast.Block
	for k, key := range listKeys {
		if wanted, _ := doc.Meta.Bool(key); !wanted {
			continue
		}
		delete(doc.Meta, key)
		if slices.ContainsFunc(r.index.pages[:r.page], func(p page) bool { return p.settings.lists[k] }) {
			continue
		}
		if list := r.list(form(k)); list != nil {
			attr := ast.Attr{ID: ast.NewIdentifiers(doc).Unique(listClasses[k]), Classes: []string{"unnumbered", "unlisted"}}
			lists = append(lists, &ast.Header{Level: r.listLevel(), Attr: attr, Inlines: ast.Words(r.words.named[key].one)},
				&ast.Div{Attr: ast.Attr{Classes: []string{listClasses[k]}}, Blocks: list})
		}
	}
	if lists != nil && r.isHTML {
		keepPageTitle(doc)
	}
	r.prepend(doc, lists)
}

// keepPageTitle is for a page that is named after its first heading.
func keepPageTitle(doc *ast.Document) {
	for _, block := range doc.Blocks {
		if header, ok := block.(*ast.Header); ok && doc.Meta["title"] == nil && doc.Meta["pagetitle"] == nil {
			doc.Meta["pagetitle"] = ast.MetaString(ast.PlainText(header.Inlines...))
		}
	}
}

func (r *rewriter) listLevel() int {
	top := r.index.pages[0].start.top
	if top == deepestLevel {
		top = 1
	}
	return max(top-r.opts.ShiftHeadings, 1)
}
