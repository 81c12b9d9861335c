package options

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/suggest"
)

// pandocOnlyFlags are those of pandoc's that people are likely to try.
const pandocOnlyFlags = `-V --variable -d --defaults -H --include-in-header -B --include-before-body
	-A --include-after-body --reference-doc --pdf-engine --pdf-engine-opt --embed-resources --self-contained
	--highlight-style --syntax-highlighting --no-highlight --top-level-division --section-divs
	--mathml --webtex --natbib --biblatex --epub-cover-image --slide-level --split-level --sandbox --lof --lot`

// explain turns an error from pflag into one that says what to do.
func (p *parser) explain(err error, args []string) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return report.Usagef("invalid value %q for --%s: %v", invalid.GetValue(), invalid.GetFlag().Name, invalid.Unwrap())
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		f, _ := find(p.command.Flags(), "--"+missing.GetFlag().Name)
		return report.Usagef("%s needs a value: --%s=%s", args[len(args)-1], f.Name, f.Value)
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if unknown.GetSpecifiedShortnames() == "" {
			return p.unknownFlag("--" + unknown.GetSpecifiedName())
		}
		return p.unknownFlag("-" + unknown.GetSpecifiedName())
	}
	return report.Usagef("%v", err)
}

func (p *parser) unknownFlag(typed string) error {
	if _, ok := find(p.filterFlags(), typed); ok {
		return report.Usagef("%s is an option of filter-runner; djot2pandoc never starts another program", typed).
			WithHint("Run filter-runner with the same arguments. It writes HTML unless -t or -o says otherwise.")
	}
	if slices.Contains(strings.Fields(pandocOnlyFlags), typed) {
		return report.Usagef("%s is an option of pandoc", typed).
			WithHint("filter-runner passes on what follows --, as in: filter-runner doc.dj -o doc.docx -- %s ...", typed)
	}
	var names []string
	for _, f := range p.command.Flags() {
		names = append(names, f.Name, cmp.Or(f.Alias, f.Name))
	}
	if meant := suggest.Closest(strings.TrimLeft(typed, "-"), names); meant != "" {
		return report.Usagef("unknown option %s; did you mean --%s?", typed, meant)
	}
	return report.Usagef("unknown option %s", typed).WithHint("%s --help lists the options.", p.command.Name)
}

// checkDashes refuses a long flag with one dash. Otherwise "-output a.html" would
// write a file "utput".
func checkDashes(flags *pflag.FlagSet, args []string) error {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		typed, _, _ := strings.Cut(arg, "=")
		if name, dashed := strings.CutPrefix(typed, "-"); dashed && flags.Lookup(name) != nil {
			return report.Usagef("unknown option %s; did you mean -%[1]s?", typed)
		}
	}
	return nil
}

// needsPandoc shows two ways to a format that djot2pandoc does not write.
func (p *parser) needsPandoc() error {
	inputs, output := " FILE", ""
	if len(p.Inputs) == 1 && p.Inputs[0] != Stream {
		inputs = " " + report.ShellWord(p.Inputs[0])
	}
	if p.to != "" {
		output = " -t " + p.to
	}
	switch {
	case p.Output != Stream:
		output += " -o " + report.ShellWord(p.Output)
	case p.To.IsBinary():
		output += " -o out" + p.To.Suffix()
	}
	return report.Usagef("writing %s needs pandoc; djot2pandoc writes %s", p.To.Name, strings.Join(format.OutputNames(), ", ")).
		WithHint("Run: djot2pandoc%s | pandoc -f json%s\nor:  filter-runner%[1]s%[2]s", inputs, output)
}

// Flags returns the flags of all of the command's groups.
func (c Command) Flags() []Flag {
	var flags []Flag
	for _, group := range c.Groups() {
		flags = append(flags, group.Flags...)
	}
	return flags
}

// find returns the flag that arg gives, as in "--to=html" or "-thtml".
func find(flags []Flag, arg string) (Flag, bool) {
	for _, f := range flags {
		if slices.Contains(f.Spellings(), flagOf(arg)) {
			return f, true
		}
	}
	return Flag{}, false
}

// flagOf returns an argument without its value.
func flagOf(arg string) string {
	if !strings.HasPrefix(arg, "--") {
		return arg[:min(len(arg), 2)]
	}
	flag, _, _ := strings.Cut(arg, "=")
	return flag
}
