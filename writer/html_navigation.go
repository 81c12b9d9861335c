package writer

import (
	"cmp"
	_ "embed"
	"html/template"
	"net/url"
	"slices"
	"strings"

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

const (
	// A site of up to mostUnfolded pages shows all of them, and one of up to mostListed
	// has all in each page's contents. A larger one has only the way to the current page,
	// or its size would be the square of the number of pages.
	mostUnfolded = 40
	mostListed   = 150
	// Of more than mostSiblings entries in a row, such a site lists those around the current
	// one, every stride-th of those farther away, every stride²-th beyond those, and so on.
	mostSiblings = 60
	stride       = 20
)

type treeWriter struct {
	strings.Builder
	site HTMLSite
	open map[*HTMLSitePage]bool // the current page and its ancestors
}

func (w *treeWriter) add(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *treeWriter) list(entries []*HTMLSitePage) {
	isThinned := len(w.site.Pages) > mostListed && len(entries) > mostSiblings
	here, previous := max(slices.IndexFunc(entries, func(entry *HTMLSitePage) bool { return w.open[entry] }), 0), -1
	w.add("<ul>\n")
	for i, entry := range entries {
		if isThinned && !isLandmark(i, here) && i < len(entries)-1 {
			continue
		}
		if i > previous+1 {
			w.add(`<li class="site-gap">`)
		} else {
			w.add("<li>")
		}
		previous = i
		w.entry(entry)
		w.add("</li>\n")
	}
	w.add("</ul>\n")
}

// isLandmark reports whether the entry at i is listed on the page at here.
func isLandmark(i, here int) bool {
	reach := stride
	for rest := i; rest > 0 && rest%stride == 0; rest /= stride {
		reach *= stride
	}
	return i == 0 || max(i-here, here-i) <= reach/2
}

func (w *treeWriter) entry(entry *HTMLSitePage) {
	link, title := w.site.link(entry), escape(entry.Title)
	hasList := len(entry.Children) > 0 && (w.open[entry] || len(w.site.Pages) <= mostListed)
	if !hasList && link.URL == "" {
		link.URL = w.firstURL(entry.Children)
	}
	switch {
	case link.Current:
		w.add(`<a href="`, escape(link.URL), `" aria-current="page">`, title, "</a>")
	case link.URL != "" && len(entry.Children) > 0 && !hasList:
		w.add(`<a href="`, escape(link.URL), `" class="site-more">`, title, "</a>")
	case link.URL != "":
		w.add(`<a href="`, escape(link.URL), `">`, title, "</a>")
	case !hasList:
		w.add("<span>", title, "</span>")
	}
	if !hasList {
		return
	}
	if w.open[entry] || len(w.site.Pages) <= mostUnfolded {
		w.add("<details open>")
	} else {
		w.add("<details>")
	}
	if link.URL == "" {
		w.add("<summary>", title, "</summary>\n")
	} else {
		w.add(`<summary aria-label="`, title, `"></summary>`, "\n")
	}
	w.list(entry.Children)
	w.add("</details>")
}

// firstURL returns where the first of the entries or their descendants leads, or "".
func (w *treeWriter) firstURL(entries []*HTMLSitePage) string {
	for _, entry := range entries {
		if entry.Path != "" {
			return w.site.link(entry).URL
		}
		if found := w.firstURL(entry.Children); found != "" {
			return found
		}
	}
	return ""
}

type navigationWords struct{ contents, headings, search, nothing, skip string }

// navigationWordsFor returns English for a language that it does not know.
func navigationWordsFor(lang string) navigationWords {
	language, rest, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(lang), "_", "-"), "-")
	if language == "zh" && (strings.HasPrefix(rest, "hant") || rest == "tw" || rest == "hk") {
		return navigationWords{"目錄", "本頁內容", "搜尋", "沒有結果", "跳至正文"}
	}
	return cmp.Or(map[string]navigationWords{
		"cs": {"Obsah", "Na této stránce", "Hledat", "Nic nenalezeno", "Přejít na text"},
		"da": {"Indhold", "På denne side", "Søg", "Ingen resultater", "Gå til teksten"},
		"de": {"Inhalt", "Auf dieser Seite", "Suchen", "Keine Treffer", "Zum Text springen"},
		"es": {"Índice", "En esta página", "Buscar", "Sin resultados", "Saltar al texto"},
		"fr": {"Sommaire", "Sur cette page", "Rechercher", "Aucun résultat", "Aller au texte"},
		"it": {"Indice", "In questa pagina", "Cerca", "Nessun risultato", "Vai al testo"},
		"ja": {"目次", "このページの内容", "検索", "見つかりません", "本文へ移動"},
		"ko": {"목차", "이 페이지의 내용", "검색", "결과 없음", "본문으로 건너뛰기"},
		"nb": {"Innhold", "På denne siden", "Søk", "Ingen treff", "Gå til teksten"},
		"no": {"Innhold", "På denne siden", "Søk", "Ingen treff", "Gå til teksten"},
		"nl": {"Inhoud", "Op deze pagina", "Zoeken", "Geen resultaten", "Naar de tekst"},
		"pl": {"Spis treści", "Na tej stronie", "Szukaj", "Brak wyników", "Przejdź do treści"},
		"pt": {"Sumário", "Nesta página", "Pesquisar", "Sem resultados", "Ir para o texto"},
		"ru": {"Содержание", "На этой странице", "Поиск", "Ничего не найдено", "Перейти к тексту"},
		"sv": {"Innehåll", "På den här sidan", "Sök", "Inga träffar", "Gå till texten"},
		"tr": {"İçindekiler", "Bu sayfada", "Ara", "Sonuç yok", "Metne geç"},
		"uk": {"Зміст", "На цій сторінці", "Пошук", "Нічого не знайдено", "Перейти до тексту"},
		"zh": {"目录", "本页内容", "搜索", "没有结果", "跳到正文"},
	}[language], navigationWords{"Contents", "On this page", "Search", "No results", "Skip to the text"})
}
