// Package options turns a command line and its defaults files into the values that a
// command acts on. The flags themselves are the table [pandoc.Options].
package options

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// Stream is the name of standard input among the inputs, and of standard output
// as the output or the log.
const Stream = "-"

// NoHighlighting is the style that leaves code plain.
const NoHighlighting = "none"

// Options is a command line that makes sense. Most fields are named as their
// flags are.
type Options struct {
	// Settings are all the flags and keys, in order. The other fields come from them.
	Settings pandoc.Settings

	// Query is set if the command is to print something and convert nothing.
	Query     Query
	QueryArgs []string // of a PandocQuery

	// Inputs and Output are never empty, but may be Stream.
	Inputs       []string
	Output       string
	CopyAssets   bool
	OutputDir    string
	From         *format.Input // as given; see StatedInput
	To           format.Output
	PandocAPI    *pandocjson.Version // nil leaves it to the inputs
	MaxSize      int64               // 0 is the format's default
	MaxExpansion int64               // likewise

	// Metadata holds -M, --bibliography and their like.
	Metadata      ast.MetaMap
	MetadataFiles []MetadataFile

	// AutoCrossref and AutoCiteproc say that the output is a page in "html" with no template of
	// pandoc's, and that the flag was neither given nor declined. Each then runs if the
	// document needs it.
	AutoCrossref, AutoCiteproc bool

	Crossref            bool
	ShiftHeadingLevelBy int
	NumberSections      bool
	TOC                 bool
	TOCDepth            int
	IDPrefix            string
	Safe                bool

	Standalone  bool
	FrontMatter bool
	Template    string
	CSS         []string
	Math        writer.HTMLMath
	MathURL     string
	// These are the files of -H, -B and -A.
	HeaderIncludes, IncludeBefore, IncludeAfter []string
	FlatHeadings                                bool
	// Highlighting is a style, a .theme file or NoHighlighting, if one was asked for.
	Highlighting string

	Wrap    writer.Wrap
	Columns int

	Quiet          bool
	Verbose        bool
	FailIfWarnings bool
	NoWarn         []string
	Log            string

	Filters      []pandoc.Filter
	Target       string
	DataDir      string
	ResourcePath []string
	Pandoc       string
	Timeout      time.Duration
	DumpDir      string
	ExtractMedia string

	// InPlace is set by --diff too.
	InPlace, Diff bool

	Port *int // of djot-serve

	DefaultsFiles []string // that were read
	// Warnings are about the command line and those files.
	Warnings []diag.Diagnostic
	// MovesBook says that the inputs are Markdown chapters, each to become a file of Djot.
	MovesBook bool
	// WhyPandoc says why pandoc writes the output, if the format does not.
	WhyPandoc string

	// hasPandoc says that a format's name means what it does to pandoc.
	hasPandoc bool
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
	Arguments   // the output and the inputs, for a wrapper script
	PandocQuery // Options.QueryArgs
)

// MetadataFile is a file of fields, of which a later one wins.
type MetadataFile struct {
	Path string
	// IsMarkdown says that it was named for pandoc, in a defaults file or after "--", and
	// so is Markdown whatever the input is.
	IsMarkdown bool
}

// IsTOML reports whether the file is in TOML.
func (f MetadataFile) IsTOML() bool { return strings.EqualFold(filepath.Ext(f.Path), ".toml") }

// RunsPrograms reports whether the conversion starts other programs.
func (o *Options) RunsPrograms() bool {
	return len(o.Filters) > 0 || o.To.Writer == format.Pandoc || o.InputFormat().ByPandoc
}

// CitesForSite reports whether citeproc runs once for all pages of a site. Pandoc's other
// writers, such as those for Markdown and JATS, must see it run on their own page.
func (o *Options) CitesForSite() bool {
	return o.OutputDir != "" && (o.To.Writer != format.Pandoc || o.To.Suffix() == ".html")
}

// StageName returns what --verbose calls a stage, which in a site is that of a page.
func (o *Options) StageName(stage string) string {
	if o.OutputDir != "" {
		return o.Inputs[0] + ": " + stage
	}
	return stage
}

// Resource returns path, unless only the resource path has such a file.
func (o *Options) Resource(path string) string {
	for _, dir := range o.ResourcePath {
		if other := filepath.Join(dir, path); !files.IsRegular(path) && !filepath.IsAbs(path) && files.IsRegular(other) {
			return other
		}
	}
	return path
}

// SupportFiles returns what may name a file that is read besides the documents.
func (o *Options) SupportFiles() []string {
	paths := slices.Concat(o.DefaultsFiles, o.Metadata.Strings("bibliography"), o.Metadata.Strings("csl"), o.Metadata.Strings("citation-abbreviations"))
	for _, file := range o.MetadataFiles {
		paths = append(paths, file.Path)
	}
	for _, s := range o.Settings {
		isPath := (s.Group == "" || s.Group == pandoc.Pages) && (s.Type == pandoc.Path || s.Type == pandoc.Paths)
		if isPath || s.Type == pandoc.Filters {
			for _, path := range s.Values {
				paths = append(paths, o.Resource(path))
			}
		}
	}
	if o.Template != "" && o.To.Writer == format.Pandoc {
		template := o.templateFile()
		paths = append(append(paths, template), pandoc.Includes(template)...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" || path == Stream })
}
