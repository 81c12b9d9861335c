package options

import (
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// Command describes a program to its users.
type Command struct {
	Name    string
	Summary string // one line, without a capital or a full stop
	// Synopsis is what follows the name in the usage line.
	Synopsis    string
	Description string
	Examples    []Example
	// RunsPrograms is set for the command that has filters and pandoc.
	RunsPrograms bool

	defaultFormat string
	serves        bool
}

// Example is a command line and what it is for.
type Example struct{ Purpose, Line string }

// Converter returns the command djot2pandoc.
func Converter() Command {
	return Command{
		Name:     "djot2pandoc",
		Summary:  "convert Djot or Markdown to Pandoc JSON, HTML or Djot",
		Synopsis: "[OPTION]... [FILE]...",
		Description: "Reads the files, or standard input, as one document and writes it as Pandoc JSON, HTML or Djot. " +
			"It never starts another program: for filters, and for formats such as docx, use filter-runner.",
		Examples: []Example{
			{"Make a Word document with pandoc", "djot2pandoc doc.dj | pandoc -f json -o doc.docx"},
			{"Make a web page with a table of contents", "djot2pandoc -s --toc doc.dj -o doc.html"},
			{"Make a page of each document in a folder", "djot2pandoc -s --output-dir public pages"},
			{"Render text from strangers", "djot2pandoc --safe -t html < comment.dj"},
			{"Move from Markdown to Djot", "djot2pandoc notes.md -o notes.dj"},
		},
		defaultFormat: "json",
	}
}

// FilterRunner returns the command filter-runner.
func FilterRunner() Command {
	return Command{
		Name:     "filter-runner",
		Summary:  "convert Djot, Markdown or Pandoc JSON, with pandoc filters in between",
		Synopsis: "[OPTION]... [FILE]...",
		Description: "Reads the files, or standard input, as one document, runs the filters in the order given, and writes " +
			"HTML, Pandoc JSON or Djot. Pandoc reads and writes any other format, and all that pandoc --help lists works here too. " +
			"JSON filters need no pandoc; Lua filters and --citeproc do.",
		Examples: []Example{
			{"Run a Python and a Lua filter, and make a web page", "filter-runner -F a.py -L b.lua -s doc.dj -o doc.html"},
			{"Resolve cross-references and citations for Word", "filter-runner -F pandoc-crossref --citeproc paper.dj -o paper.docx"},
			{"Use options of pandoc's", "filter-runner doc.dj -o doc.pdf --pdf-engine=xelatex -V papersize=a4"},
			{"Build a project from its defaults file", "filter-runner -d book.yaml"},
			{"Move from Word to Djot", "filter-runner paper.docx -o paper.dj --extract-media ."},
			{"Make a filter's changes in the source files", "filter-runner --in-place -L links.lua pages"},
			{"Filter within a pipe", "djot2pandoc doc.dj | filter-runner -F a.py -t json --target latex"},
		},
		RunsPrograms:  true,
		defaultFormat: "html",
	}
}

// Server returns the command djot-serve, which has the flags of filter-runner.
func Server() Command {
	c := FilterRunner()
	c.Name = "djot-serve"
	c.Summary = "preview Djot or Markdown in the browser as you write"
	c.Synopsis = "[OPTION]... FILE|FOLDER..."
	c.Description = "Converts as filter-runner does, serves the pages to this computer alone, and reloads the browser " +
		"whenever a file is saved. With -o and a format other than HTML, it rebuilds that file instead."
	c.Examples = []Example{
		{"Preview a document", "djot-serve --toc doc.dj"},
		{"Preview a folder of pages", "djot-serve pages"},
		{"Keep a PDF up to date", "djot-serve -d book.yaml -o book.pdf"},
	}
	c.serves = true
	return c
}

// has reports whether the command takes an option.
func (c Command) has(option *pandoc.Option) bool {
	switch option.Group {
	case pandoc.Preview:
		return c.serves
	case pandoc.Editing:
		return c.RunsPrograms && !c.serves
	case pandoc.Programs, "":
		return c.RunsPrograms
	}
	return true
}

// InputNames returns the formats that the command can read.
func (c Command) InputNames() []string {
	if c.RunsPrograms {
		return format.AllInputNames()
	}
	return format.InputNames()
}

// OutputNames returns the formats that the command can write.
func (c Command) OutputNames() []string {
	if c.RunsPrograms {
		return format.AllOutputNames()
	}
	return format.OutputNames()
}
