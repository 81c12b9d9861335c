package ast

// Inline is a node within a line of text.
type Inline interface {
	Node
	inline()
}

// Str is a word.
type Str struct{ Text string }

// Space is the gap between two words.
type Space struct{ _ distinct }

// SoftBreak is a line ending in the source, which reads as a space.
type SoftBreak struct{ _ distinct }

// LineBreak is a forced line ending.
type LineBreak struct{ _ distinct }

// Emph is emphasized text.
type Emph struct{ Inlines []Inline }

// Underline is underlined text.
type Underline struct{ Inlines []Inline }

// Strong is strongly emphasized text.
type Strong struct{ Inlines []Inline }

// Strikeout is struck-out text.
type Strikeout struct{ Inlines []Inline }

// Superscript is raised text.
type Superscript struct{ Inlines []Inline }

// Subscript is lowered text.
type Subscript struct{ Inlines []Inline }

// SmallCaps is text in small capitals.
type SmallCaps struct{ Inlines []Inline }

// Quoted is text in quotation marks, which the writer supplies.
type Quoted struct {
	Type    QuoteType
	Inlines []Inline
}

// Cite is a group of citations. Inlines is what a reader sees until a citation
// processor replaces it.
type Cite struct {
	Citations []Citation
	Inlines   []Inline
}

// Citation refers to one work in a bibliography.
type Citation struct {
	ID     string
	Prefix []Inline
	Suffix []Inline
	Mode   CitationMode
	// NoteNum is the number of the footnote that the citation is in, or that
	// it would become in a note style.
	NoteNum int
	Hash    int
}

// Code is literal text.
type Code struct {
	Attr
	Text string
}

// Math is a formula in TeX.
type Math struct {
	Type MathType
	Text string
}

// RawInline is text that only writers of Format, such as "html", pass through.
type RawInline struct {
	Format string
	Text   string
}

// Link is a hyperlink.
type Link struct {
	Attr
	Inlines []Inline
	Target
}

// Image is a picture. Inlines is its alternative text.
type Image struct {
	Attr
	Inlines []Inline
	Target
}

// Target is what a [Link] or an [Image] points to.
type Target struct {
	URL   string
	Title string
}

// Note is a footnote, at the place where it is referred to.
type Note struct{ Blocks []Block }

// Span is a group of inlines with attributes.
type Span struct {
	Attr
	Inlines []Inline
}

func (*Str) node()         {}
func (*Emph) node()        {}
func (*Underline) node()   {}
func (*Strong) node()      {}
func (*Strikeout) node()   {}
func (*Superscript) node() {}
func (*Subscript) node()   {}
func (*SmallCaps) node()   {}
func (*Quoted) node()      {}
func (*Cite) node()        {}
func (*Code) node()        {}
func (*Space) node()       {}
func (*SoftBreak) node()   {}
func (*LineBreak) node()   {}
func (*Math) node()        {}
func (*RawInline) node()   {}
func (*Link) node()        {}
func (*Image) node()       {}
func (*Note) node()        {}
func (*Span) node()        {}

func (*Str) inline()         {}
func (*Emph) inline()        {}
func (*Underline) inline()   {}
func (*Strong) inline()      {}
func (*Strikeout) inline()   {}
func (*Superscript) inline() {}
func (*Subscript) inline()   {}
func (*SmallCaps) inline()   {}
func (*Quoted) inline()      {}
func (*Cite) inline()        {}
func (*Code) inline()        {}
func (*Space) inline()       {}
func (*SoftBreak) inline()   {}
func (*LineBreak) inline()   {}
func (*Math) inline()        {}
func (*RawInline) inline()   {}
func (*Link) inline()        {}
func (*Image) inline()       {}
func (*Note) inline()        {}
func (*Span) inline()        {}
