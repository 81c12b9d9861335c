package site

import (
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// entry is a line in the contents of a site.
type entry struct {
	// page is nil for the title of a part or a folder, a draft, or a link to elsewhere.
	page *Page
	// title may be empty if there is a page, which then gives it.
	title string
	// url is set for a link that is not a page's own entry.
	url      string
	children []*entry
}

// entriesOfFolders returns the contents of a site that has no summary. A folder is its
// index page, or its only page, or else its name.
func (s *Site) entriesOfFolders() []*entry {
	top := &entry{}
	open, folders := []*entry{top}, []string(nil) // the folder of each entry but the top
	for _, page := range s.Pages {
		if page.Path == "" {
			continue
		}
		steps := strings.Split(page.Path, "/")
		steps = steps[:len(steps)-1]
		shared := 0
		for shared < min(len(steps), len(folders)) && steps[shared] == folders[shared] {
			shared++
		}
		open, folders = open[:shared+1], steps
		for _, name := range steps[shared:] {
			parent, folder := open[len(open)-1], &entry{title: name}
			parent.children, open = append(parent.children, folder), append(open, folder)
		}
		if folder := open[len(open)-1]; folder != top && s.isIndex(page) {
			folder.page, folder.title = page, ""
		} else {
			folder.children = append(folder.children, &entry{page: page})
		}
	}
	return withoutLoneFolders(top.children)
}

func withoutLoneFolders(entries []*entry) []*entry {
	for i, e := range entries {
		if e.children = withoutLoneFolders(e.children); e.page == nil && len(e.children) == 1 {
			entries[i] = e.children[0]
		}
	}
	return entries
}

func isSummary(page *Page) bool {
	return withoutSuffix(page.Path) == "SUMMARY" && IsDocument(page.Path)
}

// summary is a file that lists the pages, as mdBook's SUMMARY.md does.
type summary struct {
	*Site
	file     *Page
	title    string // in its front matter
	entries  []*entry
	order    []*Page
	isListed map[*Page]bool
}

func (s *Site) readSummary(file *Page) (*summary, error) {
	text, err := s.fsys.Open(s.file(file.Path))
	if err != nil {
		return nil, files.Cannot("read", file.Name, err)
	}
	defer text.Close()
	sum := &summary{Site: s, file: file, isListed: map[*Page]bool{}}
	p := pipeline.Pipeline{Filters: []filter.Filter{filter.Func(sum.read)}, Writer: pipeline.HTML{}}
	return sum, p.Run(context.Background(), pipeline.Job{
		Inputs: []pipeline.Input{{Name: file.Name, Reader: text}}, Output: io.Discard,
		Report: func(d diag.Diagnostic) { s.warnings = append(s.warnings, d) },
	})
}

// read takes links and list items for entries. A heading starts a part, unless it opens
// the file, and a rule or a link outside the lists ends that.
func (s *summary) read(_ context.Context, doc *ast.Document, env filter.Env) error {
	title, _ := doc.Meta.Inlines("title")
	s.title = oneLine(ast.PlainText(title...))
	top := &entry{}
	part := top
	blocks := slices.DeleteFunc(slices.Clone(doc.Blocks), func(b ast.Block) bool { _, isRaw := b.(*ast.RawBlock); return isRaw })
	for i, block := range blocks {
		switch block := block.(type) {
		case *ast.Header:
			if i > 0 {
				part = &entry{title: oneLine(ast.PlainText(block.Inlines...))}
				top.children = append(top.children, part)
			}
		case *ast.HorizontalRule:
			part = top
		case *ast.Para:
			if links := s.entriesIn([]ast.Block{block}, env); links != nil {
				part, top.children = top, append(top.children, links...)
			}
		default:
			part.children = append(part.children, s.entriesIn([]ast.Block{block}, env)...)
		}
	}
	s.entries = top.children
	return nil
}

func (s *summary) entriesIn(blocks []ast.Block, env filter.Env) (entries []*entry) {
	for _, block := range blocks {
		var items [][]ast.Block
		switch block := block.(type) {
		case *ast.BulletList:
			items = block.Items
		case *ast.OrderedList:
			items = block.Items
		case *ast.Div:
			entries = append(entries, s.entriesIn(block.Blocks, env)...)
		default:
			for link := range ast.All[*ast.Link](block) {
				entries = append(entries, s.entryFor(link, env))
			}
		}
		for _, item := range items {
			if len(item) == 0 {
				continue
			}
			own := s.entriesIn(item[:1], env)
			if own == nil {
				own = []*entry{{title: oneLine(ast.PlainText(item[0]))}}
			}
			last := own[len(own)-1]
			last.children, entries = append(last.children, s.entriesIn(item[1:], env)...), append(entries, own...)
		}
	}
	return entries
}

func (s *summary) entryFor(link *ast.Link, env filter.Env) *entry {
	e := &entry{title: oneLine(ast.PlainText(link.Inlines...))}
	switch t := s.Resolve(s.file.Path, link.URL, nil); {
	case t.file == "": // a draft
	case t.Fault != "":
		env.Report(missingTarget(link.URL, t.Fault, link))
	case t.Page == nil:
		e.url = link.URL
	case s.isListed[t.Page]:
		e.url = t.outputURL(s.file.Path, "")
	default:
		e.page, s.isListed[t.Page], s.order = t.Page, true, append(s.order, t.Page)
	}
	return e
}

// followSummary puts the pages in the order of a summary among them. Those that it does
// not list come last, but for the home page.
func (l *lister) followSummary() {
	i := slices.IndexFunc(l.Pages, isSummary)
	if i < 0 || l.Pages[i].Err != nil {
		return
	}
	file := l.Pages[i]
	sum, err := l.readSummary(file)
	if err != nil {
		file.Err = err
		return
	}
	l.summary = sum
	if !IsDocument(file.Output) { // or else it is converted with the rest
		l.Pages = slices.Delete(l.Pages, i, i+1)
		delete(l.byPath, file.Path)
		delete(l.byOutput, file.Output)
	}
	if home := l.indexes["."]; home != nil && home != l.madeHome && !sum.isListed[home] {
		sum.isListed[home], sum.order = true, slices.Insert(sum.order, 0, home)
		sum.entries = slices.Insert(sum.entries, 0, &entry{page: home})
	}
	l.Pages = append(sum.order, slices.DeleteFunc(l.Pages, func(page *Page) bool { return sum.isListed[page] })...)
}

func (s *Site) isIndex(page *Page) bool { return s.indexes[path.Dir(page.Path)] == page }
