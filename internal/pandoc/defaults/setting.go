package defaults

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/suggest"
)

// file is a defaults file that is being read.
type file struct {
	*loader
	path string
}

// settings returns what a key and its value stand for: one setting, or for
// "filters" one each.
func (f *file) settings(entry field) ([]pandoc.Setting, error) {
	s := pandoc.Setting{Key: entry.key, File: f.path, Position: entry.at}
	for i := range pandoc.Options {
		if slices.Contains(pandoc.Options[i].KeyNames(), entry.key) {
			s.Option = &pandoc.Options[i]
		}
	}
	var err error
	switch v := entry.value; {
	case s.Option == nil:
		return nil, f.unknown(entry)
	case v.kind == null:
	case s.Type == pandoc.Filters:
		return f.filters(s, v)
	case s.Type == pandoc.Math:
		err = f.mathMethod(&s, v)
	case s.Type == pandoc.Mapping:
		err = f.mapping(&s, v)
	default:
		err = f.scalars(&s, v)
	}
	s.JSON = string((&value{kind: mapping, fields: []field{entry}}).appendJSON(nil))
	return []pandoc.Setting{s}, err
}

func (f *file) unknown(field field) error {
	var keys []string
	for i := range pandoc.Options {
		keys = append(keys, pandoc.Options[i].KeyNames()...)
	}
	meant := suggest.Closest(field.key[:min(len(field.key), 100)], keys)
	if flag := pandoc.Named(field.key); flag != nil && flag.KeyNames() != nil {
		meant = flag.KeyNames()[0]
	}
	err := failure(f.path, field.at, "unknown key %q", field.key)
	if err.Subject = field.key; meant != "" {
		err.Message += "; did you mean " + strconv.Quote(meant) + "?"
	} else {
		err.Hint = "A defaults file holds options. Fields such as title and author go under the key metadata."
	}
	return err
}

func (f *file) wants(s *pandoc.Setting, v *value, what string) error {
	return failure(f.path, v.at, "%s wants %s", s.Key, what)
}

// scalars reads a value that is one scalar or a list of them.
func (f *file) scalars(s *pandoc.Setting, v *value) (err error) {
	items := []*value{v}
	if v.kind == list && slices.Contains([]pandoc.Type{pandoc.Numbers, pandoc.Texts, pandoc.Paths, pandoc.Pairs}, s.Type) {
		items, s.Values = v.items, []string{}
	}
	for _, item := range items {
		switch s.Type {
		case pandoc.Switch:
			if s.On = item.text == "true"; item.kind != boolean {
				return f.wants(s, item, "true or false, without quotes")
			}
		case pandoc.Number, pandoc.Numbers:
			if s.Number, err = strconv.ParseInt(item.text, 10, 32); item.kind != number || err != nil {
				return f.wants(s, item, "a whole number, without quotes")
			}
		case pandoc.Pairs:
			if len(item.items) != 2 || item.items[0].kind != text || item.items[1].kind != text {
				return f.wants(s, item, `a list of pairs such as ["User-Agent", "Mozilla/5.0"]`)
			}
			item.text = item.items[0].text + ":" + item.items[1].text
		default:
			if err := f.text(s, item); err != nil {
				return err
			}
		}
		s.Values = append(s.Values, item.text)
	}
	return nil
}

// text checks a scalar, and replaces the variables in a path.
func (f *file) text(s *pandoc.Setting, v *value) error {
	if v.kind != text {
		return f.wants(s, v, "text; put it in quotes if it looks like a number, a list or true")
	}
	if s.Type == pandoc.Paths {
		s.Paths = append(s.Paths, pandoc.WrittenPath{Text: v.text, Position: v.at})
	}
	if s.Type == pandoc.Path || s.Type == pandoc.Paths {
		v.text = f.interpolate(v)
	}
	word := v.text
	if s.Name == "wrap" { // pandoc also takes wrap-none
		word = strings.TrimPrefix(word, "wrap-")
	}
	if err := s.CheckChoice(word); err != nil {
		return failure(f.path, v.at, "invalid value for %s: %v", s.Key, err)
	}
	return nil
}

func (f *file) mapping(s *pandoc.Setting, v *value) error {
	if v.kind != mapping {
		return f.wants(s, v, "a mapping, with lines such as key: value")
	}
	s.Values = []string{}
	for _, field := range v.fields {
		s.Values = append(s.Values, field.key)
	}
	if s.Name == "metadata" {
		s.Metadata = v.metaMap()
	}
	return nil
}

func (f *file) mathMethod(s *pandoc.Setting, v *value) error {
	method, url := v, v.get("url")
	if v.kind == mapping {
		method = v.get("method")
	}
	if s.CheckChoice(method.text) != nil || url.kind != text && url.kind != null {
		return f.wants(s, v, "plain, mathml, webtex, mathjax, katex or gladtex, alone or under method, with an optional url")
	}
	s.Values = []string{method.text, url.text}
	return nil
}

// filters returns a setting of "filter", "lua-filter" or "citeproc" for each item.
func (f *file) filters(key pandoc.Setting, v *value) (settings []pandoc.Setting, err error) {
	const want = "a list of paths, or of mappings with a type (lua, json or citeproc) and a path"
	if v.kind != list {
		return nil, f.wants(&key, v, want)
	}
	for _, item := range v.items {
		path, kind := item, item.get("type").text
		if item.kind == mapping {
			path = item.get("path")
		}
		var s pandoc.Setting
		switch {
		case kind == "citeproc", kind == "" && path.text == "citeproc":
			s = pandoc.SetOn("citeproc")
		case path.kind != text || kind != "" && kind != "lua" && kind != "json":
			return nil, f.wants(&key, item, want)
		case kind == "lua", kind == "" && strings.HasSuffix(path.text, ".lua"):
			s = pandoc.Set("lua-filter", f.interpolate(path))
		default:
			s = pandoc.Set("filter", f.interpolate(path))
		}
		s.Key, s.File, s.Position = key.Key, key.File, item.at
		settings = append(settings, s)
	}
	return settings, nil
}

// interpolate replaces each ${NAME} in a path.
func (f *file) interpolate(v *value) string {
	var path strings.Builder
	rest := v.text
	for f.expanded <= maxSize {
		before, after, _ := strings.Cut(rest, "${")
		name, after, closed := strings.Cut(after, "}")
		if !closed {
			break
		}
		value := f.variable(name, v)
		f.expanded += len(value) + nodeCost
		path.WriteString(before + value)
		rest = after
	}
	return path.String() + rest
}

func (f *file) variable(name string, in *value) string {
	switch name {
	case ".":
		path, _ := filepath.Abs(f.path)
		if target, err := filepath.EvalSymlinks(path); err == nil { // a pipe has none
			path = target
		}
		return filepath.Dir(path)
	case "USERDATA":
		return pandoc.DataDir(f.DataDir)
	}
	value, set := os.LookupEnv(name)
	if !set {
		at := pandoc.Setting{Key: name, File: f.path, Position: in.at}
		f.Warnings = append(f.Warnings, Warning(at, "the environment variable %q is not set", name))
	}
	return value
}
