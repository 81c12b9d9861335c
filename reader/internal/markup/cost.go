package markup

// CellCost is the expansion charged for an empty cell that is added to a table.
const CellCost = 32

// A heading has an identifier, and may get a number and an entry in a table of
// contents. That is charged only where headings stand closer than in any book.
const (
	headingCost        = 50
	alwaysFreeHeadings = 10_000
	bytesPerHeading    = 64
)

// CountHeading accounts for a heading.
func (j *Job) CountHeading(at Place) {
	if j.headings++; j.whole == nil && j.headings > j.freeHeadings() {
		j.Expand(at, headingCost, "so many headings")
	}
}

func (j *Job) freeHeadings() int64 { return alwaysFreeHeadings + j.size/bytesPerHeading }
