package mathml

import "cmp"

// A class is what TeX takes an atom for, which decides the space around it.
type class uint8

const (
	ordinary class = iota
	operator       // ∑, sin
	binary         // +
	relation       // =
	opening
	closing
	punctuation
	inner // …
	glue  // explicit space, which the spacing of its neighbours ignores
)

// limits says where the scripts of an operator go.
type limits uint8

const (
	besideAlways limits = iota
	stackedInDisplay
	stackedAlways
)

// A style is one of TeX's sizes of mathematics.
type style uint8

const (
	inheritedStyle style = iota
	displayStyle
	textStyle
	scriptStyle
	scriptScriptStyle
)

// A look is what switches such as \color do to the rest of their group.
type look struct {
	color, size string
	style       style
}

// surround gives atoms what l has and their own looks lack. A nil l has nothing.
func (l *look) surround(atoms []*node) {
	if l == nil {
		return
	}
	var own *look
	merged := l
	for _, n := range atoms {
		if n.look != own {
			if own, merged = n.look, l; own != nil {
				merged = &look{cmp.Or(own.color, l.color), cmp.Or(own.size, l.size), cmp.Or(own.style, l.style)}
			}
		}
		n.look = merged
	}
}

// scriptsTag stands for msub, munderover and the like, between which the style
// decides. The children are the base, the subscript and the superscript, and
// one of the last two may be nil.
const scriptsTag = "scripts"

// A node is a MathML element, and an atom of its row.
type node struct {
	tag      string
	attrs    string // as markup, each after a space; never text from the formula
	text     string
	children []*node
	table    *table // of an mtable
	look     *look

	class  class
	limits limits
	height uint8 // see [node.levels]
	// isFunction marks a name such as sin, which is applied to what follows.
	isFunction bool
	// isSpaceLike is MathML's word for spaces, text and groups of only those.
	isSpaceLike bool
	// isSplice marks an mrow whose children are atoms of the row around it.
	isSplice bool
	// isFenced marks an mrow whose delimiters grow with it.
	isFenced bool

	// For an mo: the class by which browsers space it, and the space that it should
	// have, in eighteenths of an em. Browsers' own is right only between two atoms.
	natural        class
	lspace, rspace uint8
	isInfix        bool
	// spaceBefore is the gap that no operator could take.
	spaceBefore uint8
}

func (n *node) isEmpty() bool { return n.tag == "mrow" && len(n.children) == 0 }

// tall is the number of levels from which delimiters must grow.
const tall = 2

// levels returns 0 for a line of letters, 1 if it has scripts or accents, and else tall.
func (n *node) levels() uint8 {
	if n.table != nil || n.natural == operator || n.look != nil && n.look.size != "" {
		return tall
	}
	return n.height
}

// core returns the mo of an embellished operator such as ∑ with limits, or nil.
func (n *node) core() *node {
	for n.tag == scriptsTag || n.tag == "mover" || n.tag == "munder" {
		n = n.children[0]
	}
	if n.tag != "mo" {
		return nil
	}
	return n
}

func (n *node) as(c class) *node {
	n.class = c
	return n
}

func (n *node) with(attrs string) *node {
	n.attrs += attrs
	return n
}

func (p *parser) newNode(n node) *node {
	if len(p.nodes) == cap(p.nodes) {
		p.nodes = make([]node, 0, 128)
	}
	p.nodes = append(p.nodes, n)
	return &p.nodes[len(p.nodes)-1]
}

func (p *parser) leaf(tag, text string) *node {
	return p.newNode(node{tag: tag, text: text, isSpaceLike: tag == "mtext"})
}

func (p *parser) mo(text string, c class) *node {
	return p.newNode(node{tag: "mo", text: text, class: c, natural: c})
}

func (p *parser) element(tag string, children ...*node) *node {
	n := p.newNode(node{tag: tag, children: children})
	n.isSpaceLike = tag == "mrow" || tag == "mpadded" || tag == "mphantom"
	for _, child := range children {
		if child != nil {
			n.isSpaceLike, n.height = n.isSpaceLike && child.isSpaceLike, max(n.height, child.levels())
		}
	}
	switch {
	case tag == "mover" && children[1].tag == "mo", tag == scriptsTag && children[0].limits == besideAlways:
		n.height = min(n.height+1, tall)
	case tag != "mrow":
		n.height = tall
	}
	return n
}

func (p *parser) mrow(children ...*node) *node { return p.element("mrow", children...) }

// one returns atoms as one node. A single atom keeps its class.
func (p *parser) one(atoms []*node) *node {
	if len(atoms) == 1 && atoms[0].look == nil && atoms[0].class != glue {
		return atoms[0]
	}
	return p.mrow(atoms...)
}

// enclose makes n an atom of class c, as braces make it an ordinary one.
func enclose(n *node, c class) *node {
	n.class, n.limits, n.isFunction, n.isSplice = c, besideAlways, false, false
	return n
}
