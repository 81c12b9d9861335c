package writer

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/writer/internal/html"
)

// newPage renders the parts in the order of the default page, which is the
// order in which their footnotes are numbered.
func newPage(r *html.Renderer, doc *ast.Document, opts HTMLOptions) (*HTMLPage, error) {
	meta, heading := doc.Meta, firstHeading(doc)
	page := &HTMLPage{
		PageTitle:   cmp.Or(metaLine(meta["pagetitle"]), metaLine(meta["title"]), headingText(heading), opts.Site.title(), oneLine(opts.FallbackTitle), "Untitled"),
		Lang:        metaLine(meta["lang"]),
		Description: metaLine(meta["description"]),
		Keywords:    meta.Strings("keywords"),
		InputFiles:  opts.InputFiles,
		OutputFile:  opts.OutputFile,
		idPrefix:    opts.IDPrefix,
	}
	if err := page.setSite(opts.Site, meta); err != nil {
		return nil, err
	}
	if dir := metaLine(meta["dir"]); dir == "ltr" || dir == "rtl" || dir == "auto" {
		page.Dir = dir
	}
	page.setStyles(meta, opts.CSS)

	page.HeaderIncludes = joinMarkup(r.MetaLines(meta["header-includes"], "\n"), opts.HeaderIncludes)
	page.IncludeBefore = joinMarkup(r.MetaBlocks(meta["include-before"]), opts.IncludeBefore)
	page.Title = markup(r.MetaLines(meta["title"], "<br>\n"))
	page.Subtitle = markup(r.MetaLines(meta["subtitle"], "<br>\n"))
	for _, author := range meta.List("author") {
		if author := newAuthor(r, author); author.Name != "" {
			page.Authors = append(page.Authors, author)
		}
	}
	page.Date = markup(r.MetaLines(meta["date"], "<br>\n"))
	page.AbstractTitle = markup(r.MetaLines(meta["abstract-title"], "<br>\n"))
	page.Abstract = markup(r.MetaBlocks(meta["abstract"]))
	page.TOCTitle = markup(r.MetaLines(meta["toc-title"], "<br>\n"))
	if toc, ok := meta["table-of-contents"].(ast.MetaBlocks); ok {
		r.IsCopy = true
		page.TOC = markup(r.MetaBlocks(toc))
		r.IsCopy = false
	}
	if page.Title != "" && headingText(heading) == metaLine(meta["title"]) && !skim.Contains[*ast.Note](meta["title"]) {
		r.Title = heading
	}
	page.Body = markup(r.CaptureLong(func() {
		r.Body()
		page.IncludeAfter = joinMarkup(r.MetaBlocks(meta["include-after"]), opts.IncludeAfter)
		r.Endnotes()
	}))
	if err := r.Err(); err != nil {
		return nil, err
	}
	page.setMain(r.TitleMarkup)
	if r.HasHighlights() && opts.Highlighter.CSS != "" { // first, so that the author's rules win
		page.HeaderIncludes = joinMarkup("<style>\n"+opts.Highlighter.CSS+"</style>", string(page.HeaderIncludes))
	}
	if r.HasMath() {
		page.Math = mathScripts(opts.Math, opts.MathURL)
	}
	if opts.Template == nil {
		return page, nil
	}
	// A template may show any value anywhere, or not at all, so their notes
	// cannot be numbered.
	dropNotes := NewHTMLHook(func(HTMLOutput, *ast.Note) error { return nil })
	values := r.ForCopies(internalHooks(append([]HTMLHook{dropNotes}, opts.Hooks...)))
	page.Meta = newValue(values, meta).Map
	return page, values.Err()
}

func markup(text string) template.HTML { return template.HTML(strings.TrimSuffix(text, "\n")) }

func joinMarkup(first, second string) template.HTML {
	if first == "" || second == "" {
		return markup(first + second)
	}
	return markup(first) + "\n" + markup(second)
}

// setMain takes a heading that repeats the title out of the body, to stand as the
// title with its number, notes and attributes.
func (p *HTMLPage) setMain(heading string) {
	p.Main = p.Body
	const tagSize = len("<h1")
	heading = strings.TrimSuffix(heading, "\n")
	if !strings.HasPrefix(heading, "<h") || len(heading) < tagSize {
		return
	}
	inner, ok := strings.CutSuffix(heading[tagSize:], "</"+heading[1:tagSize]+">")
	if ok {
		p.TitleHeading = template.HTML("<h1" + inner + "</h1>")
		p.Main = template.HTML(strings.Replace(string(p.Body), heading, "", 1))
	}
}

// metaLine returns the plain text of value, which may be nil, on one line.
func metaLine(value ast.MetaValue) string {
	if value == nil {
		return ""
	}
	return oneLine(ast.PlainText(value))
}

// oneLine also replaces the bytes that are not UTF-8, which a file's name may have.
func oneLine(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\n", " "))
}

// firstHeading returns the first top-level heading that has text, or nil.
func firstHeading(doc *ast.Document) *ast.Header {
	for _, block := range doc.Blocks {
		if header, _ := block.(*ast.Header); headingText(header) != "" {
			return header
		}
	}
	return nil
}

// headingText leaves out the section number. The header may be nil.
func headingText(header *ast.Header) string {
	if header == nil {
		return ""
	}
	return oneLine(ast.PlainText(html.WithoutSectionNumber(header.Inlines)...))
}

func (p *HTMLPage) setStyles(meta ast.MetaMap, css []string) {
	for _, url := range css {
		p.Stylesheets = append(p.Stylesheets, template.URL(url))
	}
	if len(css) == 0 {
		for _, url := range meta.Strings("css") {
			p.Stylesheets = append(p.Stylesheets, documentURL(url))
		}
	}
	wanted, stated := meta.Bool("document-css")
	if wanted || !stated && len(p.Stylesheets) == 0 {
		p.Style = template.CSS(defaultStylesheet)
	}
}

// documentURL makes a path of a URL whose scheme is not the web's, since a
// template does not check a [template.URL].
func documentURL(url string) template.URL {
	scheme, _, found := strings.Cut(strings.ToLower(url), ":")
	if found && !strings.Contains(scheme, "/") && scheme != "http" && scheme != "https" {
		url = "./" + url
	}
	return template.URL(url)
}

func newAuthor(r *html.Renderer, value ast.MetaValue) HTMLAuthor {
	details, _ := value.(ast.MetaMap)
	if name, ok := details["name"]; ok {
		value = name
	}
	author := HTMLAuthor{Name: markup(r.MetaLines(value, "<br>\n")), PlainName: metaLine(value)}
	for _, key := range []string{"affiliation", "affiliations"} {
		for _, affiliation := range details.List(key) {
			if inner, ok := affiliation.(ast.MetaMap); ok && inner["name"] != nil {
				affiliation = inner["name"]
			}
			author.Affiliations = append(author.Affiliations, markup(r.MetaLines(affiliation, "<br>\n")))
		}
	}
	return author
}

func newValue(r *html.Renderer, value ast.MetaValue) *HTMLValue {
	v := &HTMLValue{}
	v.List = []*HTMLValue{v}
	switch value := value.(type) {
	case ast.MetaMap:
		v.Map = make(map[string]*HTMLValue, len(value))
		for key, item := range value {
			v.Map[key] = newValue(r, item)
		}
	case ast.MetaList:
		v.List = nil
		for _, item := range value {
			v.List = append(v.List, newValue(r, item))
		}
	case ast.MetaBlocks:
		v.Text, v.HTML = ast.PlainText(value), markup(r.MetaBlocks(value))
	default:
		if flag, ok := value.(ast.MetaBool); ok && !bool(flag) {
			return nil
		}
		v.Text, v.HTML = ast.PlainText(value), markup(r.MetaLines(value, ""))
	}
	return v
}
