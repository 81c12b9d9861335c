// Package block finds the block structure of a Markdown file. It runs goldmark's
// CommonMark block parsers together with those of pandoc's extensions, records
// the definitions of references and footnotes, and leaves all text unparsed.
package block

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// Parser parses the files of one job.
type Parser struct {
	state
	goldmark parser.Parser
	html     parser.Parser // made when first needed
}

// state is what the parsers of single constructs share.
type state struct {
	job   *syntax.Job
	file  *markup.File
	root  *root
	fence fence
	math  displayMath
}

// NewParser returns a parser for the extensions of job.
func NewParser(job *syntax.Job) *Parser {
	p := &Parser{state: state{job: job}}
	s := &p.state
	var parsers []util.PrioritizedValue[parser.BlockParser]
	add := func(needs syntax.Extensions, next parser.BlockParser) {
		switch next.(type) {
		case rootParser, tableParser:
		default:
			if job.MayBePandocs() && job.On.Has(syntax.TeXMathDollars) {
				next = outsideMath{next, s}
			}
		}
		if job.On.Has(needs) {
			parsers = append(parsers, util.Prioritized(next, len(parsers)))
		}
	}
	const always = 0
	add(always, rootParser{state: s})
	add(always, parser.NewSetextHeadingParser())
	add(always, parser.NewThematicBreakParser())
	add(always, listParser{parser.NewListParser()})
	add(always, itemParser{parser.NewListItemParser()})
	add(always, parser.NewCodeBlockParser())
	add(always, parser.NewATXHeadingParser())
	add(always, parser.NewFencedCodeBlockParser())
	add(syntax.Alerts, alertParser{parser.NewBlockquoteParser()})
	add(always, parser.NewBlockquoteParser())
	add(always, parser.NewHTMLBlockParser())
	add(syntax.TaskLists, checkboxParser{parser.NewParagraphParser()})
	add(syntax.FencedDivs, divParser{state: s})
	add(syntax.Footnotes, footnoteParser{state: s})
	add(syntax.DefinitionLists, definitionParser{})
	add(syntax.GenericAttributes, attributesParser{state: s})
	add(syntax.PipeTables, tableParser{state: s})
	add(always, parser.NewParagraphParser())
	p.goldmark = parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(parsers...),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](referenceParser{s}, 0)),
	)
	return p
}

// Parse returns the first block of file, whose siblings are the others, or nil.
// They are goldmark's nodes and those of this package.
func (p *Parser) Parse(file *markup.File) gold.Node {
	p.state = state{job: p.job, file: file}
	if p.goldmark.ParseStringSource(file.Text); p.root == nil {
		return nil
	}
	return p.root.base.FirstChild()
}

// IsHTML reports whether a metadata value is nothing but blocks of HTML.
func (p *Parser) IsHTML(value *markup.File) bool {
	if !strings.HasPrefix(value.Text, "<") {
		return false
	}
	if p.html == nil {
		p.html = parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(
			util.Prioritized(parser.NewHTMLBlockParser(), 0), util.Prioritized(parser.NewParagraphParser(), 1)))
	}
	for node := p.html.ParseStringSource(value.Text).FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != gold.KindHTMLBlock {
			return false
		}
	}
	return true
}

func (s *state) place(offset int) markup.Place { return markup.Place{File: s.file, Offset: offset} }

// base makes a struct a goldmark block.
type base struct{ gold.BaseBlock }

func (*base) Kind() gold.NodeKind        { return 0 }
func (*base) Dump([]byte) *gold.NodeDump { return nil }

func initialized[N interface {
	gold.Node
	Init(gold.Node)
}](node N) N {
	node.Init(node)
	return node
}

// defaults are the methods that most block parsers have in common.
type defaults struct{}

func (defaults) Close(gold.Node, text.Reader, parser.Context) {}
func (defaults) CanInterruptParagraph() bool                  { return true }
func (defaults) CanAcceptIndentedLine() bool                  { return false }

// line is what is left of the reader's line, from its first visible character.
type line struct {
	text   string // with the final newline, which is all of a blank line
	offset int    // of text in the file
	indent int    // in columns
	skip   int    // how far the reader must advance to reach text
}

func peekLine(reader text.Reader) line {
	rest, segment := reader.PeekLine()
	indent, skip := util.IndentWidth(rest, reader.LineOffset())
	return line{util.BytesToReadOnlyString(rest[skip:]), segment.Start - segment.Padding + skip, indent, skip}
}

func isBlank(s string) bool { return syntax.Skip(s, 0, syntax.Whitespace) == len(s) }

// skipIndent advances over as many columns of indentation.
func skipIndent(reader text.Reader, columns int) {
	rest, _ := reader.PeekLine()
	reader.AdvanceAndSetPadding(util.IndentPosition(rest, reader.LineOffset(), columns))
}

// continueIndented continues a container whose lines are blank or indented.
func continueIndented(reader text.Reader, columns int) parser.State {
	l := peekLine(reader)
	if l.indent < columns && !isBlank(l.text) {
		return parser.Close
	}
	skipIndent(reader, min(l.indent, columns))
	return parser.Continue | parser.HasChildren
}

// openParagraph returns the paragraph that the line would continue, unless it
// would do so lazily.
func openParagraph(parent gold.Node, pc parser.Context) *gold.Paragraph {
	if paragraph, ok := pc.LastOpenedBlock().Node.(*gold.Paragraph); ok && paragraph.Parent() == parent {
		return paragraph
	}
	return nil
}

// replace puts next in the place of a paragraph.
func replace(paragraph *gold.Paragraph, next gold.BlockNode) {
	next.SetBlankPreviousLines(paragraph.HasBlankPreviousLines())
	paragraph.Parent().ReplaceChild(paragraph, next)
}
