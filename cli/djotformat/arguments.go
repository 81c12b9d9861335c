package djotformat

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/formatflags"
	"github.com/djot2pandoc/djot2pandoc/formatter"
	"github.com/djot2pandoc/djot2pandoc/internal/version"
)

const program = "djot-format"

const usage = `djot-format is a formatter that tidies Djot without changing the document.

Usage:
  djot-format [OPTION]... [FILE or FOLDER]...

It prints the formatted text of each file, or of standard input. A folder stands
for the .dj and .djot files under it.

  djot-format -w chapters           tidy the files in place
  djot-format --check .             in CI: fail if any is not tidy
  djot-format --wrap sentence a.dj  print it with a sentence to a line

The exit status is 1 if a file could not be formatted or --check found one that
is not tidy, and 2 for a mistake in the options.

Options:
`

// settings is what the command line asks for.
type settings struct {
	// answer, if there is one, is all that is wanted: the help or the version.
	answer string

	paths                    []string
	write, list, diff, check bool
	options                  formatter.Options
	// isDjot says that the files named are Djot, whatever their suffix.
	isDjot bool
}

func parseArguments(args []string) (s settings, err error) {
	flags := pflag.NewFlagSet(program, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.BoolVarP(&s.write, "write", "w", false, "rewrite the files that are not tidy")
	flags.BoolVarP(&s.list, "list", "l", false, "print the names of the files that are not tidy")
	flags.BoolVarP(&s.diff, "diff", "d", false, "print the changes as a unified diff")
	flags.BoolVar(&s.check, "check", false, "list the files that are not tidy, and fail if there are any")
	options := formatflags.Add(flags)
	showVersion := flags.BoolP("version", "v", false, "print the version")
	help := flags.BoolP("help", "h", false, "print this help")
	switch err := flags.Parse(args); {
	case err != nil:
		return s, err
	case *help:
		return settings{answer: usage + flags.FlagUsages()}, nil
	case *showVersion:
		return settings{answer: program + " " + version.String() + "\n"}, nil
	}

	if s.paths = flags.Args(); len(s.paths) == 0 {
		s.paths = []string{standardInput}
	}
	switch s.options, err = options(); {
	case err != nil:
		return s, err
	case s.write && s.check:
		return s, errors.New("--check changes no file, so it does not go with --write")
	case s.write && slices.Contains(s.paths, standardInput):
		return s, errors.New("--write needs files or folders, not standard input")
	}
	s.isDjot = flags.Changed("from")
	return s, nil
}
