package record

import (
	"cmp"
	"slices"
	"strings"
)

// Fix is a change to a file that mends what one warning is about.
type Fix struct {
	// Range is that of the warning.
	Range
	Title string
	// Edits are in order and do not overlap.
	Edits []Edit
}

// Edit replaces a range, which may be empty, with Text.
type Edit struct {
	Range
	Text string
}

// Apply returns a range of text with edits made. It sorts them, and passes over one that
// overlaps an earlier one.
func Apply(text string, at Range, edits []Edit) string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var out strings.Builder
	out.Grow(at.End - at.Start)
	for _, edit := range edits {
		if edit.Start >= at.Start && edit.End <= at.End {
			out.WriteString(text[at.Start:edit.Start])
			out.WriteString(edit.Text)
			at.Start = edit.End
		}
	}
	out.WriteString(at.Of(text))
	return out.String()
}
