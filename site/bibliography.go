package site

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// bibliography is the pages for which citeproc runs together. That is all that cite,
// unless some name other works or another style.
type bibliography struct {
	settings ast.MetaMap
	pages    []*conversion
	hasList  bool // some page has a div "refs"

	err error
	// list is the div of all works, or nil.
	list *ast.Div
	// isNoteStyle says that citations become footnotes, and may refer to one by its number.
	isNoteStyle bool
}

// errCiteprocFailed is the error of the pages after the one that reports the cause.
var errCiteprocFailed = errors.New("citeproc has failed")

// citeSettings returns a copy of the metadata that citeproc reads.
func citeSettings(meta ast.MetaMap) ast.MetaMap {
	return ast.Clone(fieldsOf(meta, "bibliography", "references", "csl", "citation-style", "citation-abbreviations", "lang",
		"link-citations", "link-bibliography", "notes-after-punctuation"))
}

// fieldsOf returns those of the keys that meta has.
func fieldsOf(meta ast.MetaMap, keys ...string) ast.MetaMap {
	fields := ast.MetaMap{}
	for _, key := range keys {
		if meta[key] != nil {
			fields[key] = meta[key]
		}
	}
	return fields
}

// noteCiteSettings gives the files in them their paths from the working directory.
func (b *build) noteCiteSettings(c *conversion, meta ast.MetaMap) {
	c.citeSettings = citeSettings(meta)
	replaceFiles(c.citeSettings, func(name string) (string, bool) {
		file, found := b.site.namedFile(c.Path, name)
		return b.site.label(file), found
	})
}

// replaceFiles replaces the names in the settings of citeproc for which replace is ok.
func replaceFiles(settings ast.MetaMap, replace func(name string) (_ string, ok bool)) {
	for _, key := range metavalue.FileKeys() {
		if settings[key] == nil {
			continue
		}
		var names ast.MetaList
		for _, name := range settings.Strings(key) {
			if other, ok := replace(metavalue.FileName(key, name)); ok {
				name = other
			}
			names = append(names, ast.MetaString(strings.Clone(name)))
		}
		settings[key] = metavalue.OneOrList(names)
	}
}

// bibliographies groups the pages that cite. One that names no works has those of the first
// page that does, and a setting that it lacks is that of the first with the same works.
func (b *build) bibliographies() (groups []*bibliography) {
	worksOf := func(c *conversion) ast.MetaMap { return fieldsOf(c.citeSettings, "bibliography", "references") }
	var usual ast.MetaMap
	if i := slices.IndexFunc(b.pages, func(c *conversion) bool { return metavalue.HasBibliography(c.citeSettings) }); i >= 0 {
		usual = worksOf(b.pages[i])
	}
	defaults, byWorks := make([]ast.MetaMap, len(b.pages)), map[string]ast.MetaMap{}
	for i, c := range b.pages {
		works := ast.MetaMap{}
		if metavalue.HasBibliography(c.citeSettings) {
			works = worksOf(c)
		} else {
			fill(works, usual)
		}
		key := keyOf(&ast.Document{Meta: works})
		if byWorks[key] == nil {
			byWorks[key] = works
		}
		defaults[i] = byWorks[key]
		fill(defaults[i], c.citeSettings)
	}
	bySettings := map[string]*bibliography{}
	for i, c := range b.pages {
		if c.cited == nil || c.err != nil {
			continue
		}
		fill(c.citeSettings, defaults[i])
		key := keyOf(&ast.Document{Meta: c.citeSettings})
		if bySettings[key] == nil {
			bySettings[key] = &bibliography{settings: c.citeSettings}
			groups = append(groups, bySettings[key])
		}
		group := bySettings[key]
		c.bibliography, group.pages, group.hasList = group, append(group.pages, c), group.hasList || c.cited.hasList
	}
	return groups
}

// fill adds the fields that meta lacks.
func fill(meta, from ast.MetaMap) {
	for key, value := range from {
		if meta[key] == nil {
			meta[key] = value
		}
	}
}

// runCiteproc has the excerpts of each group's pages cited as one document.
func (b *build) runCiteproc(ctx context.Context) {
	if b.Citeproc == nil {
		return
	}
	notes := 0
	for _, c := range b.pages {
		if c.notesBefore = notes; c.cited != nil {
			notes += c.cited.notes
		} else {
			notes += c.footnotes
		}
	}
	groups := b.bibliographies()
	results := make([]*citeprocRun, len(groups))
	for i := range inParallel(len(groups), func(i int) { results[i], groups[i].err = b.cite(ctx, groups[i]) }) {
		if groups[i].err == nil {
			groups[i].share(results[i])
		}
	}
	b.Cache.keepOnly(results)
	if slices.ContainsFunc(groups, func(g *bibliography) bool { return g.isNoteStyle }) {
		for _, c := range b.pages {
			c.place.NotesBefore = c.notesBefore
		}
	}
}

// document returns what citeproc gets: a div for each page, and then the last citation once more,
// which shows whether the style makes notes.
func (g *bibliography) document() *ast.Document {
	doc := &ast.Document{Meta: ast.Clone(g.settings)}
	var nocite ast.MetaInlines
	var last *ast.Cite
	for _, c := range g.pages {
		for cite := range ast.All[*ast.Cite](c.cited.excerpts...) {
			for i := range cite.Citations {
				cite.Citations[i].NoteNum += c.notesBefore
			}
			last = cite
		}
		nocite = append(nocite, c.cited.nocite...)
		doc.Blocks = append(doc.Blocks, &ast.Div{Blocks: c.cited.excerpts})
	}
	if last != nil {
		doc.Blocks = append(doc.Blocks, &ast.Para{Inlines: []ast.Inline{ast.Clone(last)}})
	}
	if nocite != nil {
		doc.Meta["nocite"] = nocite
	}
	if g.hasList {
		fill(doc.Meta, ast.MetaMap{"link-citations": ast.MetaBool(true)})
	}
	return doc
}

// share gives each page its excerpts, and the warnings about its keys. The first gets the
// other warnings.
func (g *bibliography) share(result *citeprocRun) {
	for i, c := range g.pages[:min(len(g.pages), len(result.doc.Blocks))] {
		if div, ok := result.doc.Blocks[i].(*ast.Div); ok {
			c.cited.excerpts = div.Blocks
		}
	}
	rest := result.doc.Blocks[min(len(g.pages), len(result.doc.Blocks)):]
	g.list, g.isNoteStyle = listIn(rest), skim.Contains[*ast.Note](rest...)
	for _, warning := range result.warnings {
		told := slices.DeleteFunc(slices.Clone(g.pages), func(c *conversion) bool { return !c.cited.keys[warning.Subject] })
		if len(told) == 0 {
			told = g.pages[:1]
		}
		for _, c := range told {
			c.citeWarnings = append(c.citeWarnings, warning)
		}
	}
}

// apply gives a page its citations, and its list: all works in a div "refs", or if no page
// has one, its own at its end.
func (g *bibliography) apply(c *conversion, doc *ast.Document, env filter.Env) error {
	if g.err != nil && c != g.pages[0] {
		return errCiteprocFailed
	} else if g.err != nil {
		return g.err
	}
	for _, warning := range c.citeWarnings {
		env.Report(warning)
	}
	c.cited.putBack(doc)
	if suppress, _ := doc.Meta.Bool("suppress-bibliography"); suppress || g.list == nil || g.hasList && !c.cited.hasList {
		return nil
	}
	if div := listIn(doc.Blocks); div != nil {
		div.Blocks = append(div.Blocks, ast.CloneAll(g.list.Blocks)...)
		for _, class := range g.list.Classes {
			div.AddClass(class)
		}
		for _, pair := range g.list.KeyValues {
			div.Set(pair.Key, pair.Value)
		}
		return nil
	}
	own := ast.Clone(&ast.Div{Attr: g.list.Attr, Blocks: g.worksCitedBy(c.cited)})
	if len(own.Blocks) == 0 {
		return nil
	}
	if title, _ := doc.Meta.Inlines("reference-section-title"); len(title) > 0 {
		doc.Blocks = append(doc.Blocks, &ast.Header{Level: 1, Attr: ast.Attr{ID: "bibliography"}, Inlines: ast.CloneAll(title)})
	}
	if len(doc.Blocks) > 0 {
		if header, ok := doc.Blocks[len(doc.Blocks)-1].(*ast.Header); ok {
			header.AddClass("unnumbered")
		}
	}
	doc.Blocks = append(doc.Blocks, own)
	return nil
}

func (g *bibliography) worksCitedBy(c *citations) (works []ast.Block) {
	for _, block := range g.list.Blocks {
		if work, ok := block.(*ast.Div); !ok || c.keys["*"] || c.keys[strings.TrimPrefix(work.ID, "ref-")] {
			works = append(works, block)
		}
	}
	return works
}

func (b *build) cite(ctx context.Context, g *bibliography) (*citeprocRun, error) {
	env := filter.Env{Format: cmp.Or(b.Pipeline.Target, "html"), InputFiles: []string{g.pages[0].Name}}
	citeproc := b.Citeproc
	if !b.site.isOnDisk() && !b.isUntrusted() {
		citeproc = filter.Func(b.citeFromCopies)
	}
	return b.Cache.cite(ctx, citeproc, g, env, b.site.contentOf)
}

// citeFromCopies runs citeproc, which reads only the disk, for a site that is elsewhere.
func (b *build) citeFromCopies(ctx context.Context, doc *ast.Document, env filter.Env) error {
	dir, err := os.MkdirTemp("", "djot2pandoc-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	copies := 0
	replaceFiles(doc.Meta, func(name string) (string, bool) {
		copies++
		file, content := filepath.Join(dir, strconv.Itoa(copies)+"-"+filepath.Base(name)), b.site.contentOf(name)
		return file, content != nil && os.WriteFile(file, content, 0o600) == nil
	})
	return b.Citeproc.Apply(ctx, doc, env)
}

// contentOf returns nil for a file that cannot be read, and leaves it to citeproc to say why.
func (s *Site) contentOf(name string) (content []byte) {
	if file := s.nameOf(name); isRegular(s.fsys, file) {
		content, _ = fs.ReadFile(s.fsys, file)
	}
	return content
}
