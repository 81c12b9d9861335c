package crossref

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
	"github.com/djot2pandoc/djot2pandoc/internal/footnote"
)

// rewriter changes one page. It replaces a node after the node's children.
type rewriter struct {
	*finder
	output
	index *Index
	page  int
	url   func(page int) string
	words words
	own   map[string]*target // by identifier
	surroundings
	// merged holds the figures and tables that a Div is about to replace.
	merged map[ast.Block]bool
	// rowOf holds the subfigures, each with the first image of its [finder.imageRow] or nil.
	rowOf map[ast.Block]*ast.Image
	// opening is the raw text that must start the page, and written what is needed only once.
	opening string
	written map[string]bool

	// shown holds the headings that are to start with their numbers.
	shown ast.Document

	budget *expansion.Budget
	err    error // stops the work once the budget is spent
}

// surroundings tells what the current node lies in.
type surroundings struct {
	inLink, inFigure, inTable, inNote, inExcerpt bool
	inLine                                       bool // a heading, a title or other text that is no paragraph
	// bracesLinks is set where LaTeX may get the text within square brackets.
	bracesLinks bool
}

func (x *Index) rewrite(ctx context.Context, doc *ast.Document, found *finder, page int, url func(int) string, env filter.Env) error {
	if x.isIdle() {
		return nil
	}
	r := &rewriter{finder: found, output: outputFor(env.Format, x.opts), index: x, page: page, url: url, budget: expansion.NewBudget(env.MaxExpansion),
		own: map[string]*target{}, merged: map[ast.Block]bool{}, rowOf: map[ast.Block]*ast.Image{}, written: map[string]bool{}}
	r.number()
	r.chooseWords(doc.Meta, env)
	r.checkReferences(env) // while the nodes are still as they were read
	r.checkAttributes(env)

	r.inLink = r.mayBeSplit // links from a title page would lead nowhere
	ast.VisitChildren(doc.Meta, r.inlines, r.blocks)
	r.inLink = false
	position := -1
	replaceIn(&doc.Blocks, func(block ast.Block) []ast.Block {
		if position++; !r.changes[position] {
			return nil
		}
		return r.block(block)
	})
	r.addLists(doc)
	footnote.NumberCitations(doc) // the reader has counted each reference as a note
	r.prepend(doc, rawBlock(r.native, r.opening))
	return cmp.Or(r.err, transform.NumberSections().Apply(ctx, &r.shown, env))
}

// charge counts a node that repeats something, such as a caption or a word from the metadata.
func (r *rewriter) charge(node ast.Node) {
	r.err = r.budget.Charge(expansion.CopyCost(node, 0), "cross-references")
}

// say returns text as words, and charges for them.
func (r *rewriter) say(text string) []ast.Inline {
	words := ast.Words(text)
	r.charge(ast.MetaInlines(words))
	return words
}

// once returns raw text the first time that it is asked for, and then "".
func (r *rewriter) once(text string) string {
	if r.written[text] {
		return ""
	}
	r.written[text] = true
	return text
}

// prepend leaves in first place a heading that a shift is going to make the title.
func (r *rewriter) prepend(doc *ast.Document, blocks []ast.Block) {
	at := 0
	if len(doc.Blocks) > 0 {
		if header, ok := doc.Blocks[0].(*ast.Header); ok && header.Level+r.opts.ShiftHeadings == 0 {
			at = 1
		}
	}
	doc.Blocks = slices.Insert(doc.Blocks, at, blocks...)
}

func (r *rewriter) number() {
	count := r.index.pages[r.page].start.clone()
	for _, it := range r.items {
		if it.numbered = count.next(it.entry); it.original != nil {
			it.numbered = it.original.numbered
		}
		it.isPlain = r.page == 0 && r.opts.NumberOffset == nil && count.top == 1 && !count.inAppendix && it.ownNumber == ""
		if it.id != "" {
			r.own[it.id] = &target{it.entry, it.numbered, r.page}
			if !it.counted {
				r.own[it.id].text = excerpt(it.text)
			}
		}
		if div, ok := it.node.(*ast.Div); ok && it.kind.form != statement {
			r.merged[partsOf(div).absorbed] = true
		}
	}
}

func (r *rewriter) chooseWords(meta ast.MetaMap, env filter.Env) {
	own, faults := readSettings(meta)
	chosen := own.or(r.index.settings)
	var known bool
	r.words, known = chosen.words()
	writesWords := slices.ContainsFunc(r.items, func(it *item) bool { return it.id != "" || it.kind.form != section })
	if !known && len(chosen.ownWords) == 0 && writesWords {
		faults = append(faults, diag.Diagnostic{Code: CodeSetting, Subject: "lang",
			Message: fmt.Sprintf("cross-references have no words for the language %q, and are in English", chosen.lang),
			Hint:    "give them in the metadata, as in crossref: {fig: [Figure, Figures]}"})
	}
	for _, fault := range faults {
		if len(env.InputFiles) == 1 {
			fault.File = env.InputFiles[0]
		}
		env.Report(fault)
	}
}

func (r *rewriter) blocks(list *[]ast.Block) { replaceIn(list, r.block) }

// block returns what takes the place of block, or nil if it stays.
func (r *rewriter) block(block ast.Block) []ast.Block {
	if r.err != nil {
		return nil
	}
	it, outer := r.byNode[block], r.surroundings
	r.enter(block, it)
	ast.VisitChildren(block, func(list *[]ast.Inline) {
		inLine := r.inLine
		r.inLine = inLine || textOf(block) == nil
		r.inlines(list)
		r.inLine = inLine
	}, r.blocks)
	switch r.surroundings = outer; {
	case r.err != nil:
		return nil
	case it == nil:
		return r.otherBlock(block)
	case it.kind.form == section:
		return r.heading(it)
	case it.kind.form == statement:
		return r.statement(it)
	}
	return r.captioned(it)
}

func (r *rewriter) enter(block ast.Block, it *item) {
	switch block := block.(type) {
	case *ast.Figure:
		r.inFigure = true
	case *ast.Table:
		r.inTable = true
	case *ast.Div:
		r.inLine = r.inLine || block.HasClass("title")
	case *ast.Header: // which is also a bookmark, a running head and a link in the contents
		r.inLink = r.inLink || r.native != nil
	}
	if it != nil {
		r.inFigure, r.inTable = r.inFigure || it.kind.form == figure, r.inTable || it.kind.form == table
	}
	r.bracesLinks = r.bracesLinks || r.mayBeLaTeX && hasShortForm(block, it)
}

func (r *rewriter) inlines(list *[]ast.Inline) {
	position := 0 // of the next node
	replaceIn(list, func(inline ast.Inline) []ast.Inline {
		if position++; r.err != nil {
			return nil
		}
		if meant := r.respelled[inline]; meant != nil {
			r.inlines(&meant)
			return meant
		}
		switch node := inline.(type) {
		case *ast.Str, *ast.Space, *ast.SoftBreak:
		case *ast.RawInline:
			return r.loneTeXReference(node)
		case *ast.Math:
			return r.math(node)
		case *ast.Cite:
			ast.VisitChildren(node, r.inlines, r.blocks)
			if text := r.references(node); text != nil {
				return append(text, r.beforeApostrophe((*list)[position:])...)
			}
		case *ast.Link, *ast.Note:
			outer := r.surroundings
			_, r.inLink = node.(*ast.Link)
			r.inNote = r.inNote || !r.inLink
			ast.VisitChildren(node, r.inlines, r.blocks)
			r.surroundings = outer
		case *ast.Span:
			_, _, wasWrapper := node.AsWrapper()
			if r.inlines(&node.Inlines); wasWrapper {
				return tidyWrapper(node)
			}
		default:
			ast.VisitChildren(node, r.inlines, r.blocks)
		}
		return nil
	})
}

// tidyWrapper removes a wrapper that has lost its only attribute, and makes a plain
// Span of one that now holds several nodes.
func tidyWrapper(span *ast.Span) []ast.Inline {
	if span.ID == "" && len(span.Classes) == 0 && len(span.KeyValues) == 1 {
		return span.Inlines
	}
	if len(span.Inlines) != 1 {
		span.Unset(wrapperKey)
	}
	return nil
}

// replaceIn puts what replace returns in the place of each node, unless that is nil.
func replaceIn[N ast.Node](list *[]N, replace func(N) []N) {
	var changed []N
	for i, node := range *list {
		switch nodes := replace(node); {
		case nodes != nil && changed == nil:
			changed = append(append([]N{}, (*list)[:i]...), nodes...)
		case nodes != nil:
			changed = append(changed, nodes...)
		case changed != nil:
			changed = append(changed, node)
		}
	}
	if changed != nil {
		*list = changed
	}
}

func (r *rewriter) otherBlock(block ast.Block) []ast.Block {
	switch node := block.(type) {
	case *ast.Para, *ast.Plain:
		if row := r.imageRow(block); row != nil && r.byNode[row[0]] != nil {
			return r.subfigures(row)
		}
	case *ast.Figure, *ast.Table:
		// Typst would list even a table with no caption.
		if !r.merged[block] && (len(partsOf(block).caption.Blocks) > 0 || r.native == typst{}) {
			return r.withoutOwnNumber(node)
		}
	case *ast.Div:
		if inner, rest, ok := node.AsWrapper(); ok && !rest.HasAttributes() {
			return []ast.Block{inner} // an equation has taken its identifier
		}
		for k, class := range listClasses {
			if node.HasClass(class) {
				node.Blocks = append(node.Blocks, r.list(form(k))...)
			}
		}
	}
	return nil
}
