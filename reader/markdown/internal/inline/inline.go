// Package inline reads the text of a Markdown block. goldmark scans it, reads
// code spans, autolinks and HTML, and pairs delimiters; the parsers here add
// pandoc's extensions, and a builder turns the result into inlines.
package inline

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// Reader reads the texts of one job, one at a time.
type Reader struct {
	job      *syntax.Job
	goldmark parser.Parser
	leaf     leaf
	// options give goldmark a context that lasts for many texts.
	options []parser.ParseOption
	// nodes are used anew for each text.
	nodes []*node
	// citationDepth is how many citations are being built.
	citationDepth int
	scan
	builder
}

// scan is the state that lasts for one text.
type scan struct {
	source syntax.Text
	// What goldmark passes to the inline parser that is running.
	block   text.Reader
	context parser.Context

	brackets  brackets
	citations citations
	suspects  suspects
	usedNodes int
	emojiEnd  int // of the last one
	// The indexes that keep searches for closing marks linear, made on demand.
	lastBackticks map[int]int
	closingBraces map[int]int
}

// NewReader returns a reader for the extensions of job.
func NewReader(job *syntax.Job) *Reader {
	r := &Reader{job: job}
	var parsers []util.PrioritizedValue[parser.InlineParser]
	add := func(next parser.InlineParser) { parsers = append(parsers, util.Prioritized(next, len(parsers))) }
	on := func(needs syntax.Extensions, triggers string, parse func(at int) gold.Node) {
		if job.On.Has(needs) {
			add(rule{r, triggers, parse})
		}
	}
	const always = 0
	add(parser.NewAutoLinkParser())
	add(parser.NewRawHTMLParser())
	on(always, `\`, r.backslash)
	on(always, "`", r.codeSpan)
	on(always, "*_", r.delimiter)
	on(syntax.Footnotes, "[", r.footnote)
	on(always, "![", r.openBracket)
	on(always, "]", r.closeBracket)
	on(syntax.Strikeout, "~", r.delimiter)
	on(syntax.Smart, `'"`, r.delimiter)
	on(syntax.TeXMathDollars, "$", r.math)
	on(syntax.GenericAttributes, "{", r.attributes)
	on(syntax.Citations, "@", r.citationKey)
	on(syntax.AutolinkBareURIs, ":.", r.bareURL)
	on(syntax.AutolinkBareURIs, "@", r.bareAddress)
	on(syntax.Emoji, ":", r.emoji)
	if job.MayBePandocs() {
		on(always, `@^\`, r.pandocsSyntax)
	}
	r.goldmark = parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](&r.leaf, 0)),
		parser.WithInlineParsers(parsers...),
	)
	return r
}

// Read returns the inlines of source, which lies depth levels deep.
func (r *Reader) Read(source syntax.Text, depth int) []ast.Inline {
	if source.Content == "" || r.job.Failed() {
		return nil
	}
	r.scan = scan{source: source, brackets: brackets{open: r.brackets.open[:0]}}
	r.leaf.reset(source.Content)
	// goldmark's HTML parser leaves offsets in the context, which hold for one text.
	if r.options == nil || strings.Contains(source.Content, "<") {
		r.options = []parser.ParseOption{parser.WithContext(parser.NewContext())}
	}
	r.goldmark.ParseStringSource(source.Content, r.options...)
	return r.inlines(&r.leaf.paragraph, depth)
}

// rule makes a method of the Reader a goldmark inline parser. The method gets
// the offset of a trigger, and returns nil or advances past what it read.
type rule struct {
	reader   *Reader
	triggers string
	parse    func(at int) gold.Node
}

func (r rule) Trigger() []byte { return []byte(r.triggers) }

func (r rule) Parse(_ gold.Node, block text.Reader, context parser.Context) gold.Node {
	r.reader.block, r.reader.context = block, context
	_, position := block.Position()
	if r.reader.job.Failed() {
		return r.reader.literal(position.Start, len(r.reader.source.Content))
	}
	return r.parse(position.Start)
}

// advanceTo moves goldmark's reader to an offset.
func (r *Reader) advanceTo(offset int) {
	_, position := r.block.Position()
	r.block.Advance(offset - position.Start)
}

// literal reads marks that turn out to be text.
func (r *Reader) literal(start, end int) gold.Node {
	r.advanceTo(end)
	if last := r.textBefore(start); last != nil {
		last.Value = last.Value.WithStop(end)
		return parser.Nil
	}
	return newText(start, end)
}

func newText(start, end int) *gold.Text {
	return gold.NewText(text.NewSingleLineValueFromIndex(text.NewIndex(start, end), nil))
}

// textBefore returns the last node if it is text that ends at offset.
func (r *Reader) textBefore(offset int) *gold.Text {
	if last, ok := r.leaf.paragraph.LastChild().(*gold.Text); ok && last.Value.Index().Stop == offset {
		return last
	}
	return nil
}

// backslash covers what goldmark gets wrong at the end of a line: a break after
// an escaped backslash, and a backslash before the spaces of a break.
func (r *Reader) backslash(at int) gold.Node {
	switch syntax.At(r.source.Content, at+1) {
	case '\n':
		return r.finished(at, at+2, &ast.LineBreak{})
	case ' ':
		if r.job.MayBePandocs() {
			r.pandocsSyntax(at)
		}
		return r.literal(at, at+1)
	}
	return nil
}
