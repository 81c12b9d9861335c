package ast

// Node is a *[Document], a [Block], an [Inline] or a [MetaValue].
type Node interface{ node() }

// Document is a whole document.
type Document struct {
	Meta   MetaMap
	Blocks []Block
}

func (*Document) node() {}
