// Package djot parses Djot straight into Pandoc's tree.
//
// One pass over the lines finds the blocks (block.go). As each paragraph ends,
// one pass over its text pairs the delimiters into tokens (scan.go), from which
// the nodes are built (build.go). Nothing backtracks further than the current
// line or token, and text is a slice of the source wherever it can be. A large
// file is shared out among all cores (parts.go).
package djot

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

const (
	extFenceAttributes   = "fence_attributes"
	extFencedDivs        = "fenced_divs"
	extDottedIdentifiers = "dotted_identifiers"
	extFigureCaptions    = "figure_captions"
	extImplicitFigures   = "implicit_figures"
	extCitations         = markup.Citations
	extListTables        = "list_tables"
	extSourcepos         = "sourcepos"
)

// Format returns Djot with its default extensions.
func Format() markup.Format { return format("djot", true) }

// StrictFormat returns Djot with every extension off.
func StrictFormat() markup.Format { return format("djot_strict", false) }

func format(name string, defaults bool) markup.Format {
	return markup.NewFormat(name, []markup.Extension{
		{Name: extFenceAttributes, On: defaults},
		{Name: extFencedDivs},
		{Name: extDottedIdentifiers, On: defaults},
		{Name: markup.YAMLMetadataBlock, On: defaults},
		{Name: markup.TOMLMetadataBlock, On: defaults},
		{Name: extFigureCaptions, On: defaults},
		{Name: extImplicitFigures},
		{Name: extCitations, On: defaults},
		{Name: extListTables, On: defaults},
		{Name: extSourcepos},
		{Name: markup.RebaseRelativePaths},
		{Name: markup.EastAsianLineBreaks},
	}, func(job *markup.Job) markup.Parser { return newParser(job, usualPartSize) })
}

type extensions struct {
	fenceAttributes, fencedDivs, dottedIdentifiers        bool
	figureCaptions, implicitFigures, citations, sourcepos bool
	listTables                                            bool
}

// parser holds what lasts for the whole document.
type parser struct {
	job   *markup.Job
	ext   extensions
	slabs slabs
	rec   *recorder
	// whole is nil unless this parser reads a part for that one.
	whole    *parser
	partSize int

	scanner    scanner
	builder    builder
	references references
	habits     habits
	figures    []imageFigure
	// uncaptioned holds implicit figures. Their captions are copies of their
	// alt text, which must wait until the links in it are resolved.
	uncaptioned []imageFigure
}

// slabs allocates the nodes that documents have many of.
type slabs struct {
	strs       slab.Slab[ast.Str]
	spaces     slab.Slab[ast.Space]
	softBreaks slab.Slab[ast.SoftBreak]
	emphs      slab.Slab[ast.Emph]
	codes      slab.Slab[ast.Code]
	links      slab.Slab[ast.Link]
	spans      slab.Slab[ast.Span]
	paras      slab.Slab[ast.Para]
	inlines    slab.Slab[ast.Inline]
	blocks     slab.Slab[ast.Block]
	cells      slab.Slab[ast.Cell]
	classes    slab.Slab[string]
	keyValues  slab.Slab[ast.KeyValue]
	text       slab.Strings
}

func newParser(job *markup.Job, partSize int) *parser {
	p := &parser{job: job, partSize: partSize, ext: extensions{
		fenceAttributes:   job.Has(extFenceAttributes) || job.Has(extFencedDivs),
		fencedDivs:        job.Has(extFencedDivs),
		dottedIdentifiers: job.Has(extDottedIdentifiers),
		figureCaptions:    job.Has(extFigureCaptions),
		implicitFigures:   job.Has(extImplicitFigures),
		citations:         job.Has(extCitations),
		listTables:        job.Has(extListTables),
		sourcepos:         job.Has(extSourcepos),
	}}
	p.scanner.job, p.scanner.citations = job, p.ext.citations
	p.scanner.attributes.dottedIdentifiers = p.ext.dottedIdentifiers
	p.builder.parser = p
	p.builder.eachWord = p.ext.sourcepos
	return p
}

// Blocks implements markup.Parser.
func (p *parser) Blocks(file *markup.File) []ast.Block {
	p.startRecord()
	defer p.handOverRecord(file)
	return newBlockParser(p, file).parse()
}

// Inlines implements markup.Parser.
func (p *parser) Inlines(file *markup.File) []ast.Inline {
	p.startRecord()
	defer p.handOverRecord(file)
	return p.parseInlines(passage{text: file.Text, file: file}, 0)
}

// Resolve implements markup.Parser.
func (p *parser) Resolve() {
	p.resolveReferences()
	p.warnOfLateHabits()
	if p.rec != nil {
		p.rec.resolveNotes()
	}
	p.identifyFigures()
	p.captionImplicitFigures()
}

// parseInlines reads text that lies within depth containers.
func (p *parser) parseInlines(text passage, depth int) []ast.Inline {
	p.scanner.scan(text)
	if len(p.scanner.suspects) > 0 {
		p.warnOfInlineHabits(text)
	}
	return p.builder.build(text, p.scanner.tokens, depth)
}
