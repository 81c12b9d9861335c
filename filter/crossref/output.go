package crossref

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Only this package counts. Where LaTeX or Typst is known to be the output, each
// figure, table, equation and heading is told its number, so that it keeps the style
// of the class or template. Elsewhere numbers are text. JSON may become any format, and
// so has raw blocks too, which keep those two from adding numbers of their own.
//
// All raw text is in the body, since pandoc's --include-in-header would replace
// anything in the metadata.

// output is what the format asks of the filter.
type output struct {
	// native shows the numbers, and is nil if they are written as text.
	native typesetter
	// typesetters are those that may get the document's raw text.
	typesetters []typesetter
	// detachCaptions makes captions paragraphs, where the format would lose them or
	// add a number that raw text cannot prevent.
	detachCaptions bool
	// hasWordCaptions is set if such paragraphs are to be captions in the eyes of Word.
	hasWordCaptions bool
	isHTML          bool
	// showsTags is set if a \tag on a row of a formula is shown. Pandoc's MathML drops it.
	showsTags                bool
	mayBeLaTeX, mayBeTypeset bool
	// hasRows is set if subfigures can stand side by side.
	hasRows bool
	// movesIDs is set if links may not reach a Figure or a Table: many of pandoc's writers
	// drop their identifiers, and it finds no Figure in another chapter of an EPUB.
	movesIDs bool
	// mayBeSplit is set if the title page may be a file apart, whose links pandoc leaves
	// as they are.
	mayBeSplit bool
}

// typesetter spells things in LaTeX or Typst, as raw text before and after a block.
type typesetter interface {
	format() string
	// heading has a heading show our number, if it shows any.
	heading(r *rewriter, it *item) (before, after string)
	// numbered has a Figure or a Table show our number.
	numbered(r *rewriter, it *item, hasText bool) (before, after string)
	// unnumbered has it show none.
	unnumbered(block ast.Block) (before, after string)
	// row sets so many subfigures side by side.
	row(cells int) (before, between, after string)
	list(f form) string
}

func outputFor(format string, opts Options) (o output) {
	known := true
	switch format {
	case "latex":
		o = output{native: latex{}, typesetters: []typesetter{latex{}}, mayBeLaTeX: true, hasRows: true}
	case "typst":
		o = output{native: typst{}, typesetters: []typesetter{typst{}}, hasRows: true}
	case "beamer", "context":
		o = output{detachCaptions: true, mayBeLaTeX: true}
	case "", "json", "native", "xml", "pdf":
		o, known = output{typesetters: []typesetter{latex{}, typst{}}, mayBeLaTeX: true, hasRows: true, movesIDs: true, mayBeSplit: true}, false
	case "html", "html4", "html5":
		o = output{isHTML: true, hasRows: true, showsTags: opts.PandocFormat == ""}
	case "epub", "epub2", "epub3", "chunkedhtml":
		o = output{isHTML: format == "chunkedhtml", hasRows: true, movesIDs: true, mayBeSplit: true}
	case "odt", "opendocument", "docbook", "docbook4", "docbook5", "rst", "org", "textile", "asciidoc", "asciidoc_legacy", "asciidoctor":
		o = output{movesIDs: true}
	case "docx":
		o = output{hasRows: true}
	case "plain", "mediawiki":
		o = output{detachCaptions: true}
	}
	if strings.Contains(opts.PandocFormat, "+native_numbering") {
		o.detachCaptions, o.hasWordCaptions = true, format == "docx"
	}
	if o.mayBeTypeset = o.typesetters != nil; opts.NoRaw && o.mayBeTypeset {
		o.native, o.typesetters, o.detachCaptions = nil, nil, known
	}
	if opts.NoRaw && format != "docx" {
		o.hasRows = false
	}
	return o
}

// cannotFloat reports whether a figure here would break LaTeX.
func (r *rewriter) cannotFloat() bool { return r.mayBeLaTeX && (r.inTable || r.inNote) }

// withoutOwnNumber keeps a typesetter from numbering a Figure or a Table.
// Pandoc would take a raw block within a figure for one more subfigure.
func (r *rewriter) withoutOwnNumber(block ast.Block) []ast.Block {
	blocks := []ast.Block{block}
	_, isFigure := block.(*ast.Figure)
	switch isSubfigure := isFigure && r.inFigure; {
	case r.detachCaptions || r.cannotFloat() || isSubfigure && r.native != nil:
		return r.detachCaption(block)
	case isSubfigure:
		return blocks
	}
	for _, t := range r.typesetters {
		before, after := t.unnumbered(block)
		blocks = r.between(t, before, blocks, after)
	}
	if r.inFigure && len(blocks) > 1 {
		return []ast.Block{&ast.Div{Blocks: blocks}}
	}
	return blocks
}

// detachCaption makes the caption ordinary text.
func (r *rewriter) detachCaption(block ast.Block) []ast.Block {
	p := partsOf(block)
	caption := func(style string) []ast.Block {
		if !r.hasWordCaptions {
			return asParagraphs(p.caption.Blocks)
		}
		return []ast.Block{&ast.Div{Attr: ast.Attr{KeyValues: []ast.KeyValue{{Key: "custom-style", Value: style}}}, Blocks: asParagraphs(p.caption.Blocks)}}
	}
	div := &ast.Div{Attr: *labelOf(block), Blocks: append(asParagraphs(p.body), caption("Image Caption")...)}
	if inner, ok := block.(*ast.Table); ok {
		div.Attr, div.Blocks = ast.Attr{ID: inner.ID}, append(caption("Table Caption"), inner)
		inner.ID, inner.Caption = "", ast.Caption{}
	}
	return []ast.Block{div}
}

// wordField is a hidden count, by which Word finds the captions for its lists.
func wordField(f form) ast.Inline {
	return &ast.RawInline{Format: "openxml", Text: `<w:fldSimple w:instr="SEQ ` + capitalized(floatNames[f]) + ` \h"/>`}
}

var floatNames = [...]string{figure: "figure", table: "table"}

// between returns blocks with raw text on either side.
func (r *rewriter) between(t typesetter, before string, blocks []ast.Block, after string) []ast.Block {
	r.charge(&ast.RawBlock{Text: before + after})
	return slices.Concat(rawBlock(t, before), blocks, rawBlock(t, after))
}

func rawBlock(t typesetter, text string) []ast.Block {
	if text == "" {
		return nil
	}
	return []ast.Block{&ast.RawBlock{Format: t.format(), Text: text}}
}

func rawInline(t typesetter, text string) []ast.Inline {
	return []ast.Inline{&ast.RawInline{Format: t.format(), Text: text}}
}
