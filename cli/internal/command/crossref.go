package command

import (
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// crossrefOptions tells --crossref of the other options that change the numbers of
// headings.
func (r *run) crossrefOptions() crossref.Options {
	isLastStop := r.To.Writer == format.HTML || r.To.Writer == format.Djot
	opts := crossref.Options{ShiftHeadings: r.ShiftHeadingLevelBy, PlainHeadings: isLastStop && !r.NumberSections, NoRaw: r.Safe}
	if r.To.Writer == format.Pandoc {
		opts.PandocFormat = r.To.Spec
	}
	for field := range strings.SplitSeq(r.NumberOffset, ",") {
		if n, err := strconv.Atoi(strings.TrimSpace(field)); err == nil { // or else pandoc refuses it
			opts.NumberOffset = append(opts.NumberOffset, n)
		}
	}
	if r.TopLevelDivision == "part" && pandoc.FormatForFilters(r.To.Name, r.PandocArgs) == "latex" {
		opts.ShiftHeadings-- // LaTeX counts parts apart, and the chapters through them
	}
	return opts
}
