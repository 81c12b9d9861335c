package writer

import (
	"errors"
	"fmt"
	"html/template"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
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

	// FlatHeadings gives the shape of GitHub's HTML: headings have their own
	// identifiers and no sections, and tables have <thead> and <tbody>.
	FlatHeadings bool
	// Math is how formulas are shown.
	Math HTMLMath
	// MaxExpansion limits what TeX's macros may add, as in [mathml.Converter].
	MaxExpansion int64
	// Highlighter colours code blocks. Package filter/highlight makes one.
	Highlighter HTMLHighlighter
	// Report gets a warning for each formula that cannot be made MathML. It may be nil.
	Report func(diag.Diagnostic)
	// SkipValidation saves a pass over a tree that [ast.Validate] is known to accept,
	// such as one straight from a reader.
	SkipValidation bool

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
	// HeaderIncludes, IncludeBefore and IncludeAfter are markup for the end of
	// <head>, and the start and end of <body>. It follows what the metadata has for
	// those places, and passes as it is.
	HeaderIncludes, IncludeBefore, IncludeAfter string
	// MathURL is the URL of MathJax's script, or of the folder that holds KaTeX.
	// Empty means a public content delivery network.
	MathURL string
	// InputFiles, OutputFile and Site are for the template. With a Site, the default
	// page links to the previous and the next.
	InputFiles []string
	OutputFile string
	Site       *HTMLSite
}

// IsPage reports whether the options ask for a complete page.
func (o HTMLOptions) IsPage() bool { return o.Standalone || o.Template != nil }

// HTMLHighlighter colours the code of one document. The zero value leaves it plain.
type HTMLHighlighter struct {
	// Highlight returns the markup that stands within a block's <pre> and <code>,
	// or "" to leave the block plain. The <pre> gets the class "chroma".
	Highlight func(*ast.CodeBlock) string
	// CSS goes into the head of a page that has coloured code.
	CSS string
}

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
	if !opts.SkipValidation {
		if err := ast.Validate(doc); err != nil {
			return fmt.Errorf("cannot write HTML: %w", err)
		}
	}
	standalone := opts.IsPage()
	for _, hook := range opts.Hooks {
		if hook.err != nil {
			return hook.err
		}
	}
	if opts.Math > SafeMathJax {
		return fmt.Errorf("cannot write HTML: invalid Math option %d", opts.Math)
	}
	config := html.Config{
		IDPrefix: opts.IDPrefix, Hooks: internalHooks(opts.Hooks), Page: standalone,
		FlatHeadings: opts.FlatHeadings, Highlight: opts.Highlighter.Highlight,
	}
	if opts.Site != nil {
		config.NotesBefore = opts.Site.NotesBefore
	}
	if opts.WritesMathML() {
		config.Formulas = newFormulas(doc, opts)
	}
	r := html.New(w, doc, config)
	if standalone {
		return writePage(w, r, doc, opts)
	}
	r.Body()
	r.Endnotes()
	return r.Flush()
}
