package pandoc

import (
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
)

// A Setting is one use of an option, on a command line or in a defaults file.
type Setting struct {
	*Option
	// Values has the argument, or each item of a list, or each key of a mapping in a
	// defaults file; for Math, the method and its URL. It is nil for a key with no
	// value, which restores the default.
	Values []string
	// On is the value of a Switch, and Number that of a Number, a Size or a Time.
	On     bool
	Number int64
	// Metadata has the fields that "metadata" sets.
	Metadata ast.MetaMap

	// Flag is the spelling of a flag, and AfterDash says that it followed "--".
	Flag      string
	AfterDash bool

	// The rest is for a key of a defaults file.
	Key      string
	File     string
	Position diag.Position
	// Paths has the items of a list of paths as they were written.
	Paths []WrittenPath
	// JSON is a defaults file for pandoc that holds only this key.
	JSON string
}

// A WrittenPath is a path before ${NAME} is replaced in it, and its place.
type WrittenPath struct {
	Text string
	diag.Position
}

// Set returns a setting of the named option, which takes text.
func Set(name string, values ...string) Setting { return Setting{Option: Named(name), Values: values} }

// SetOn returns a setting that turns the named switch on.
func SetOn(name string) Setting {
	return Setting{Option: Named(name), Values: []string{"true"}, On: true}
}

// Text returns the setting's only value, or "".
func (s Setting) Text() string {
	if len(s.Values) == 0 {
		return ""
	}
	return s.Values[0]
}

// IsSet reports whether the setting has a value, and is not a switch that is off.
func (s Setting) IsSet() bool { return len(s.Values) > 0 && (s.On || s.Type != Switch) }

// Where returns how and where the setting was given, for a message.
func (s Setting) Where() string {
	if s.Key != "" {
		return "the key " + s.Key + " in " + s.File + ":" + strconv.Itoa(s.Position.Line)
	}
	return s.Flag
}

// Settings are in the order in which they apply.
type Settings []Setting

// Last returns the setting that decides the named option, or one with no value.
func (ss Settings) Last(name string) Setting {
	for i := len(ss) - 1; i >= 0; i-- {
		if ss[i].Name == name {
			return ss[i]
		}
	}
	return Setting{}
}

// Given reports whether the option has a value, even if that is false or an empty list.
func (ss Settings) Given(name string) bool { return ss.Last(name).Values != nil }

// On returns the value of a switch.
func (ss Settings) On(name string) bool { return ss.Last(name).On }

// Int returns the value of a Number, or 0.
func (ss Settings) Int(name string) int { return int(ss.Last(name).Number) }

// Text returns the value of an option that has only one, or "".
func (ss Settings) Text(name string) string { return ss.Last(name).Text() }

// All returns the values of an option that may be repeated.
func (ss Settings) All(name string) (values []string) {
	for i := range ss {
		if ss[i].Name == name {
			values = append(values, ss[i].Values...)
		}
	}
	return values
}

// With returns the settings in force, of the options that have any of the traits.
func (ss Settings) With(traits Trait) (found Settings) {
	for _, s := range ss {
		if s.Has(traits) && s.IsSet() && ss.Last(s.Name).IsSet() {
			found = append(found, s)
		}
	}
	return found
}
