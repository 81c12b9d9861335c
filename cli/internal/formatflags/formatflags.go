// Package formatflags has the flags that djot-format and djot-lsp share.
package formatflags

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/formatter"
)

// Add defines --wrap, --columns and --from. The result gives what they say,
// once flags is parsed.
func Add(flags *pflag.FlagSet) func() (formatter.Options, error) {
	wrap := flags.String("wrap", "preserve", "break lines by `MODE`: preserve, auto, none or sentence")
	columns := flags.Int("columns", formatter.DefaultColumns, "make lines at most `N` columns wide with --wrap auto")
	from := flags.StringP("from", "f", "djot", "read `FORMAT`: djot or djot_strict, with any +extension or -extension")
	return func() (formatter.Options, error) {
		input, err := format.ParseInput(*from)
		mode := slices.Index([]string{
			formatter.WrapPreserve: "preserve", formatter.WrapAuto: "auto", formatter.WrapNone: "none", formatter.WrapSentence: "sentence",
		}, *wrap)
		switch {
		case !strings.HasPrefix(*from, "djot"):
			err = fmt.Errorf("--from wants djot or djot_strict, not %q", *from)
		case mode < 0:
			err = fmt.Errorf("--wrap wants preserve, auto, none or sentence, not %q", *wrap)
		case *columns < 1:
			err = fmt.Errorf("--columns wants a positive number, not %d", *columns)
		case flags.Changed("columns") && !flags.Changed("wrap"):
			err = errors.New("--columns has no effect without --wrap auto")
		}
		return formatter.Options{Format: input.Markup, Wrap: formatter.Wrap(mode), Columns: *columns}, err
	}
}
