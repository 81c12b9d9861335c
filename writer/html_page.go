package writer

import (
	"bufio"
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/writer/internal/html"
)

//go:embed page/page.html
var defaultTemplateText string

//go:embed page/page.css
var defaultStylesheet string

// DefaultHTMLTemplate returns the text of the default page template, as a start
// for one's own.
func DefaultHTMLTemplate() string { return defaultTemplateText }

// defaultTemplate is parsed on first use: a fragment does not pay for it, and a
// site pays once.
var defaultTemplate = sync.OnceValues(func() (*template.Template, error) {
	return template.New("default").Parse(defaultTemplateText)
})

// HTMLPage is the data of a page template.
//
// Fields of type [template.HTML] are rendered from the tree like the body: their
// text is escaped, and only raw HTML nodes pass as they are. The template escapes
// strings for the place where they stand. Comments name the metadata keys.
type HTMLPage struct {
	// PageTitle is never empty: "pagetitle", "title", the first heading, the
	// title in a site's contents, or [HTMLOptions.FallbackTitle].
	PageTitle   string
	Lang        string   // "lang"
	Dir         string   // "dir", if it is ltr, rtl or auto
	Description string   // "description"
	Keywords    []string // "keywords"

	Title         template.HTML // "title"
	Subtitle      template.HTML // "subtitle"
	Authors       []HTMLAuthor  // "author"
	Date          template.HTML // "date"
	AbstractTitle template.HTML // "abstract-title"
	Abstract      template.HTML // "abstract", as blocks
	TOCTitle      template.HTML // "toc-title"
	TOC           template.HTML // "table-of-contents", if it holds blocks

	HeaderIncludes template.HTML // "header-includes"
	IncludeBefore  template.HTML // "include-before"
	IncludeAfter   template.HTML // "include-after"

	// Body is the document with its endnotes.
	Body template.HTML
	// TitleHeading is the first heading, as an <h1>, if it says the same as Title.
	// Main is Body without it.
	TitleHeading, Main template.HTML

	// Style is the default stylesheet. It is empty if there are Stylesheets,
	// unless "document-css" says otherwise.
	Style template.CSS
	// Stylesheets is [HTMLOptions.CSS], or else "css".
	Stylesheets []template.URL
	// Math loads MathJax or KaTeX, if one was asked for and there is a formula.
	Math template.HTML
	// Meta holds all the metadata. A template reads {{.Meta.version}}.
	Meta map[string]*HTMLValue

	// InputFiles and OutputFile are those of the options.
	InputFiles []string
	OutputFile string
	// In a site, Path is the page's own from the top, and Root the way back there:
	// "", "../" and so on. Home has the site's title. It is nil if "page-navigation" is
	// false, as are Previous and Next, which are also nil at the ends. See also
	// [HTMLPage.Contents] and [HTMLPage.Pages].
	Path, Root           string
	Home, Previous, Next *HTMLLink

	idPrefix string
	site     HTMLSite
	outline  []html.Section // of the Body, once it is needed
}

// ID returns the identifier for a part of the template, as in {{.ID "TOC"}}: name
// after [HTMLOptions.IDPrefix], with a number if the document has taken that.
func (p *HTMLPage) ID(name string) string {
	id := p.idPrefix + name
	var taken ident.Set
	for _, part := range []template.HTML{p.IncludeBefore, p.Title, p.Subtitle, p.Abstract, p.Body, p.IncludeAfter} {
		if strings.Contains(string(part), `id="`+id) {
			for other := range ident.InRawHTML(string(part)) {
				taken.Add(other)
			}
		}
	}
	return taken.Peek(id)
}

// HTMLAuthor is an author, given in the metadata as a name or as a mapping with
// "name" and "affiliation".
type HTMLAuthor struct {
	Name         template.HTML
	PlainName    string
	Affiliations []template.HTML
}

// String returns a.PlainName, which is what a template prints for the author.
func (a HTMLAuthor) String() string { return a.PlainName }

// HTMLValue is a metadata value in a template, which prints it as plain text.
// The value false is a nil *HTMLValue, so {{if .Meta.draft}} does as expected.
type HTMLValue struct {
	// Text is the value without formatting, and HTML the value with it but without
	// footnotes. Both are empty for a list or a mapping.
	Text string
	HTML template.HTML
	// List holds the items of a list. Any other value is a list of itself.
	List []*HTMLValue
	// Map holds the entries of a mapping.
	Map map[string]*HTMLValue
}

// String returns v.Text, the items of a list with commas between, or "false" for
// nil.
func (v *HTMLValue) String() string {
	if v == nil {
		return "false"
	}
	if len(v.List) == 0 || v.List[0] == v {
		return v.Text
	}
	items := make([]string, len(v.List))
	for i, item := range v.List {
		items[i] = item.String()
	}
	return strings.Join(items, ", ")
}

// writePage writes nothing unless the whole page is good.
func writePage(w io.Writer, r *html.Renderer, doc *ast.Document, opts HTMLOptions) error {
	page, err := newPage(r, doc, opts)
	if err != nil {
		return err
	}
	if opts.Template == nil { // which cannot fail halfway, and so needs no copy of the page
		layout, err := defaultTemplate()
		if err != nil {
			return err
		}
		out := bufio.NewWriterSize(w, 32<<10)
		return cmp.Or(layout.Execute(out, page), out.Flush())
	}
	var out bytes.Buffer
	out.Grow(len(page.Body) + len(page.TOC) + len(page.Style) + 2*len(page.NavigationStyle()) + 4<<10)
	if err := opts.Template.Execute(&out, page); err != nil {
		return fmt.Errorf("cannot write HTML: %w", err)
	}
	_, err = out.WriteTo(w)
	return err
}
