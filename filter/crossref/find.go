package crossref

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// deepestLevel is the last level that transform.NumberSections numbers.
const deepestLevel = 32

// entry is what counting needs to know of a numbered thing.
type entry struct {
	kind *kind
	id   string // "" if nothing can refer to it
	// anchor is the first identifier of a formula that has several.
	anchor string
	// isAlias is set for a further label of the equation before.
	isAlias bool
	// counted is false for an unnumbered heading or statement, and for a copy of
	// something in a footnote that is used twice.
	counted bool
	// level is that of a heading, and 1 for a subfigure.
	level          int
	startsAppendix bool
	ownNumber      string // a heading's number attribute, or an equation's \tag
	// text is a caption for a list, or an unnumbered heading for references.
	text []ast.Inline
}

// item is an entry in the document at hand.
type item struct {
	entry
	node ast.Node
	// labelled has the identifier: it is the node, or something around or in it.
	labelled *ast.Attr
	// original is the item that this one is a copy of.
	original *item
	inNote   bool
	isAside  bool // a heading in a quote, a list or the like, which starts no section

	numbered
	// isPlain is set for a heading whose number comes of counting from 1 at each level.
	isPlain bool
}

// use is a citation with a key that has a prefix.
type use struct {
	cite *ast.Cite
	// nodes is the citation and its nearest ancestors, innermost first.
	nodes []ast.Node
}

// finder reads a document without changing it.
type finder struct {
	opts   Options
	kinds  kinds
	items  []*item
	byNode map[ast.Node]*item
	byID   map[string]*item
	uses   []use
	// texLabels holds the arguments of \ref and \eqref.
	texLabels []string
	// unfit holds the identifiers with a prefix on what cannot be numbered.
	unfit map[string]bool
	// labels has the attributes with the identifier of a formula.
	labels   map[*ast.Math]*ast.Attr
	formulas map[*ast.Math]*formula
	// respelled has what takes the place of text that was meant as markup.
	respelled map[ast.Inline][]ast.Inline
	// changes tells the top-level blocks that rewriting cannot skip. Containers, even
	// without a number, may need a list or to be kept from a typesetter's count.
	changes    []bool
	containers int

	hasSharedNode     bool // something with a number is in the tree twice
	mayHaveOtherKinds bool // with more kinds, something else might be found

	path      []ast.Node
	inMeta    bool
	inSection bool // only Divs lie around the current node
	notes     int
	figures   int // numbered ones around the current node
	// absorbed is the figure or table that an enclosing Div stands for.
	absorbed ast.Block
}

func find(doc *ast.Document, opts Options, kinds kinds) *finder {
	f := &finder{opts: opts, kinds: kinds, byNode: map[ast.Node]*item{}, byID: map[string]*item{}, unfit: map[string]bool{},
		labels: map[*ast.Math]*ast.Attr{}, formulas: map[*ast.Math]*formula{}, respelled: map[ast.Inline][]ast.Inline{}}
	count := func() int { return len(f.items) + len(f.uses) + len(f.texLabels) + len(f.formulas) + f.containers }
	f.inMeta = true
	f.children(doc.Meta)
	f.inMeta, f.inSection = false, true
	f.changes = make([]bool, len(doc.Blocks))
	for i, block := range doc.Blocks {
		before := count()
		f.block(block)
		f.changes[i] = count() > before
	}
	return f
}

func (f *finder) children(node ast.Node) { ast.VisitChildren(node, f.inlines, f.blocks) }

func (f *finder) blocks(list *[]ast.Block) {
	for _, block := range *list {
		f.block(block)
	}
}

func (f *finder) block(block ast.Block) {
	inSection, figures := f.inSection, f.figures
	if !f.inMeta {
		f.findBlock(block)
	}
	switch block.(type) {
	case *ast.Div, *ast.Figure, *ast.Table:
		f.containers++
	}
	_, isDiv := block.(*ast.Div)
	f.inSection = inSection && isDiv
	f.descend(block)
	f.inSection, f.figures = inSection, figures
}

func (f *finder) inlines(list *[]ast.Inline) {
	for i, inline := range *list {
		switch node := inline.(type) {
		case *ast.Space, *ast.SoftBreak:
			continue
		case *ast.Str, *ast.RawInline:
			f.findRespelled(inline)
			f.findTeXReferences(inline)
			continue
		case *ast.Math:
			f.findTeXReferences(inline)
			if node.Type == ast.DisplayMath && !f.inMeta {
				if f.labels[node] == nil {
					f.findTrailingLabel(node, (*list)[i+1:])
				}
				f.findFormula(node)
			}
		case *ast.Cite:
			if slices.ContainsFunc(node.Citations, func(c ast.Citation) bool { return prefixOf(c.ID) != "" }) {
				nodes := append(slices.Clone(f.path[max(len(f.path)-nearestAncestors, 0):]), node)
				slices.Reverse(nodes)
				f.uses = append(f.uses, use{node, nodes})
			}
		case *ast.Note:
			f.notes++
			f.descend(node)
			f.notes--
			continue
		case ast.Attributed:
			if !f.inMeta && f.respelled[inline] == nil {
				f.findEquation(node)
			}
		}
		f.descend(inline)
	}
}

// nearestAncestors is how many are enough to find the line of a citation.
const nearestAncestors = 8

// kindOf returns the kind that an identifier's prefix names, or nil.
func (f *finder) kindOf(id string) *kind {
	k := f.kinds.of(id)
	f.mayHaveOtherKinds = f.mayHaveOtherKinds || k == nil && prefixOf(id) != ""
	return k
}

func (f *finder) descend(node ast.Node) {
	f.path = append(f.path, node)
	f.children(node)
	f.path = f.path[:len(f.path)-1]
}

func (f *finder) findBlock(block ast.Block) {
	if header, ok := block.(*ast.Header); ok {
		f.findHeading(header)
		return
	}
	if div, ok := block.(*ast.Div); ok {
		if k, numbered := f.kinds.ofStatement(div); k != nil {
			f.mayHaveOtherKinds = f.mayHaveOtherKinds || len(div.Classes) > 1 || len(div.Classes) == 1 && div.Classes[0] != k.class
			f.add(div, &div.Attr, entry{kind: k, counted: numbered})
			return
		}
	}
	subfigure := entry{kind: f.kinds.byKey["fig"], counted: true, level: 1}
	if f.figures > 0 {
		for _, image := range f.imageRow(block) {
			f.add(image, &image.Attr, subfigure)
		}
	}
	attr := labelOf(block)
	if attr == nil || block == f.absorbed {
		return
	}
	k := f.kindOf(attr.ID)
	inner, isFigure := block.(*ast.Figure)
	switch {
	case f.figures > 0 && (f.kinds.labels(attr.ID, figure) || k == nil && isFigure && len(inner.Caption.Blocks) > 0):
		f.add(block, attr, subfigure)
		f.absorbed = partsOf(block).absorbed
	case k != nil && (k.form <= table || k.form == listing):
		parts := partsOf(block)
		f.absorbed = parts.absorbed
		f.add(block, attr, entry{kind: k, counted: true, text: parts.shortCaption()})
		if k.form == figure {
			f.figures++
		}
	default:
		if node, ok := block.(ast.Attributed); ok {
			f.findEquation(node)
		}
	}
}

// findHeading also takes the identifier of a Div that the heading starts, which is
// where pandoc's own Djot reader puts it.
func (f *finder) findHeading(header *ast.Header) {
	attr := &header.Attr
	if len(f.path) > 0 && header.ID == "" {
		if div, ok := f.path[len(f.path)-1].(*ast.Div); ok && div.Blocks[0] == header && f.byNode[div] == nil {
			attr = &div.Attr
		}
	}
	level := header.Level + f.opts.ShiftHeadings
	e := entry{kind: f.kinds.byKey["sec"], level: level, ownNumber: header.Get("number")}
	if f.kinds.labels(attr.ID, section) {
		e.kind = f.kinds.of(attr.ID)
	}
	e.counted = f.inSection && level >= 1 && level <= deepestLevel && !header.HasClass("unnumbered")
	e.startsAppendix = f.inSection && (header.HasClass("appendix") || attr.HasClass("appendix"))
	if !e.counted {
		e.text = header.Inlines
	}
	f.add(header, attr, e).isAside = !f.inSection
}

func (f *finder) add(node ast.Node, labelled *ast.Attr, e entry) *item {
	it := &item{entry: e, node: node, labelled: labelled, inNote: f.notes > 0}
	id, k := labelled.ID, f.kindOf(labelled.ID)
	switch first := f.byID[id]; {
	case id == "" || k == nil && e.kind.form != equation:
	case k != nil && (e.kind == proof || k.form != e.kind.form):
		f.unfit[id] = true
	case first == nil:
		f.byID[id], it.id = it, id
	case first.inNote && it.inNote:
		it.original, it.counted = first, false
	}
	if f.items = append(f.items, it); e.kind.form != equation {
		f.hasSharedNode, f.byNode[node] = f.hasSharedNode || f.byNode[node] != nil, it
	}
	return it
}
