package markdown

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/block"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/convert"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// parser reads in two phases. Brackets are a link or a note only if their label
// is defined, perhaps in another file, so the blocks of all inputs come first.
type parser struct {
	job       *syntax.Job
	blocks    *block.Parser
	converter *convert.Converter
	// inputs holds the first block of each input that is not yet converted.
	inputs map[*markup.File]gold.Node
}

func newParser(shared *markup.Job) markup.Parser {
	shared.UsePlainNoteCopies()
	shared.UsePandocValues()
	job := syntax.NewJob(shared)
	return &parser{job: job, blocks: block.NewParser(job), converter: convert.New(job)}
}

func (p *parser) parseInputs() {
	if p.inputs != nil {
		return
	}
	p.inputs = map[*markup.File]gold.Node{}
	for _, file := range p.job.Inputs() {
		if !p.job.Failed() {
			p.inputs[file] = p.blocks.Parse(file)
			p.converter.DefineHeadings(file, p.inputs[file])
		}
	}
}

func (p *parser) Blocks(file *markup.File) []ast.Block {
	p.parseInputs()
	first, isInput := p.inputs[file]
	delete(p.inputs, file)
	if !isInput {
		first = p.blocks.Parse(file)
	}
	return p.converter.Blocks(file, first)
}

func (p *parser) Inlines(file *markup.File) []ast.Inline {
	p.parseInputs()
	if p.blocks.IsHTML(file) {
		p.job.Raw(file.At(0), "html", file.Text)
		return []ast.Inline{&ast.RawInline{Format: "html", Text: file.Text}}
	}
	var lines []text.Segment
	offset := 0
	for line := range strings.Lines(file.Text) {
		if indent := syntax.Skip(line, 0, syntax.Whitespace); indent < len(line) {
			lines = append(lines, text.NewSegment(offset+indent, offset+len(line)))
		}
		offset += len(line)
	}
	inlines := p.converter.Inlines(syntax.Join(file, lines))
	for _, inline := range inlines {
		p.job.RecordNode(inline, file.At(0))
	}
	return inlines
}

func (p *parser) Resolve() { p.converter.Resolve() }
