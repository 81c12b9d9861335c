// Package options reads the command line. Its table of flags is also the source
// of --help, the man pages and the shell completions.
package options

import (
	"slices"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// Stream is the name of standard input among the inputs, and of standard output
// as the output or the log.
const Stream = "-"

// Options is a command line that makes sense. Most fields are named as their
// flags are.
type Options struct {
	// Query is set if the command is to print something and convert nothing.
	Query Query

	// Inputs and Output are never empty, but may be Stream.
	Inputs    []string
	Output    string
	OutputDir string
	From      *format.Input // nil leaves it to the inputs
	To        format.Output
	PandocAPI *pandocjson.Version // nil leaves it to the inputs
	MaxSize   int64               // 0 is the format's default

	// Metadata holds -M, --bibliography and --csl.
	Metadata      ast.MetaMap
	MetadataFiles []string

	ShiftHeadingLevelBy int
	NumberSections      bool
	TOC                 bool
	TOCDepth            int
	IDPrefix            string
	Safe                bool

	Standalone bool
	Template   string
	CSS        []string
	Math       writer.HTMLMath
	MathURL    string

	Wrap    writer.Wrap
	Columns int

	Quiet          bool
	Verbose        bool
	FailIfWarnings bool
	Log            string

	Filters      []Filter
	Target       string
	DataDir      string
	ResourcePath []string
	Pandoc       string
	PandocArgs   []string // those after "--"
	Timeout      time.Duration
	DumpDir      string
	ExtractMedia string
}

// Query is something to print.
type Query uint8

// The queries.
const (
	NoQuery Query = iota
	Help
	Version
	InputFormats
	OutputFormats
	Extensions // of Options.From
	DefaultTemplate
)

// Filter is one stage between reading and writing.
type Filter struct {
	Kind FilterKind
	Name string
}

// FilterKind says how a [Filter] is run.
type FilterKind uint8

// The kinds of filter.
const (
	Program FilterKind = iota
	Lua
	Citeproc
)

// RunsPrograms reports whether the conversion starts other programs.
func (o *Options) RunsPrograms() bool { return len(o.Filters) > 0 || o.To.Writer == format.Pandoc }

// SupportFiles returns what may name a file that is read besides the documents.
func (o *Options) SupportFiles() []string {
	paths := slices.Concat(o.MetadataFiles, o.CSS, o.Metadata.Strings("bibliography"), o.Metadata.Strings("csl"))
	for _, filter := range o.Filters {
		paths = append(paths, filter.Name)
	}
	for _, arg := range o.PandocArgs { // such as --reference-doc=style.docx
		paths = append(paths, arg[strings.IndexByte(arg, '=')+1:])
	}
	return slices.DeleteFunc(append(paths, o.Template), func(path string) bool { return path == "" || path == Stream })
}

// UnusedPageFlag returns a flag for HTML pages that was given for JSON or Djot,
// or "".
func (o *Options) UnusedPageFlag() string {
	switch {
	case o.To.Writer == format.HTML || o.To.Writer == format.Pandoc:
	case o.Template != "":
		return "--template"
	case len(o.CSS) > 0:
		return "--css"
	case o.Math == writer.MathJax:
		return "--mathjax"
	case o.Math == writer.KaTeX:
		return "--katex"
	}
	return ""
}

// UnusedPandocArg returns the first argument after "--" that no pandoc will see,
// or "". Lua filters and citeproc take the flags that say where files are.
func (o *Options) UnusedPandocArg() string {
	if o.To.Writer == format.Pandoc {
		return ""
	}
	var used []string
	for _, filter := range o.Filters {
		if filter.Kind != Program {
			used = append(used, "--resource-path", "--data-dir")
		}
		if filter.Kind == Citeproc {
			used = append(used, "--bibliography", "--csl", "--citation-abbreviations", "--metadata", "-M", "--metadata-file")
		}
	}
	for i, arg := range o.PandocArgs {
		if (i == 0 || strings.HasPrefix(arg, "-")) && !slices.Contains(used, flagOf(arg)) {
			return arg
		}
	}
	return ""
}
