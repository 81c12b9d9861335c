// Package pandoc knows pandoc without starting it: the table of its options and of
// the commands' own, the table of its formats, where it seeks files, and how to plan
// a conversion as steps of ours and runs of pandoc.
package pandoc

// An Option is a flag, and the key of a defaults file that means the same.
type Option struct {
	Name string
	// Also has the flag's other spellings, as in "-f -r --read".
	Also string
	// Keys has its keys in a defaults file, if those are not just Name.
	Keys   string
	Type   Type
	Traits Trait

	// The rest is set for the options that the commands implement. They hand the
	// others to pandoc.
	Group Group
	// Value names the argument in --help, as "FILE" does.
	Value string
	// Choices has the words that the argument may be, if it is one of a few.
	Choices string
	// Min and Max bound a Number on the command line.
	Min, Max int
	Help     string
}

// A Type says what value an option takes.
type Type uint8

// The types. Those in the plural may be given again to add a value, and take a list
// in a defaults file, where ${NAME} is replaced in a Path.
const (
	Switch Type = iota // nothing, true or false
	Number
	Numbers // as in 1,2
	Size    // as in 200M
	Time    // as in 30s
	Text
	Texts
	Path
	Paths
	Pairs   // NAME:VALUE, or in a defaults file a list of lists of two
	Mapping // KEY=VALUE, or in a defaults file a mapping
	Filters // a path, or in a defaults file a list of filters of any kind
	Math    // METHOD or METHOD:URL, or in a defaults file a mapping of those
)

// A Trait is a set of facts about an option.
type Trait uint16

// The traits of options.
const (
	OnlyOurs   Trait = 1 << iota // pandoc lacks it
	NoKey                        // it is only a flag
	NoFlag                       // it is only a key
	Optional                     // its argument may be left out, and so must follow "="
	MayBeEmpty                   // its argument may be ""
	Dropped                      // pandoc 3 lacks it
	Query                        // it prints something, and nothing is converted
	Reading                      // it changes what pandoc's readers of Markdown make
	Metadata                     // it sets metadata, before any filter runs
	HTML                         // it asks for HTML that only pandoc writes
	Standalone                   // it asks for a whole document, not a fragment
	LastRun                      // only the run of pandoc that writes may act on it
	Content                      // it may name a file of which pandoc wants only the content
)

// A Group is a heading of --help.
type Group string

// The groups, in the order of --help.
const (
	Files    Group = "Input and output"
	Preview  Group = "The preview"        // only djot-serve has these
	Programs Group = "Filters and pandoc" // djot2pandoc lacks these
	Editing  Group = "Editing in place"   // only filter-runner has these
	Document Group = "The document"
	Pages    Group = "HTML pages"
	Lines    Group = "Djot and other text"
	Messages Group = "Messages"
	Queries  Group = "Information"
)

// Options are the commands' own, those of pandoc 3.12, and those that it has dropped
// since 2.11.
var Options = [...]Option{
	{Name: "input-files", Keys: "input-file input-files", Type: Paths, Traits: NoFlag, Group: Files},
	{Name: "from", Also: "-f -r --read", Keys: "from reader", Type: Path, Traits: LastRun, Group: Files, Value: "FORMAT",
		Help: "Read this format; add +name or -name for an extension (default: by suffix, else djot)"},
	{Name: "to", Also: "-t -w --write", Keys: "to writer", Type: Path, Traits: LastRun, Group: Files, Value: "FORMAT",
		Help: "Write this format: html, json, djot, tree (to read) or, with filter-runner, any of pandoc's"},
	{Name: "output", Also: "-o", Keys: "output-file", Type: Path, Traits: LastRun, Group: Files, Value: "FILE",
		Help: "Write to FILE, whole or not at all; its suffix picks the format"},
	{Name: "defaults", Also: "-d", Type: Paths, Traits: LastRun | Content, Group: Files, Value: "FILE",
		Help: "Take options from one of pandoc's defaults files, as if they stood here; may be repeated"},
	{Name: "output-dir", Type: Path, Traits: OnlyOurs, Group: Files, Value: "DIR",
		Help: "Convert each input, and each document under a folder, to its own file in DIR (default format: html)"},
	{Name: "copy-assets", Traits: OnlyOurs, Group: Files,
		Help: "With --output-dir, also copy the local pictures, stylesheets and files that the pages refer to"},
	{Name: "pandoc-api", Type: Text, Traits: OnlyOurs | NoKey, Group: Files, Value: "VERSION",
		Help: "Write JSON as 1.23, for pandoc 3, or 1.22, for pandoc 2 (default: as JSON input is, else 1.23)"},
	{Name: "max-size", Type: Size, Traits: OnlyOurs | NoKey, Group: Files, Value: "SIZE",
		Help: "Refuse more input than this, such as 200M (default: 128M of markup, 1G of JSON)"},
	{Name: "max-expansion", Type: Size, Traits: OnlyOurs | NoKey, Group: Files, Value: "SIZE",
		Help: "Refuse a document that grows by more than this through repeated footnotes, references and aliases (default: by its size and --max-size)"},

	{Name: "port", Type: Number, Max: 65535, Traits: OnlyOurs | NoKey, Group: Preview, Value: "N",
		Help: "Listen on this port, or with 0 on any (default: 8000 if it is free)"},

	{Name: "filter", Also: "-F", Keys: "filters", Type: Filters, Traits: LastRun, Group: Programs, Value: "PROGRAM", Help: "Run a JSON filter"},
	{Name: "lua-filter", Also: "-L", Type: Filters, Traits: LastRun | NoKey, Group: Programs, Value: "FILE", Help: "Run a Lua filter, through pandoc"},
	{Name: "citeproc", Also: "-C", Traits: LastRun, Group: Programs, Help: "Resolve citations, through pandoc (default: on a page with a bibliography)"},
	{Name: "target", Type: Text, Traits: OnlyOurs | NoKey, Group: Programs, Value: "FORMAT",
		Help: "Tell filters that the output is FORMAT, for -t json in a pipe"},
	{Name: "data-dir", Type: Path, Group: Programs, Value: "DIR", Help: "Use DIR as pandoc's data directory, and seek filters in DIR/filters"},
	{Name: "resource-path", Type: Paths, Traits: MayBeEmpty, Group: Programs, Value: "DIRS",
		Help: "Have pandoc seek images and bibliographies here (default: in . and beside the inputs)"},
	{Name: "extract-media", Type: Path, Traits: LastRun, Group: Programs, Value: "DIR",
		Help: "Save the images that Lua filters make, or that an input holds, in DIR, and link to them there (default: data: URIs)"},
	{Name: "pandoc", Type: Text, Traits: OnlyOurs | NoKey, Group: Programs, Value: "PROGRAM", Help: "Use this pandoc, not the one on PATH"},
	{Name: "timeout", Type: Time, Traits: OnlyOurs | NoKey, Group: Programs, Value: "TIME", Help: "Stop a filter or pandoc after this long, such as 30s or 2m"},
	{Name: "dump-dir", Type: Path, Traits: OnlyOurs | NoKey, Group: Programs, Value: "DIR", Help: "Keep the JSON before the first filter and after each in DIR"},

	{Name: "in-place", Traits: OnlyOurs | NoKey, Group: Editing,
		Help: "Make the filters' changes in each Djot file named, or under a folder, and change nothing else"},
	{Name: "diff", Traits: OnlyOurs | NoKey, Group: Editing, Help: "Print those changes and write nothing; exit with 1 if there are any"},

	{Name: "metadata", Also: "-M", Type: Mapping, Traits: Metadata, Group: Document, Value: "KEY[=VALUE]",
		Help: "Set a metadata field, over the document's own; repeat a key for a list"},
	{Name: "metadata-file", Keys: "metadata-file metadata-files", Type: Paths, Traits: Metadata | Content, Group: Document, Value: "FILE",
		Help: "Take the fields that the document lacks from a YAML, JSON or TOML file"},
	{Name: "bibliography", Type: Paths, Traits: Metadata, Group: Document, Value: "FILE", Help: "Name a bibliography for citeproc; may be repeated"},
	{Name: "csl", Type: Path, Traits: Metadata, Group: Document, Value: "FILE", Help: "Name a citation style for citeproc"},
	{Name: "citation-abbreviations", Type: Path, Traits: Metadata, Group: Document, Value: "FILE", Help: "Name a list of abbreviations for citeproc"},
	{Name: "crossref", Traits: OnlyOurs, Group: Document,
		Help: "Number figures, tables, equations and theorems, and make links of references such as @fig:map (default: on a page that has some)"},
	{Name: "toc", Also: "--table-of-contents", Keys: "toc table-of-contents", Group: Document, Help: "Add a table of contents"},
	{Name: "toc-depth", Type: Number, Min: 1, Max: 6, Group: Document, Value: "N", Help: "List headings down to level N in it (default: 3)"},
	{Name: "number-sections", Also: "-N", Group: Document, Help: "Number the headings that are not .unnumbered"},
	{Name: "shift-heading-level-by", Type: Number, Min: -100, Max: 100, Traits: LastRun, Group: Document, Value: "N",
		Help: "Add N, which may be negative, to the level of each heading"},
	{Name: "id-prefix", Keys: "identifier-prefix", Type: Text, Traits: MayBeEmpty, Group: Document, Value: "PREFIX",
		Help: "Start identifiers, and the links to them, with PREFIX"},
	{Name: "safe", Traits: OnlyOurs, Group: Document, Help: "Remove raw content, scripts and harmful URLs, for untrusted text"},

	{Name: "standalone", Also: "-s", Traits: Standalone, Group: Pages, Help: "Write a complete page, not a fragment"},
	{Name: "css", Also: "-c", Type: Paths, Group: Pages, Value: "URL", Help: "Link a stylesheet in place of the default one; may be repeated"},
	{Name: "include-in-header", Also: "-H", Type: Paths, Traits: Standalone | Content, Group: Pages, Value: "FILE",
		Help: "Put FILE, as it is, at the end of the page's head; may be repeated; implies -s"},
	{Name: "include-before-body", Also: "-B", Type: Paths, Traits: Standalone | Content, Group: Pages, Value: "FILE", Help: "The same at the start of the body"},
	{Name: "include-after-body", Also: "-A", Type: Paths, Traits: Standalone | Content, Group: Pages, Value: "FILE", Help: "The same at the end of the body"},
	{Name: "section-divs", Group: Pages, Help: "With =false, write headings without sections, and tables with thead and tbody"},
	{Name: "syntax-highlighting", Type: Path, Traits: Content, Group: Pages, Value: "STYLE",
		Help: "With filter-runner, colour code in this style: default, none, a name or a .theme file (default: none in a fragment)"},
	{Name: "highlight-style", Type: Path, Traits: Content, Group: Pages, Value: "STYLE", Help: "The same"},
	{Name: "no-highlight", Traits: NoKey, Group: Pages, Help: "Leave code plain"},
	{Name: "mathml", Type: Math, Traits: Optional | NoKey, Group: Pages, Help: "Write formulas as MathML in a fragment too"},
	{Name: "mathjax", Type: Math, Traits: Optional | NoKey, Group: Pages, Value: "URL", Help: "Typeset formulas with MathJax"},
	{Name: "katex", Type: Math, Traits: Optional | NoKey, Group: Pages, Value: "URL", Help: "Typeset formulas with KaTeX"},
	{Name: "math-method", Keys: "math-method html-math-method", Type: Math, Choices: "mathjax katex mathml webtex gladtex plain", Group: Pages, Value: "METHOD[:URL]",
		Help: "The same for mathml, mathjax and katex; webtex, gladtex and plain need pandoc"},
	{Name: "front-matter", Traits: OnlyOurs, Group: Pages, Help: "Write the document's front matter, unchanged, above the fragment, for a site generator"},
	{Name: "template", Type: Path, Traits: Standalone | Content, Group: Pages, Value: "FILE",
		Help: "Lay out the page with a Go html/template, or through pandoc with one of its own; implies -s"},

	{Name: "wrap", Type: Text, Choices: "auto none preserve", Group: Lines, Value: "MODE",
		Help: "Fill lines (auto, the default), put each paragraph on one (none), or keep the source's breaks (preserve)"},
	{Name: "columns", Type: Number, Min: 1, Max: 1_000_000, Group: Lines, Value: "N", Help: "Fill lines to N characters (default: 72)"},

	{Name: "quiet", Traits: NoKey, Group: Messages, Help: "Show no warnings"},
	{Name: "verbose", Traits: NoKey, Group: Messages, Help: "Show the plan for filters and pandoc, and how long each stage takes"},
	{Name: "verbosity", Type: Text, Choices: "ERROR WARNING INFO", Traits: NoFlag, Group: Messages},
	{Name: "fail-if-warnings", Traits: LastRun, Group: Messages, Help: "If there is a warning, write nothing and exit with 3"},
	{Name: "no-warn", Type: Texts, Traits: OnlyOurs, Group: Messages, Value: "CODE", Help: "Drop the warnings with this code, such as markdown-habit; may be repeated"},
	{Name: "log", Keys: "log-file", Type: Path, Traits: LastRun, Group: Messages, Value: "FILE", Help: "Also write the warnings and errors to FILE, as JSON"},

	{Name: "list-input-formats", Traits: Query | NoKey, Group: Queries, Help: "List the formats for -f"},
	{Name: "list-output-formats", Traits: Query | NoKey, Group: Queries, Help: "List the formats for -t"},
	{Name: "list-extensions", Type: Text, Traits: Query | NoKey | Optional, Group: Queries, Value: "FORMAT",
		Help: "List the extensions of an input format, with + if on and - if off"},
	{Name: "print-default-template", Also: "-D", Type: Text, Traits: Query | NoKey | Optional, Group: Queries, Value: "html",
		Help: "Print the page template, as a start for --template"},
	{Name: "version", Also: "-v", Traits: Query | NoKey, Group: Queries, Help: "Print the version"},
	{Name: "help", Also: "-h", Traits: Query | NoKey, Group: Queries, Help: "Print this help"},

	// Pandoc's readers.
	{Name: "abbreviations", Type: Path, Traits: Reading | Content},
	{Name: "default-image-extension", Type: Text, Traits: Reading},
	{Name: "file-scope", Traits: Reading},
	{Name: "indented-code-classes", Type: Texts, Traits: Reading},
	{Name: "preserve-tabs", Also: "-p", Traits: Reading},
	{Name: "strip-comments", Traits: Reading},
	{Name: "tab-stop", Type: Number, Traits: Reading},
	{Name: "trace"},
	{Name: "track-changes", Type: Text},
	{Name: "typst-input", Keys: "typst-inputs", Type: Mapping},

	// Pandoc's writer of HTML, and perhaps others.
	{Name: "ascii", Traits: HTML},
	{Name: "dpi", Type: Number, Traits: HTML},
	{Name: "email-obfuscation", Type: Text, Traits: HTML},
	{Name: "embed-resources", Traits: HTML},
	{Name: "eol", Type: Text, Traits: HTML},
	{Name: "figure-caption-position", Type: Text, Traits: HTML},
	{Name: "gladtex", Type: Math, Traits: Optional | NoKey},
	{Name: "html-q-tags", Traits: HTML},
	{Name: "ipynb-output", Type: Text, Traits: HTML},
	{Name: "number-offset", Type: Numbers, Traits: HTML},
	{Name: "reference-location", Type: Text, Traits: HTML},
	{Name: "self-contained", Traits: HTML | Standalone},
	{Name: "strip-empty-paragraphs", Traits: HTML | Dropped},
	{Name: "syntax-definition", Keys: "syntax-definition syntax-definitions", Type: Paths, Traits: HTML | Content},
	{Name: "table-caption-position", Type: Text, Traits: HTML},
	{Name: "title-prefix", Also: "-T", Type: Text, Traits: HTML | Standalone},
	{Name: "variable", Also: "-V", Keys: "variables", Type: Mapping, Traits: HTML},
	{Name: "variable-json", Type: Mapping, Traits: HTML | NoKey},
	{Name: "webtex", Type: Math, Traits: Optional | NoKey},

	// Pandoc's other writers.
	{Name: "atx-headers", Traits: Dropped},
	{Name: "biblatex", Traits: NoKey},
	{Name: "chunk-template", Type: Text},
	{Name: "cite-method", Type: Text, Traits: NoFlag},
	{Name: "epub-chapter-level", Type: Number},
	{Name: "epub-cover-image", Type: Path},
	{Name: "epub-embed-font", Keys: "epub-fonts", Type: Paths},
	{Name: "epub-metadata", Type: Path, Traits: Content},
	{Name: "epub-subdirectory", Type: Text},
	{Name: "epub-title-page"},
	{Name: "incremental", Also: "-i"},
	{Name: "link-images"},
	{Name: "list-tables"},
	{Name: "listings"},
	{Name: "lof", Also: "--list-of-figures", Keys: "lof list-of-figures"},
	{Name: "lot", Also: "--list-of-tables", Keys: "lot list-of-tables"},
	{Name: "markdown-headings", Type: Text},
	{Name: "natbib", Traits: NoKey},
	{Name: "pdf-engine", Type: Path},
	{Name: "pdf-engine-opt", Keys: "pdf-engine-opt pdf-engine-opts", Type: Texts},
	{Name: "reference-doc", Type: Path, Traits: Content},
	{Name: "reference-links"},
	{Name: "slide-level", Type: Number},
	{Name: "split-level", Type: Number},
	{Name: "top-level-division", Type: Text},

	// Pandoc as a whole.
	{Name: "base-header-level", Type: Number, Traits: LastRun | NoKey},
	{Name: "ignore-args"},
	{Name: "no-check-certificate"},
	{Name: "request-header", Keys: "request-headers", Type: Pairs},
	{Name: "sandbox"},

	{Name: "bash-completion", Traits: Query | NoKey},
	{Name: "completion", Type: Text, Traits: Query | NoKey},
	{Name: "dump-args", Traits: Query},
	{Name: "list-highlight-languages", Traits: Query | NoKey},
	{Name: "list-highlight-styles", Traits: Query | NoKey},
	{Name: "print-default-data-file", Type: Text, Traits: Query | NoKey},
	{Name: "print-highlight-style", Type: Text, Traits: Query | NoKey},
}
