// Package expansion limits how much a document grows by copies of its own parts.
// Readers and built-in filters count in the same unit, a byte of ordinary text.
package expansion

import (
	"cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

const leastDefault = 10 << 20

// Limit returns stated if it is positive, and else the default for an input of
// size bytes under the size limit maxSize.
func Limit(stated, size, maxSize int64) int64 {
	limit := max(10*size, leastDefault)
	if maxSize < limit/8 {
		limit = max(8*maxSize, 64<<10)
	}
	return cmp.Or(max(stated, 0), limit)
}

// A Budget counts the copies that one filter makes.
type Budget struct{ spent, limit int64 }

// NewBudget returns a budget of limit bytes, or of 10 MiB if that is not positive.
func NewBudget(limit int64) *Budget { return &Budget{limit: cmp.Or(max(limit, 0), leastDefault)} }

// Charge returns an [Error] once the budget is spent.
func (b *Budget) Charge(bytes int, cause string) error {
	if b.spent += int64(bytes); b.spent > b.limit {
		return Error{cause, b.limit}
	}
	return nil
}

// Error says what passed the limit.
type Error struct {
	Cause string
	Max   int64
}

func (e Error) Error() string {
	return e.Cause + " would grow the document past the expansion limit of " + files.FormatSize(e.Max)
}
