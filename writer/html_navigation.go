package writer

import (
	"cmp"
	_ "embed"
	"html/template"
	"net/url"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/writer/internal/html"
)

// The navigation is built here and not in the template, which would take longer over the
// links of a page than everything else takes over its text.

//go:embed page/site.css
var navigationStylesheet string

// HTMLSection is a part of a page as a search finds it, in plain text.
type HTMLSection struct {
	ID      string // "" for the top of the page
	Heading string // "" for the top of the page, or a footnote
	Text    string
}

// NavigationStyle returns the stylesheet for [HTMLPage.Navigation], or "" where that is empty.
func (p *HTMLPage) NavigationStyle() template.CSS {
	if p.Home == nil {
		return ""
	}
	return template.CSS(navigationStylesheet)
}

// Navigation returns what the default page of a site starts with: the site's title, the
// search box, the contents, and the TOC or else the page's own headings. It is empty
// outside a site, and if "page-navigation" is false.
func (p *HTMLPage) Navigation() template.HTML {
	if p.Home == nil {
		return ""
	}
	words, start := navigationWordsFor(p.Lang), p.ID("content")
	w := &treeWriter{site: p.site, open: map[*HTMLSitePage]bool{}}
	for entry := p.site.Pages[p.site.Current]; entry != nil; entry = entry.Parent {
		w.open[entry] = true
	}
	w.add(`<nav class="site" aria-label="`, words.contents, `">`, "\n",
		`<a class="site-skip" href="`, fragment(start), `">`, words.skip, "</a>\n",
		`<a class="site-title" href="`, escape(p.Home.URL), `">`, escape(p.Home.Title), "</a>\n", string(p.Search()),
		`<details class="site-contents"><summary><span>`, words.contents, "</span></summary>\n")
	w.list(p.site.Contents)
	w.add("</details>\n</nav>\n")
	headings, id := p.ownHeadings(), ""
	if p.TOC != "" {
		headings, id = string(p.TOC)+"\n", ` id="`+escape(p.ID("TOC"))+`"`
	}
	if headings != "" {
		w.add("<nav", id, ` class="site-headings" aria-label="`, words.headings, `"><details><summary>`,
			cmp.Or(string(p.TOCTitle), words.headings), "</summary>\n", headings, "</details></nav>\n")
	}
	w.add(`<div id="`, escape(start), `"></div>`)
	return template.HTML(w.String())
}

// Search returns the search box with its script, and has the page added to the site's
// index. It is part of [HTMLPage.Navigation].
func (p *HTMLPage) Search() template.HTML {
	if p.Home == nil || p.site.AddToSearch == nil {
		return ""
	}
	var sections []HTMLSection
	for _, section := range p.sections() {
		sections = append(sections, HTMLSection{section.ID, section.Heading, section.Text})
	}
	words, script := navigationWordsFor(p.Lang), p.site.link(&HTMLSitePage{Path: p.site.AddToSearch(sections)})
	return template.HTML(`<search class="site-search"><input type="search" autocomplete="off" aria-keyshortcuts="/" aria-label="` + words.search +
		`" placeholder="` + words.search + `"><div class="site-results"><p role="status" data-none="` + words.nothing + `"></p><ol></ol></div>` +
		`<script src="` + escape(script.URL) + `" defer></script></search>` + "\n")
}

func (p *HTMLPage) sections() []html.Section {
	if p.outline == nil {
		p.outline = html.Sections(string(p.Subtitle + "\n" + p.Abstract + "\n" + p.Body))
	}
	return p.outline
}

// ownHeadings lists the two highest levels, but not a first heading that is the page's title.
func (p *HTMLPage) ownHeadings() string {
	headings := slices.DeleteFunc(slices.Clone(p.sections()), func(s html.Section) bool { return s.Level == 0 || s.Heading == "" })
	byLevel := func(a, b html.Section) int { return a.Level - b.Level }
	if len(headings) > 1 && headings[0].Level < slices.MinFunc(headings[1:], byLevel).Level || len(headings) == 1 && headings[0].Level == 1 {
		headings = headings[1:]
	}
	if len(headings) == 0 {
		return ""
	}
	var w treeWriter
	top := slices.MinFunc(headings, byLevel).Level
	for _, heading := range headings {
		if depth := heading.Level - top; depth < 2 {
			w.add([]string{"<li>", `<li class="site-sub">`}[depth], `<a href="`, fragment(heading.ID), `">`, heading.Markup, "</a></li>\n")
		}
	}
	return "<ul>\n" + w.String() + "</ul>\n"
}

func escape(text string) string { return template.HTMLEscapeString(text) }

func fragment(id string) string { return escape((&url.URL{Fragment: id}).String()) }
