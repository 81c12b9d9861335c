package ast

// Block is a paragraph-level node.
type Block interface {
	Node
	block()
}

// Plain is text that is not a paragraph, as in a tight list or a table cell.
type Plain struct{ Inlines []Inline }

// Para is a paragraph.
type Para struct{ Inlines []Inline }

// LineBlock is a run of lines whose breaks matter, as in verse.
type LineBlock struct{ Lines [][]Inline }

// CodeBlock is literal text, without a final newline. See [CodeBlock.Language].
type CodeBlock struct {
	Attr
	Text string
}

// RawBlock is text that only writers of Format, such as "html", pass through.
type RawBlock struct {
	Format string
	Text   string
}

// BlockQuote is a quotation.
type BlockQuote struct{ Blocks []Block }

// OrderedList is a numbered list. With only its Items set, it counts from 1.
type OrderedList struct {
	// Start is the number of the first item. Zero means 1, unless the Style is
	// [Decimal] or StartsAtZero is set; [OrderedList.First] has the result.
	Start        int
	StartsAtZero bool
	Style        NumberStyle
	Delimiter    NumberDelimiter
	Items        [][]Block
}

// First returns the number of the first item.
func (l *OrderedList) First() int {
	if l.Start == 0 && l.Style != Decimal && !l.StartsAtZero {
		return 1
	}
	return l.Start
}

// BulletList is a list without numbers.
type BulletList struct{ Items [][]Block }

// DefinitionList is a list of terms and their definitions.
type DefinitionList struct{ Items []DefinitionItem }

// DefinitionItem is a term of a [DefinitionList] with its definitions.
type DefinitionItem struct {
	Term        []Inline
	Definitions [][]Block
}

// Header is a heading. Level 1 is the highest.
type Header struct {
	Level int
	Attr
	Inlines []Inline
}

// HorizontalRule is a thematic break.
type HorizontalRule struct{ _ distinct }

// Figure is content, usually an image, with a caption.
type Figure struct {
	Attr
	Caption Caption
	Blocks  []Block
}

// Caption belongs to a [Figure] or a [Table].
type Caption struct {
	// Short is for lists of figures. Nil means that there is none, which
	// Pandoc tells from an empty one.
	Short  []Inline
	Blocks []Block
}

// Div is a group of blocks with attributes.
type Div struct {
	Attr
	Blocks []Block
}

// distinct gives a node without fields a size, so that pointers to two such
// nodes never compare equal.
type distinct byte

func (*Plain) node()          {}
func (*Para) node()           {}
func (*LineBlock) node()      {}
func (*CodeBlock) node()      {}
func (*RawBlock) node()       {}
func (*BlockQuote) node()     {}
func (*OrderedList) node()    {}
func (*BulletList) node()     {}
func (*DefinitionList) node() {}
func (*Header) node()         {}
func (*HorizontalRule) node() {}
func (*Table) node()          {}
func (*Figure) node()         {}
func (*Div) node()            {}

func (*Plain) block()          {}
func (*Para) block()           {}
func (*LineBlock) block()      {}
func (*CodeBlock) block()      {}
func (*RawBlock) block()       {}
func (*BlockQuote) block()     {}
func (*OrderedList) block()    {}
func (*BulletList) block()     {}
func (*DefinitionList) block() {}
func (*Header) block()         {}
func (*HorizontalRule) block() {}
func (*Table) block()          {}
func (*Figure) block()         {}
func (*Div) block()            {}
