package pandoc

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Named returns the row of [Options] with a name, or nil.
func Named(name string) *Option {
	for i := range Options {
		if Options[i].Name == name {
			return &Options[i]
		}
	}
	return nil
}

// Has reports whether the option has any of the traits.
func (o *Option) Has(traits Trait) bool { return o.Traits&traits != 0 }

// Spellings returns each way to type the flag, as in "-f", "--from", "-r", "--read".
func (o *Option) Spellings() []string {
	if o.Has(NoFlag) {
		return nil
	}
	spellings, place := strings.Fields(o.Also), 0
	if len(spellings) > 0 && len(spellings[0]) == 2 {
		place = 1
	}
	return slices.Insert(spellings, place, "--"+o.Name)
}

// KeyNames returns the keys that stand for the option in a defaults file.
func (o *Option) KeyNames() []string {
	if o.Has(NoKey) {
		return nil
	}
	return strings.Fields(cmp.Or(o.Keys, o.Name))
}

// Parse returns the setting for one use of the flag. A switch takes "" for true. The
// error says what the flag wants. Pandoc is left to judge the text of its own options.
func (o *Option) Parse(text string) (s Setting, err error) {
	s = Setting{Option: o, Values: []string{text}}
	switch {
	case o.Type == Switch:
		if s.On, err = strconv.ParseBool(cmp.Or(text, "true")); err != nil {
			return s, errors.New("want true, false or no value")
		}
		s.Values[0] = strconv.FormatBool(s.On)
	case o.Type == Number:
		if s.Number, err = strconv.ParseInt(text, 10, 32); o.Max == 0 && err != nil {
			return s, errors.New("want a whole number")
		} else if o.Max != 0 && (err != nil || s.Number < int64(o.Min) || s.Number > int64(o.Max)) {
			return s, fmt.Errorf("want a whole number from %d to %d", o.Min, o.Max)
		}
	case o.Type == Numbers:
		s.Values = strings.Split(text, ",")
	case o.Type == Size:
		s.Number, err = parseSize(text)
	case o.Type == Time:
		s.Number, err = parseTime(text)
	case o.Type == Math && o.Name != "math-method": // as in --katex=URL
		s.Option, s.Values = Named("math-method"), []string{o.Name, text}
	case o.Type == Math:
		method, url, _ := strings.Cut(text, ":")
		s.Values, err = []string{method, url}, o.CheckChoice(method)
	case o.Name == "metadata":
		s.Metadata, err = parseField(text)
	case text == "" && o.Group != "" && !o.Has(Optional|MayBeEmpty): // mostly a shell variable that is not set
		err = errors.New("want a value that is not empty")
	default:
		err = o.CheckChoice(text)
	}
	return s, err
}

// CheckChoice returns an error if the option has choices, and word is none of them.
func (o *Option) CheckChoice(word string) error {
	if o.Choices == "" || hasWord(o.Choices, word) {
		return nil
	}
	words := strings.Fields(o.Choices)
	return errors.New("want " + strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1])
}

// parseField does as pandoc: a value is a boolean or else a string, never markup.
func parseField(field string) (ast.MetaMap, error) {
	key, value := field, ast.MetaValue(ast.MetaBool(true))
	if i := strings.IndexAny(field, "=:"); i >= 0 {
		switch key = field[:i]; field[i+1:] {
		case "true", "True", "TRUE":
		case "false", "False", "FALSE":
			value = ast.MetaBool(false)
		default:
			value = ast.MetaString(strings.ToValidUTF8(field[i+1:], "\uFFFD"))
		}
	}
	if key == "" {
		return nil, errors.New("want KEY or KEY=VALUE")
	}
	return ast.MetaMap{key: value}, nil
}

// parseTime returns nanoseconds. A bare number is seconds.
func parseTime(text string) (int64, error) {
	if strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, errors.New("want a time such as 30s, 500ms or 2m")
	}
	return int64(duration), nil
}

// parseSize takes 200M, 200MB and 200MiB alike.
func parseSize(text string) (int64, error) {
	digits, scale := strings.TrimSuffix(strings.ToUpper(text), "B"), 1.0
	for i, unit := range "KMGT" {
		if rest, ok := strings.CutSuffix(strings.TrimSuffix(digits, "I"), string(unit)); ok {
			digits, scale = rest, math.Pow(1024, float64(i+1))
			break
		}
	}
	count, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if bytes := count * scale; err == nil && bytes >= 1 && bytes <= 1<<60 {
		return int64(bytes), nil
	}
	return 0, errors.New("want a size such as 500K, 200M or 2G")
}
