package options

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/suggest"
)

// explain turns an error from pflag into one that says what to do.
func (p *parser) explain(err error, args []string) error {
	if wrong, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return invalid(wrong.GetFlag().Name, wrong.GetValue(), wrong.Unwrap())
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		name := missing.GetFlag().Name
		f, _ := find(p.ownFlags(), "--"+name)
		return report.Usagef("%s needs a value: --%s=%s", args[len(args)-1], cmp.Or(f.Name, name), cmp.Or(f.Value, "VALUE"))
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if unknown.GetSpecifiedShortnames() == "" {
			return p.unknownFlag("--" + unknown.GetSpecifiedName())
		}
		return p.unknownFlag("-" + unknown.GetSpecifiedName())
	}
	return report.Usagef("%v", err)
}

// invalid returns the error of a flag's setter, in full.
func invalid(flag, value string, err error) error {
	if _, explained := errors.AsType[*report.Error](err); explained {
		return err
	}
	return report.Usagef("invalid value %q for --%s: %v", value, flag, err)
}

func (p *parser) unknownFlag(typed string) error {
	if _, ok := find(p.filterFlags(), typed); ok {
		return report.Usagef("%s is an option of filter-runner; djot2pandoc never starts another program", typed).
			WithHint("Run filter-runner with the same arguments. It writes HTML unless -t or -o says otherwise.")
	}
	var names []string
	for _, f := range p.ownFlags() {
		names = append(names, f.Name, cmp.Or(f.Alias, f.Name))
	}
	for _, option := range pandoc.Options() {
		if typed == "--"+option.Name || typed == "-"+option.Short || typed == "--"+option.Alias {
			return report.Usagef("%s is an option of pandoc", typed).
				WithHint("filter-runner takes all of those. It writes HTML unless -t or -o says otherwise.")
		}
		if p.command.RunsPrograms {
			names = append(names, option.Name, cmp.Or(option.Alias, option.Name))
		}
	}
	if meant := suggest.Closest(strings.TrimLeft(typed, "-"), names); meant != "" {
		return report.Usagef("unknown option %s; did you mean --%s?", typed, meant)
	}
	return report.Usagef("unknown option %s", typed).WithHint("%s --help lists the options.", p.command.Name)
}

// checkDashes returns the index of "--", or else the number of arguments. It refuses
// a long flag with one dash; otherwise "-output a.html" would write a file "utput".
func checkDashes(flags *pflag.FlagSet, args []string) (end int, err error) {
	for ; end < len(args) && args[end] != "--"; end++ {
		typed, _, hasValue := strings.Cut(args[end], "=")
		name, dashed := strings.CutPrefix(typed, "-")
		if dashed && flags.Lookup(name) != nil {
			return 0, report.Usagef("unknown option %s; did you mean -%[1]s?", typed)
		}
		var flag *pflag.Flag
		if long, ok := strings.CutPrefix(name, "-"); ok {
			flag = flags.Lookup(long)
		} else if dashed && len(name) == 1 {
			flag = flags.ShorthandLookup(name)
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue {
			end++ // its value may look like anything
		}
	}
	return min(end, len(args)), nil
}

// needsPandoc shows two ways to a format that djot2pandoc does not write.
func (p *parser) needsPandoc() error {
	inputs, output := " FILE", ""
	if len(p.Inputs) == 1 && p.Inputs[0] != Stream {
		inputs = " " + report.ShellWord(p.Inputs[0])
	}
	if p.to.value != "" {
		output = " -t " + p.To.Spec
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
