// Package djotformat is the command djot-format.
package djotformat

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/rewrite"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/formatter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

const standardInput = "-"

// Main runs the command, and does not return.
func Main() { os.Exit(int(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))) }

type command struct {
	settings
	stdin  io.Reader
	stdout io.Writer
	report *report.Report
	// cannotPrint ends the run.
	cannotPrint bool
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) report.Status {
	c := &command{stdin: stdin, stdout: stdout, report: report.New(stderr, report.Options{Program: program})}
	defer c.report.Flush()
	var err error
	switch c.settings, err = parseArguments(args); {
	case err != nil:
		c.report.Fail(report.Usagef("%v", err).WithHint("Try '%s --help'.", program))
	case c.answer != "":
		c.print(c.answer)
	default:
		finder := rewrite.Finder{Writes: c.write, AnySuffix: c.isDjot, File: c.file, Fail: c.report.Fail}
		for _, path := range c.paths {
			if path == standardInput {
				c.file(path)
			} else {
				finder.Visit(path)
			}
		}
	}
	return c.report.Status()
}

func (c *command) print(text string) {
	if _, err := io.WriteString(c.stdout, text); err != nil && !c.cannotPrint {
		c.cannotPrint = true
		c.report.Fail(report.Cannot("write", "<stdout>", err))
	}
}

// file formats one file, or standard input. A failure does not stop the others.
func (c *command) file(path string) {
	if c.cannotPrint {
		return
	}
	if err := c.format(path); err != nil {
		c.report.Fail(err)
	}
}

func (c *command) format(path string) error {
	name := path
	if path == standardInput {
		name = "<stdin>"
	}
	text, err := c.read(path)
	if errors.Is(err, files.ErrTooLarge) {
		return report.Filef(name, "the file is larger than %s", files.FormatSize(reader.DefaultMaxSize))
	} else if err != nil {
		return report.Cannot("read", name, err)
	}
	result, err := formatter.Source(context.Background(), name, text, c.options)
	if failure, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return &report.Error{Diagnostic: *failure, Status: report.Failed}
	} else if err != nil {
		return err
	}
	switch {
	case !c.write && !c.list && !c.diff && !c.check:
		c.print(result)
	case result != text:
		return c.changed(name, text, result)
	}
	return nil
}

func (c *command) read(path string) (string, error) {
	open := files.Open
	if path == standardInput {
		open = func(string) (*files.Input, error) { return files.NewInput(c.stdin) }
	}
	input, err := open(path)
	if err != nil {
		return "", err
	}
	defer input.Close()
	return input.Text(reader.DefaultMaxSize)
}

func (c *command) changed(path, text, result string) error {
	if c.check {
		c.report.FailSilently()
	}
	if c.list || c.check && !c.diff {
		c.print(path + "\n")
	}
	if c.diff {
		c.print(rewrite.Diff(path, text, result))
	}
	if !c.write {
		return nil
	}
	if err := files.Replace(path, text, result); err != nil {
		return report.Cannot("write", path, err)
	}
	return nil
}
