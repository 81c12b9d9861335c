// Package flags reads a command line by the table [pandoc.Options]. It is apart from
// the table so that a filter program does not link a parser of flags.
package flags

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// Syntax says which flags there are.
type Syntax struct {
	// Has reports whether an option is a flag here.
	Has func(*pandoc.Option) bool
	// Shortens lets the name of a flag of pandoc's be cut short, while it is the start
	// of only one.
	Shortens bool
	// Open takes an unknown long flag for one of a newer pandoc. It has the next word
	// as its value, unless that starts with a dash.
	Open bool
}

// Pandoc returns the syntax of pandoc's own command line.
func Pandoc() Syntax { return Syntax{Has: isPandocs, Shortens: true, Open: true} }

func isPandocs(o *pandoc.Option) bool { return !o.Has(pandoc.OnlyOurs) }

// An UnknownError is a flag that there is not.
type UnknownError struct{ Flag string }

func (e *UnknownError) Error() string { return "unknown option " + e.Flag }

// Parse returns a setting for each flag and for each input file, up to any "--", and
// the words after that.
func (x Syntax) Parse(words []string) (settings pandoc.Settings, afterDash []string, err error) {
	if len(words) == 0 {
		return nil, nil, nil
	}
	p := parser{Syntax: x, set: pflag.NewFlagSet("", pflag.ContinueOnError)}
	p.set.SetOutput(io.Discard)
	for i := range pandoc.Options {
		if option := &pandoc.Options[i]; x.Has(option) {
			p.add(option)
		}
	}
	words, afterDash, err = p.respell(slices.Clone(words))
	if err == nil {
		err = p.set.Parse(words)
	}
	p.takeInputs()
	if wrong, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		err = fmt.Errorf("invalid value %q for --%s: %w", wrong.GetValue(), wrong.GetFlag().Name, wrong.Unwrap())
	} else if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		err = fmt.Errorf("%s needs a value: --%s=%s", words[len(words)-1], missing.GetFlag().Name, missing.GetFlag().Value.Type())
	} else if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
		err = &UnknownError{"-" + unknown.GetSpecifiedName()}
	} else if ok {
		err = &UnknownError{"--" + unknown.GetSpecifiedName()}
	}
	return p.settings, afterDash, err
}

type parser struct {
	Syntax
	set      *pflag.FlagSet
	settings pandoc.Settings
	inputs   int // that are among the settings
}

// bare is what pflag passes for an argument that is left out. No command line can hold it.
const bare = "\x00"

func (p *parser) add(option *pandoc.Option) {
	var flag pflag.Flag
	for _, spelling := range option.Spellings() { // a letter comes before its long name
		if len(spelling) == 2 {
			flag.Shorthand = spelling[1:]
			continue
		}
		flag.Name, flag.Value = spelling[2:], value{p, option}
		if option.Type == pandoc.Switch || option.Has(pandoc.Optional) {
			flag.NoOptDefVal = bare
		}
		p.set.AddFlag(new(flag))
		flag.Shorthand = ""
	}
}

// value is a [pflag.Value] that adds a setting for each use.
type value struct {
	*parser
	option *pandoc.Option
}

func (v value) Set(text string) error {
	s, err := v.option.Parse(strings.TrimSuffix(text, bare))
	s.Flag = "--" + v.option.Name
	v.takeInputs()
	v.settings = append(v.settings, s)
	return err
}

func (value) String() string { return "" }

func (v value) Type() string {
	if v.option.Value == "" {
		return "VALUE"
	}
	return v.option.Value
}

// takeInputs gives the names so far their place among the flags.
func (p *parser) takeInputs() {
	if names := p.set.Args(); len(names) > p.inputs {
		p.settings, p.inputs = append(p.settings, pandoc.Set("input-files", names[p.inputs:]...)), len(names)
	}
}

// respell cuts the words at "--", and turns what only pandoc's parser takes into what
// pflag does: shortened names, -sfalse and unknown flags.
func (p *parser) respell(words []string) (before, after []string, err error) {
	for i := 0; i < len(words); i++ {
		typed, _, hasText := strings.Cut(words[i], "=")
		var flag *pflag.Flag
		switch name := strings.TrimPrefix(typed, "-"); {
		case words[i] == "--":
			return words[:i], words[i+1:], nil
		case name == typed || name == "":
		case name[0] == '-':
			if flag = p.long(name[1:], !hasText && i+1 < len(words) && !strings.HasPrefix(words[i+1], "-")); flag != nil {
				words[i] = "--" + flag.Name + words[i][len(typed):]
			}
		case p.set.Lookup(name) != nil: // or "-output a.html" would write a file "utput"
			return nil, nil, fmt.Errorf("unknown option %s; did you mean -%[1]s?", typed)
		default:
			words[i], flag = p.letters(words[i])
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasText {
			i++ // its value may look like anything
		}
	}
	return words, nil, nil
}

// long returns the flag that a long name stands for, or nil.
func (p *parser) long(name string, beforeWord bool) *pflag.Flag {
	if flag := p.set.Lookup(name); flag != nil || name == "" {
		return flag
	}
	var starts []*pandoc.Option
	for i := range pandoc.Options {
		option := &pandoc.Options[i]
		isStart := slices.ContainsFunc(option.Spellings(), func(spelling string) bool { return strings.HasPrefix(spelling, "--"+name) })
		if p.Shortens && isStart && isPandocs(option) && !option.Has(pandoc.Dropped) {
			starts = append(starts, option)
		}
	}
	if len(starts) == 1 {
		return p.set.Lookup(starts[0].Name)
	}
	if p.Open {
		unknown := &pandoc.Option{Name: name, Type: pandoc.Text, Traits: pandoc.LastRun}
		if !beforeWord {
			unknown.Traits |= pandoc.Optional
		}
		p.add(unknown)
	}
	return p.set.Lookup(name)
}

// letters takes a word such as -sN, -sfalse or -sNo. It returns the last flag, unless
// the word has its value too.
func (p *parser) letters(word string) (respelt string, last *pflag.Flag) {
	for i := 1; i < len(word); i++ {
		switch last = p.set.ShorthandLookup(word[i : i+1]); {
		case last == nil || last.NoOptDefVal == "" && i+1 < len(word):
			return word, nil
		case strings.EqualFold(word[i+1:], "true") || strings.EqualFold(word[i+1:], "false"):
			return word[:i+1] + "=" + word[i+1:], nil
		}
	}
	return word, last
}
