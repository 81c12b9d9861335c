// Package cli makes a filter-runner of your own, with your Go filters compiled in.
package cli

import (
	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/programs"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// Main is the command filter-runner, with all of its flags, and does not return.
// The filters run before those of the command line, in this process and on the
// tree itself. In a site they run for many pages at once, so they must keep no
// state outside a call of Apply.
//
// Standard output carries the document, so with filters [os.Stdout] is standard
// error, and a stray fmt.Println does no harm.
func Main(filters ...filter.Filter) {
	command.Command{Command: options.FilterRunner(), Filters: filters, Programs: programs.Programs{}, Highlighter: programs.Highlighters()}.Main()
}

// AfterCiteproc returns a filter for [Main] that applies filters last: after those of the
// command line, cross-references and citeproc, whether or not any of these runs.
func AfterCiteproc(filters ...filter.Filter) filter.Filter { return command.Last{Chain: filters} }
