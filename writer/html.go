package writer

import (
	"errors"
	"html/template"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer/internal/html"
)

// HTMLOptions configures [HTML]. The zero value writes a fragment.
type HTMLOptions struct {
	// IDPrefix starts the identifiers that the writer makes: those of footnotes,
	// their references and a page's own parts. The document's identifiers are
	// left alone; package filter/transform prefixes those.
	IDPrefix string
	// Hooks override how nodes are rendered. The first that takes a node wins.
	Hooks []HTMLHook

	// Standalone asks for a complete page. The fields below apply only to one.
	Standalone bool
	// Template lays out the page, given an [HTMLPage], and implies Standalone.
	// Nil means [DefaultHTMLTemplate].
	Template *template.Template
	// FallbackTitle, such as the file's name, is the title of a document that has
	// none in its metadata and no heading. Empty means "Untitled".
	FallbackTitle string
	// CSS holds the URLs of stylesheets. They replace the default stylesheet and
	// those that the metadata names.
	CSS []string
	// Math is the script that typesets formulas, on a page that has some.
	Math HTMLMath
	// MathURL is the URL of MathJax's script, or of the folder that holds KaTeX.
	// Empty means a public content delivery network.
	MathURL string
	// InputFiles, OutputFile and Site are for the template. With a Site, the default
	// page links to the previous and the next.
	InputFiles []string
	OutputFile string
	Site       *HTMLSite
}

// HTMLMath is a way to typeset the formulas on a page.
type HTMLMath uint8

// The ways to typeset formulas. PlainTeX shows their source and loads nothing.
const (
	PlainTeX HTMLMath = iota
	MathJax
	KaTeX
	// SafeMathJax is MathJax with its extension ui/safe, which keeps formulas
	// from making script links and most styles. It is for untrusted text.
	SafeMathJax
)

// HTML writes doc as an HTML fragment or page, in the shape that Djot's
// reference implementation gives it: top-level headings open nested sections,
// and footnotes become endnotes.
//
// Text is escaped, but raw HTML, attributes and URLs pass as they are. Clean
// untrusted documents first with package filter/transform.
func HTML(w io.Writer, doc *ast.Document, opts HTMLOptions) error {
	if doc == nil {
		return errors.New("cannot write HTML: the document is nil")
	}
	standalone := opts.Standalone || opts.Template != nil
	for _, hook := range opts.Hooks {
		if hook.err != nil {
			return hook.err
		}
	}
	r, err := html.New(w, doc, html.Config{IDPrefix: opts.IDPrefix, Hooks: internalHooks(opts.Hooks), Page: standalone})
	if err != nil {
		return err
	}
	if standalone {
		return writePage(w, r, doc, opts)
	}
	r.Body()
	r.Endnotes()
	return r.Flush()
}
