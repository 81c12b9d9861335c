package options

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// passed is an option that only pandoc can act on.
type passed struct {
	pandoc.Option
	origin
}

// origin is where an option was given.
type origin struct {
	spelling  string
	afterDash bool
	setting   *defaults.Setting // if in a defaults file
}

// addPandocFlags adds those of pandoc's options that flags lacks.
func (p *parser) addPandocFlags(flags *pflag.FlagSet) {
	for _, option := range pandoc.Options() {
		if flags.Lookup(option.Name) != nil {
			continue
		}
		f := Flag{Name: option.Name, Short: option.Short, Alias: option.Alias, Value: "VALUE",
			Optional: option.Argument != pandoc.Required}
		f.set = func(value string) error {
			word := "--" + option.Name
			if value != "" || option.Argument == pandoc.Required {
				word += "=" + value
			}
			return p.pass(pandoc.Arg{Option: option, Value: value, Words: []string{word}}, origin{spelling: "--" + option.Name})
		}
		addFlag(flags, f)
	}
}

// pass takes an option that the command has no flag of its own for.
func (p *parser) pass(arg pandoc.Arg, from origin) error {
	switch arg.Name {
	case "mathml", "webtex", "gladtex":
		p.origin = from
		return p.setMath(arg.Name, arg.Value)
	case "base-header-level":
		err := number(&p.ShiftHeadingLevelBy, 1, maxShift)(arg.Value)
		p.ShiftHeadingLevelBy--
		return err
	case "ignore-args":
		p.ignoreArgs = arg.IsOn()
		return nil
	case "dump-args":
		if arg.IsOn() {
			return p.query(Arguments)("")
		}
		return nil
	case "number-offset":
		p.NumberOffset = arg.Value
	case "top-level-division":
		p.TopLevelDivision = arg.Value
	case "no-highlight":
		p.forget("highlight-style", "syntax-highlighting")
	}
	if arg.Effect == pandoc.Query {
		p.pandocQuery = arg.Words
		return p.query(PandocQuery)("")
	}
	p.PandocArgs = append(p.PandocArgs, arg.Words...)
	p.pandocFiles = append(p.pandocFiles, arg.Value)
	if p.forget(arg.Name); asksForSomething(arg) {
		p.passed = append(p.passed, passed{arg.Option, from})
	}
	return nil
}

func (p *parser) forget(names ...string) {
	p.passed = slices.DeleteFunc(p.passed, func(earlier passed) bool { return earlier.Name != "" && slices.Contains(names, earlier.Name) })
}

// asksForSomething reports whether arg asks for more than the commands do anyway.
func asksForSomething(arg pandoc.Arg) bool {
	switch arg.Name {
	case "highlight-style", "syntax-highlighting":
		return arg.Value != "none" && arg.Value != ""
	case "eol":
		return arg.Value != "lf"
	case "no-highlight":
		return false
	}
	return arg.Argument != pandoc.Switch || arg.IsOn()
}

// takeAfterDash takes what follows "--", which is pandoc's. Where the command has
// the same flag, it is that.
func (p *parser) takeAfterDash(words []string) error {
	for _, arg := range pandoc.Split(words) {
		p.origin = origin{spelling: flagOf(arg.Words[0]), afterDash: true}
		var err error
		switch own, isOwn := find(p.ownFlags(), "--"+arg.Name); {
		case !strings.HasPrefix(arg.Words[0], "-") || arg.Words[0] == Stream:
			p.Inputs = append(p.Inputs, arg.Value)
		case slices.Contains([]string{"from", "to", "output"}, arg.Name):
			return report.Usagef("%s must come before --, since %s needs to know it", arg.Words[0], p.command.Name)
		case arg.Argument == pandoc.Required && len(arg.Words) == 1 && arg.Words[0] == p.spelling:
			return report.Usagef("%s needs a value", p.spelling)
		case arg.Name == "metadata-file":
			p.MetadataFiles = append(p.MetadataFiles, MetadataFile{Path: arg.Value, IsMarkdown: true})
		case !isOwn || slices.Contains([]string{"log", "resource-path"}, arg.Name):
			err = p.pass(arg, p.origin)
		case own.Value == "" && arg.Value == "":
			err = own.set("true")
		default:
			p.templateIsPandocs = p.templateIsPandocs || arg.Name == "template"
			err = own.set(arg.Value)
		}
		if err != nil {
			return invalid(arg.Name, arg.Value, err)
		}
	}
	return nil
}

// setMathMethod takes METHOD or METHOD:URL.
func (p *parser) setMathMethod(value string) error {
	method, url, _ := strings.Cut(value, ":")
	return p.setMath(method, url)
}

const mathMethods = "mathjax katex mathml webtex gladtex plain"

func (p *parser) setMath(method, url string) error {
	p.MathMethod, p.MathURL, p.Math = method, url, 0
	switch p.forget("math-method"); {
	case method == "mathjax":
		p.Math = writer.MathJax
	case method == "katex":
		p.Math = writer.KaTeX
	case slices.Contains(strings.Fields(mathMethods), method):
		from := p.origin
		if from.spelling == "" {
			from.spelling = "--math-method=" + method
		}
		p.passed = append(p.passed, passed{pandoc.Option{Name: "math-method", Effect: pandoc.HTML}, from})
	default:
		return errors.New("want one of " + strings.ReplaceAll(mathMethods, " ", ", "))
	}
	p.origin = origin{}
	return nil
}

// whyPandocWritesHTML returns what asks for HTML that only pandoc writes, or "".
func (p *parser) whyPandocWritesHTML() string {
	for _, option := range p.passed {
		if option.Effect == pandoc.HTML {
			return option.describe()
		}
	}
	if p.Template != "" && (p.templateIsPandocs || p.namesPandocTemplate()) {
		return "the template " + p.Template
	}
	return ""
}

func (o origin) describe() string {
	if o.setting != nil {
		return "the key " + o.setting.Key + " in " + o.setting.File + ":" + strconv.Itoa(o.setting.Position.Line)
	}
	return o.spelling
}

// warnOfUnused tells of the first of each kind of argument that has no effect,
// where under pandoc it might. A defaults file may serve several formats.
func (p *parser) warnOfUnused() {
	ignored := func(arg, reason string) {
		p.Warnings = append(p.Warnings, diag.Diagnostic{Code: report.CodeUnusedArgument, Subject: arg, Message: arg + " is ignored: " + reason})
	}
	in, isPage := p.InputFormat(), p.To.Writer == format.HTML || p.To.Writer == format.Pandoc
	for _, option := range p.passed {
		switch {
		case option.Effect == pandoc.Reading && !in.ByPandoc && !in.JSON && !strings.HasPrefix(in.Name(), "djot"):
			ignored(option.describe(), "it is for pandoc's readers, such as -f pandoc:"+in.Name())
		case option.setting != nil || p.To.Writer == format.Pandoc:
			continue
		case option.Effect == pandoc.HTML && !slices.ContainsFunc(p.Filters, func(f Filter) bool { return f.Kind == Lua }):
			ignored(option.spelling, "it is for pandoc's writers, such as -t pandoc:"+strings.Replace(p.To.Name, "tree", "native", 1))
		case option.afterDash && !p.needsPandocAnyway() && !in.ByPandoc:
			ignored(option.spelling, "what follows -- is for pandoc, and "+p.To.Name+" is written without it")
		default:
			continue
		}
		break
	}
	for _, flag := range []string{"template", "css", "mathjax", "katex"} {
		if !isPage && slices.Contains(p.typed, flag) {
			ignored("--"+flag, "the output is "+p.To.Name+"; for a page, give -s -t html")
			break
		}
	}
}

// checkStreams refuses a pipe that the pandoc of each page would have to read.
func (p *parser) checkStreams() error {
	if p.OutputDir == "" || len(p.Inputs) == 1 && !files.IsFolder(p.Inputs[0]) {
		return nil
	}
	var paths []string
	if p.To.Writer == format.Pandoc {
		paths = slices.Concat(p.pandocFiles, p.MarkdownMetadataFiles(), []string{p.Template})
	}
	for _, filter := range p.Filters {
		paths = append(paths, filter.Name)
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return path != os.DevNull && files.IsStream(path) }); i >= 0 {
		return report.Usagef("%s can be read only once, and each page of --output-dir needs it; give a file", paths[i])
	}
	return nil
}

// needsPandocAnyway reports whether the filters or the output need pandoc.
func (o *Options) needsPandocAnyway() bool {
	return o.To.Writer == format.Pandoc || slices.ContainsFunc(o.Filters, func(f Filter) bool { return f.Kind != Program })
}
