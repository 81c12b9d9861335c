package options

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// fillFields gives each field the value of its flag.
func (o *Options) fillFields() error {
	s := o.Settings
	o.Inputs, o.OutputDir, o.CopyAssets = s.All("input-files"), s.Text("output-dir"), s.On("copy-assets")
	if o.Output = cmp.Or(s.Text("output"), Stream); o.Output == "/dev/stdout" {
		o.Output = Stream
	}
	o.MaxSize, o.MaxExpansion = s.Last("max-size").Number, s.Last("max-expansion").Number
	if text := s.Text("pandoc-api"); text != "" {
		version, err := pandocjson.ParseVersion(text)
		if err != nil {
			return report.Usagef("invalid value %q for --pandoc-api: want 1.23, for pandoc 3, or 1.22, for pandoc 2", text)
		}
		o.PandocAPI = &version
	}
	if port := s.Last("port"); port.IsSet() {
		o.Port = new(int(port.Number))
	}

	o.Crossref, o.Safe, o.IDPrefix = s.On("crossref"), s.On("safe"), s.Text("id-prefix")
	o.NumberSections, o.TOC, o.TOCDepth = s.On("number-sections"), s.On("toc"), s.Int("toc-depth")

	o.Template, o.CSS, o.FrontMatter = s.Text("template"), s.All("css"), s.On("front-matter")
	o.HeaderIncludes, o.IncludeBefore, o.IncludeAfter = s.All("include-in-header"), s.All("include-before-body"), s.All("include-after-body")
	o.Standalone = len(s.With(pandoc.Standalone)) > 0
	o.FlatHeadings = s.Text("section-divs") == "false"
	if math := s.Last("math-method"); math.IsSet() {
		o.Math, o.MathURL = mathMethod(math.Text()), math.Values[1]
	}
	o.Wrap, _ = writer.ParseWrap(strings.TrimPrefix(cmp.Or(s.Text("wrap"), "auto"), "wrap-")) // it is one of the option's choices
	o.Columns = max(s.Int("columns"), 0)

	o.FailIfWarnings = s.On("fail-if-warnings")
	o.Target, o.DataDir, o.Pandoc = s.Text("target"), s.Text("data-dir"), s.Text("pandoc")
	o.DumpDir, o.ExtractMedia, o.Timeout = s.Text("dump-dir"), s.Text("extract-media"), time.Duration(s.Last("timeout").Number)

	for _, setting := range s {
		o.apply(setting)
	}
	o.addCitationFiles()
	return nil
}

// mathMethod returns our page's way to typeset formulas, or 0 if only pandoc has it.
func mathMethod(name string) writer.HTMLMath {
	switch name {
	case "mathml":
		return writer.MathML
	case "mathjax":
		return writer.MathJax
	case "katex":
		return writer.KaTeX
	}
	return 0
}

// apply is for the settings whose effect depends on those before them, or on where
// they were given.
func (o *Options) apply(s pandoc.Setting) {
	switch s.Name {
	case "filter", "lua-filter":
		kind := map[string]pandoc.FilterKind{"filter": pandoc.JSONFilter, "lua-filter": pandoc.LuaFilter}[s.Name]
		for _, name := range s.Values {
			o.Filters = append(o.Filters, pandoc.Filter{Kind: kind, Name: name})
		}
	case "citeproc":
		if s.On && s.Key == "citeproc" { // as in pandoc, this key puts it before all filters
			o.Filters = slices.Insert(o.Filters, 0, pandoc.Filter{Kind: pandoc.Citeproc})
		} else if s.On {
			o.Filters = append(o.Filters, pandoc.Filter{Kind: pandoc.Citeproc})
		} else if s.Key == "" {
			o.Filters = slices.DeleteFunc(o.Filters, func(f pandoc.Filter) bool { return f.Kind == pandoc.Citeproc })
		}
	case "metadata":
		for key, value := range s.Metadata {
			if earlier := o.Metadata.List(key); len(earlier) > 0 && s.Key == "" {
				value = append(earlier, value)
			}
			o.setMetadata(key, value)
		}
	case "metadata-file":
		for _, path := range s.Values {
			found, _ := pandoc.Find(path, o.DataDir, "metadata")
			o.MetadataFiles = append(o.MetadataFiles, MetadataFile{cmp.Or(found, path), s.Key != "" || s.AfterDash})
		}
	case "resource-path":
		for _, dirs := range slices.Backward(s.Values) {
			o.ResourcePath = append(filepath.SplitList(dirs), o.ResourcePath...)
		}
	case "shift-heading-level-by":
		o.ShiftHeadingLevelBy = int(s.Number)
	case "base-header-level":
		o.ShiftHeadingLevelBy = int(s.Number) - 1
	case "syntax-highlighting":
		o.Highlighting = s.Text()
	case "highlight-style": // with no value, it is pandoc 2's key for --no-highlight
		o.Highlighting = cmp.Or(s.Text(), NoHighlighting)
	case "no-highlight":
		if s.On {
			o.Highlighting = NoHighlighting
		}
	case "quiet":
		o.Quiet = s.On
	case "verbose":
		o.Verbose = s.On
	case "verbosity":
		o.Quiet, o.Verbose = s.Text() == "ERROR", s.Text() == "INFO"
	case "no-warn": // any code will do, since filters may have their own
		for code := range strings.SplitSeq(strings.Join(s.Values, ","), ",") {
			o.NoWarn = append(o.NoWarn, strings.TrimSpace(code))
		}
	case "log":
		if !s.AfterDash { // there it is pandoc's
			o.Log = s.Text()
		}
	}
}

// addCitationFiles sets the fields for citeproc, whose flags win over -M.
func (o *Options) addCitationFiles() {
	var bibliographies ast.MetaList
	for _, path := range o.Settings.All("bibliography") {
		bibliographies = append(bibliographies, ast.MetaString(path))
	}
	if bibliographies != nil {
		o.setMetadata("bibliography", bibliographies)
	}
	for _, key := range []string{"csl", "citation-abbreviations"} {
		if path := o.Settings.Text(key); path != "" {
			o.setMetadata(key, ast.MetaString(path))
		}
	}
}

func (o *Options) setMetadata(key string, value ast.MetaValue) {
	if o.Metadata == nil {
		o.Metadata = ast.MetaMap{}
	}
	o.Metadata[key] = value
}

// HasFilter reports whether the command line has a filter of a kind.
func (o *Options) HasFilter(kind pandoc.FilterKind) bool {
	return slices.ContainsFunc(o.Filters, func(f pandoc.Filter) bool { return f.Kind == kind })
}

// PandocAddsMetadata reports whether the metadata of the command line is left to the
// pandoc that reads. It is not in a site, whose pages share theirs, or under --safe,
// which must tell it from the document's. Nor can pandoc read a file of TOML.
func (o *Options) PandocAddsMetadata() bool {
	return o.OutputDir == "" && !o.Safe && !slices.ContainsFunc(o.MetadataFiles, MetadataFile.IsTOML) && o.InputFormat().ByPandoc
}

// ForPandoc returns the settings to hand to pandoc: all of its own, but for those that
// the command acts on in its place.
func (o *Options) ForPandoc() (settings pandoc.Settings) {
	reads := o.PandocAddsMetadata()
	for _, s := range o.Settings {
		switch s.Name {
		case "input-files", "from", "to", "output", "ignore-args", "dump-args", "filter", "lua-filter", "citeproc",
			"data-dir", "resource-path", "quiet", "verbose", "verbosity", "fail-if-warnings", "css":
			continue
		case "log":
			if !s.AfterDash {
				continue
			}
		case "template":
			if o.To.Writer != format.Pandoc {
				continue
			}
		case "math-method": // a page of a site has its own URL, as it has for its stylesheets
			if s.IsSet() {
				s = pandoc.Set(s.Name, s.Text(), o.MathURL)
			}
		}
		// Pandoc 2 cannot be told that a switch is off.
		isOff := s.Type == pandoc.Switch && s.Group != "" && (!s.On || !o.Settings.On(s.Name))
		if !s.Has(pandoc.OnlyOurs) && !isOff && (reads || !s.Has(pandoc.Metadata)) {
			settings = append(settings, s)
		}
	}
	if len(o.CSS) > 0 {
		settings = append(settings, pandoc.Set("css", o.CSS...))
	}
	if o.Verbose {
		settings = append(settings, pandoc.SetOn("verbose"))
	}
	return settings
}

// PandocOutput returns the output as pandoc would be asked for it.
func (o *Options) PandocOutput() pandoc.Output {
	out := pandoc.Output{Format: o.To.Spec, Settings: o.Settings}
	if o.Output != Stream {
		out.File = o.Output
	}
	return out
}
