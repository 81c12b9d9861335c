package ast

// Table is a table of len(ColSpecs) columns. If it has none, the writers infer
// them from the cells.
type Table struct {
	Attr
	Caption  Caption
	ColSpecs []ColSpec
	Head     TableHead
	Bodies   []TableBody
	Foot     TableFoot
}

// ColSpec describes a column.
type ColSpec struct {
	Align Alignment
	// Width is a fraction of the text width. Zero leaves it to the writer.
	Width float64
}

// TableHead holds the rows at the top of a table.
type TableHead struct {
	Attr
	Rows []Row
}

// TableBody is a group of rows, with header rows of its own in Head.
type TableBody struct {
	Attr
	// RowHeadColumns is how many leading columns hold row headers.
	RowHeadColumns int
	Head           []Row
	Rows           []Row
}

// TableFoot holds the rows at the bottom of a table.
type TableFoot struct {
	Attr
	Rows []Row
}

// Row is a table row. Places covered by a span from above have no cell in it.
type Row struct {
	Attr
	Cells []Cell
}

// Cell is a table cell.
type Cell struct {
	Attr
	// Align overrides the column's alignment unless it is AlignDefault.
	Align Alignment
	// RowSpan and ColSpan are 1 for an ordinary cell. Writers take 0 as 1.
	RowSpan int
	ColSpan int
	Blocks  []Block
}
