// Package external runs pandoc's kinds of filter: JSON filter programs, which
// need no pandoc, and Lua filters and citeproc, which run in the user's. It
// also has pandoc read and write the formats that only it knows.
//
// A [Runner] makes each of them a [filter.Filter], and [Runner.Chain] joins
// them with Go filters, so that each unbroken row of Lua filters and citeproc is
// one run of pandoc. With [Runner.Run] that is the run which writes. A filter that fails returns an *[Error].
//
// Programs run in a process group of their own, so that all that they start can
// be stopped with them. Ctrl-C therefore does not reach them: cancel the
// context instead, as [os/signal.NotifyContext] does.
package external

import (
	"fmt"
	"io"
	"strconv"
	"sync"
	"time"

	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// Options configures a [Runner].
type Options struct {
	// Pandoc is the path or name of the pandoc to use, by default the one on
	// PATH. If it is set, JSON filters are told this pandoc's version and get
	// its API version.
	Pandoc string
	// APIVersion is the API version that JSON filters get and must answer in.
	// Nil means that of Pandoc if that is set, and otherwise 1.23.
	APIVersion *pandocjson.Version
	// DataDir replaces pandoc's user data directory, whose folder "filters" is
	// searched for filters.
	DataDir string
	// ResourcePath lists the folders in which pandoc seeks bibliographies,
	// styles and images. The default is the working directory.
	ResourcePath []string
	// PandocArgs are further arguments for pandoc. Only a run that writes gets
	// filters, defaults files and what changes the document after filters, such as
	// --extract-media.
	PandocArgs []string
	// Settings are more of those, as this module's commands have parsed them. Those that
	// set metadata go only to a pandoc that reads. Other programs leave them nil.
	Settings pandoc.Settings
	// MediaDir is the folder in which to save what Lua filters put in pandoc's
	// media bag. By default such images become data: URIs.
	MediaDir string

	// ReaderExtensions (pandoc's names) are reported to JSON filters in
	// PANDOC_READER_OPTIONS. Nil means pandoc's extensions for Djot.
	ReaderExtensions []string

	// Timeout limits each filter and each conversion. Zero means no limit.
	Timeout time.Duration
	// MaxOutput is the number of bytes past which a filter's output counts as
	// endless. Zero means 256 MiB plus four times the size of its input.
	MaxOutput int64
	// Stderr receives the programs' messages, but for pandoc's warnings, which go to the
	// filter.Env. If it is nil, the error of a program that fails has the last of them.
	Stderr io.Writer
	// Stdout receives what Lua filters print. Nil means Stderr.
	Stdout io.Writer
	// Observe, if set, is called after each filter that succeeds. An error from
	// it ends the chain.
	Observe func(Stage) error
}

// Runner makes filters that share options. It looks for no file and starts no
// program until one of them is applied. It and its filters may be used from
// many goroutines, if Stderr and Observe may.
type Runner struct {
	opts Options

	mutex   sync.Mutex
	answers map[string]string // to what pandoc has been asked
	// streams gives the text of each pipe that an option has named.
	streams map[string]func() (string, error)
}

// NewRunner returns a Runner with the given options.
func NewRunner(opts Options) *Runner { return &Runner{opts: opts} }

// Program returns the JSON filter that pandoc --filter would run for name: the
// path as given, a file in the data directory's "filters", or a program on PATH.
// A file that is not executable is run by the interpreter for its suffix.
func (r *Runner) Program(name string) filter.Filter {
	return r.chainOf(pandoc.JSONFilter, name)
}

// Lua returns the filter that pandoc --lua-filter would run for name: the path
// as given, or a file in the data directory's "filters". The script can also
// require the modules beside it.
func (r *Runner) Lua(name string) filter.Filter {
	return r.chainOf(pandoc.LuaFilter, name)
}

// Citeproc returns the filter that pandoc --citeproc is. The metadata names the
// bibliography and the style.
func (r *Runner) Citeproc() filter.Filter {
	return r.chainOf(pandoc.Citeproc, "citeproc")
}

// Chain returns a filter that applies filters of any kind in order. Unlike
// [filter.Chain], it gives Go filters the time limit, the observer and errors of
// type *[Error] (name them with [filter.Named]); it runs Lua filters and citeproc
// together, with one media bag; and it neither decodes nor encodes again what a
// program returns unchanged.
func (r *Runner) Chain(filters ...filter.Filter) filter.Filter {
	links := r.flatten(filters)
	for i, l := range links {
		if named, ok := l.inGo.(fmt.Stringer); ok {
			links[i].Name = fmt.Sprint(named)
		} else if l.Kind == pandoc.GoFilter {
			links[i].Name = "#" + strconv.Itoa(i+1)
		}
	}
	return &chain{r, links}
}

func (r *Runner) maxOutput(input []byte) int64 {
	if r.opts.MaxOutput > 0 {
		return r.opts.MaxOutput
	}
	return 256<<20 + 4*int64(len(input))
}
