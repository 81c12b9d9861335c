package command

import (
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
)

// crossrefOptions tells --crossref of the other options that change the numbers of
// headings.
func (r *run) crossrefOptions() crossref.Options {
	isLastStop := r.To.Writer == format.HTML || r.To.Writer == format.Djot
	opts := crossref.Options{ShiftHeadings: r.ShiftHeadingLevelBy, PlainHeadings: isLastStop && !r.NumberSections, NoRaw: r.Safe}
	opts.IfReferenced, opts.PandocReads = r.AutoCrossref, r.InputFormat().ByPandoc
	opts.NumberCitedHeadings = r.To.Writer == format.HTML && r.Standalone && !r.Settings.Given("number-sections")
	if r.To.Writer == format.Pandoc {
		opts.PandocFormat = r.To.Spec
	}
	for _, field := range r.Settings.Last("number-offset").Values {
		if n, err := strconv.Atoi(strings.TrimSpace(field)); err == nil { // or else pandoc refuses it
			opts.NumberOffset = append(opts.NumberOffset, n)
		}
	}
	if r.Settings.Text("top-level-division") == "part" && r.PandocOutput().Writer() == "latex" {
		opts.ShiftHeadings-- // LaTeX counts parts apart, and the chapters through them
	}
	return opts
}
