// Package djotlsp is the command djot-lsp.
package djotlsp

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/formatflags"
	"github.com/djot2pandoc/djot2pandoc/editor/lsp"
	"github.com/djot2pandoc/djot2pandoc/internal/version"
)

const usage = `djot-lsp is a language server for Djot.

Usage:
  djot-lsp [OPTION]...

An editor starts it, and speaks the Language Server Protocol on its standard
input and output. In Neovim:

  vim.lsp.config.djot = { cmd = { 'djot-lsp' }, filetypes = { 'djot' } }
  vim.lsp.enable('djot')

--wrap and --columns are for formatting. A defaults file that lists a file
overrides --from for it.

The exit status is 0 after a shutdown request, 2 for a mistake in the options,
and otherwise 1.

Options:
`

// gcPercent lets a few readings pass between collections, as each keystroke makes
// the last tree garbage.
const gcPercent = 300

// Main runs the command, and does not return.
func Main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	var channel channel
	opts, answer, err := parseArguments(args, &channel)
	switch {
	case err != nil:
		fmt.Fprintf(stderr, "%s: %v\nTry '%[1]s --help'.\n", lsp.Name, err)
		return 2
	case answer != "":
		_, err = io.WriteString(stdout, answer)
	default:
		opts.Log = stderr
		err = channel.serve(stdin, stdout, opts)
	}
	if err != nil {
		fmt.Fprintf(stderr, "%s: %v\n", lsp.Name, err)
		return 1
	}
	return 0
}

// parseArguments gives an answer if the help or the version is all that is wanted.
func parseArguments(args []string, channel *channel) (opts lsp.Options, answer string, err error) {
	flags := pflag.NewFlagSet(lsp.Name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringSliceVar(&opts.NoWarn, "no-warn", nil, "leave out the warnings with this `CODE`")
	formatting := formatflags.Add(flags)
	channel.addFlags(flags)
	showVersion := flags.BoolP("version", "v", false, "print the version")
	help := flags.BoolP("help", "h", false, "print this help")
	if err := flags.Parse(args); err != nil {
		return opts, "", err
	}
	switch {
	case *help:
		return opts, usage + flags.FlagUsages(), nil
	case *showVersion:
		return opts, lsp.Name + " " + version.String() + "\n", nil
	}
	if err := channel.check(flags); err != nil {
		return opts, "", err
	}
	opts.Formatting, err = formatting()
	return opts, "", err
}
