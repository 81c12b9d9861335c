// Package pandoc knows pandoc's command line: its options, and where it seeks
// the files that they name.
package pandoc

import (
	"slices"
	"strings"
)

// Option is one of pandoc's options.
type Option struct {
	Name, Short, Alias string
	Argument           Argument
	Effect             Effect
}

// Argument says what follows an option.
type Argument uint8

// The kinds of argument.
const (
	Switch   Argument = iota // nothing, or =true or =false
	Optional                 // nothing, or = and a value
	Required
)

// Effect says which part of a conversion an option acts on.
type Effect uint8

// The effects.
const (
	General Effect = iota // every part, or the command itself
	Reading               // only some of pandoc's readers
	// HTML is for options that change what pandoc's HTML writer writes. They may
	// change other formats too.
	HTML
	Writing // only writers other than that for HTML
	Query   // pandoc prints something and converts nothing
)

// Options returns the options of pandoc 3.12, and those that it has dropped since
// 2.11.
func Options() []Option {
	var options []Option
	add := func(effect Effect, argument Argument, list string) {
		for entry := range strings.FieldsSeq(list) {
			entry, short, _ := strings.Cut(entry, ",")
			name, alias, _ := strings.Cut(entry, "/")
			options = append(options, Option{name, short, alias, argument, effect})
		}
	}
	add(General, Required, `from/read,f to/write,t output,o data-dir defaults,d metadata,M metadata-file
		filter,F lua-filter,L bibliography csl citation-abbreviations resource-path extract-media request-header
		shift-heading-level-by base-header-level toc-depth id-prefix template css,c math-method wrap columns log`)
	add(General, Switch, `citeproc,C standalone,s toc/table-of-contents number-sections,N sandbox no-check-certificate
		verbose quiet fail-if-warnings ignore-args`)
	add(General, Optional, `mathjax katex`)
	add(Reading, Required, `tab-stop abbreviations typst-input indented-code-classes default-image-extension track-changes`)
	add(Reading, Switch, `file-scope preserve-tabs,p trace`)
	add(HTML, Required, `variable,V variable-json include-in-header,H include-before-body,B include-after-body,A
		title-prefix,T number-offset highlight-style syntax-highlighting syntax-definition email-obfuscation
		reference-location figure-caption-position table-caption-position dpi eol ipynb-output`)
	add(HTML, Switch, `embed-resources self-contained section-divs html-q-tags ascii mathml gladtex
		strip-comments strip-empty-paragraphs`)
	add(HTML, Optional, `webtex`)
	add(Writing, Required, `pdf-engine pdf-engine-opt reference-doc top-level-division markdown-headings slide-level
		split-level chunk-template epub-subdirectory epub-cover-image epub-metadata epub-embed-font epub-chapter-level`)
	add(Writing, Switch, `lof/list-of-figures lot/list-of-tables link-images reference-links list-tables listings
		incremental,i epub-title-page natbib biblatex atx-headers no-highlight`)
	add(Query, Required, `print-default-template,D print-default-data-file print-highlight-style completion`)
	add(Query, Switch, `dump-args bash-completion list-input-formats list-output-formats list-highlight-languages
		list-highlight-styles version,v help,h`)
	add(Query, Optional, `list-extensions`)
	return options
}

// Arg is one use of an option, or an input file.
type Arg struct {
	// Option is zero for a file, and for an option that is not known.
	Option
	Value string
	// Words is the use as it was spelt.
	Words []string
}

// IsOn reports whether a switch is turned on.
func (a Arg) IsOn() bool { return !strings.EqualFold(a.Value, "false") }

// IsReadAsFile reports whether pandoc wants only the content of the file that the value
// may name. It keeps the name of a bibliography or a stylesheet in the document.
func (a Arg) IsReadAsFile() bool {
	const names = `include-in-header include-before-body include-after-body metadata-file template defaults abbreviations
		syntax-definition highlight-style syntax-highlighting reference-doc epub-metadata`
	return slices.Contains(strings.Fields(names), a.Name)
}

// Split parts a command line. As in pandoc, a long name may be cut short while
// it is the start of only one. An unknown option takes the next word with it,
// unless that starts with a dash.
func Split(words []string) []Arg {
	if len(words) == 0 {
		return nil
	}
	options := Options()
	var args []Arg
	for len(words) > 0 {
		word := words[0]
		name, value, attached := strings.Cut(word, "=")
		isOption := len(word) > 1 && word[0] == '-'
		if isOption && word[1] != '-' {
			name, value, attached = word[:2], word[2:], len(word) > 2
		}
		arg, size := Arg{Value: word}, 1
		if isOption {
			arg = Arg{Option: named(options, name), Value: value}
		}
		if isOption && !attached && len(words) > 1 &&
			(arg.Argument == Required || arg.Name == "" && !strings.HasPrefix(words[1], "-")) {
			arg.Value, size = words[1], 2
		}
		arg.Words, words = words[:size:size], words[size:]
		args = append(args, arg)
	}
	return args
}

func named(options []Option, typed string) Option {
	switch typed {
	case "-r":
		typed = "-f"
	case "-w":
		typed = "-t"
	}
	var starts []Option
	for _, o := range options {
		if slices.Contains([]string{"--" + o.Name, "-" + o.Short, "--" + o.Alias}, typed) && typed != "--" {
			return o
		}
		if len(typed) > 2 && (strings.HasPrefix("--"+o.Name, typed) || strings.HasPrefix("--"+o.Alias, typed)) {
			starts = append(starts, o)
		}
	}
	if len(starts) == 1 {
		return starts[0]
	}
	return Option{}
}
