package defaults

import (
	"maps"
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
	keys map[string]key
}

// settings returns what a key and its value stand for: one setting, or for
// "filters" one each.
func (f *file) settings(entry field) ([]Setting, error) {
	if f.keys == nil {
		f.keys = keys()
	}
	key, known := f.keys[entry.key]
	if !known {
		return nil, f.unknown(entry)
	}
	s := Setting{Key: entry.key, Flag: key.flag, File: f.path, Position: entry.at}
	v := entry.value
	var err error
	switch {
	case v.kind == null:
	case key.shape == filters:
		return f.filters(s, v)
	case key.shape == mathMethod:
		err = f.mathMethod(&s, v)
	case key.shape == aMapping:
		err = f.mapping(&s, v)
	default:
		err = f.scalars(&s, v, key.shape)
	}
	if err != nil {
		return nil, err
	}
	s.JSON = string((&value{kind: mapping, fields: []field{entry}}).appendJSON(nil))
	return []Setting{s}, nil
}

func (f *file) unknown(field field) error {
	names := slices.Sorted(maps.Keys(f.keys))
	meant := suggest.Closest(field.key[:min(len(field.key), 100)], names)
	for _, name := range names {
		if f.keys[name].flag == field.key {
			meant = name
		}
	}
	err := failure(f.path, field.at, "unknown key %q", field.key)
	if err.Subject = field.key; meant != "" {
		err.Message += "; did you mean " + strconv.Quote(meant) + "?"
	} else {
		err.Hint = "A defaults file holds options. Fields such as title and author go under the key metadata."
	}
	return err
}

func (f *file) wants(s *Setting, v *value, what string) error {
	return failure(f.path, v.at, "%s wants %s", s.Key, what)
}

// scalars reads a value that is one scalar or a list of them.
func (f *file) scalars(s *Setting, v *value, of shape) error {
	items := []*value{v}
	if v.kind == list && slices.Contains([]shape{numbers, texts, paths, pairs}, of) {
		items, s.Values = v.items, []string{}
	}
	for _, item := range items {
		switch of {
		case aSwitch:
			if item.kind != boolean {
				return f.wants(s, item, "true or false, without quotes")
			}
		case aNumber, numbers:
			if _, err := strconv.Atoi(item.text); item.kind != number || err != nil {
				return f.wants(s, item, "a whole number, without quotes")
			}
		case pairs:
			if len(item.items) != 2 || item.items[0].kind != text || item.items[1].kind != text {
				return f.wants(s, item, `a list of pairs such as ["User-Agent", "Mozilla/5.0"]`)
			}
			item.text = item.items[0].text + ":" + item.items[1].text
		default:
			if item.kind != text {
				return f.wants(s, item, "text; put it in quotes if it looks like a number, a list or true")
			}
			if of == paths {
				s.Paths = append(s.Paths, Path{item.text, item.at})
			}
			if of == aPath || of == paths {
				item.text = f.interpolate(item)
			}
		}
		s.Values = append(s.Values, item.text)
	}
	return nil
}

func (f *file) mapping(s *Setting, v *value) error {
	if v.kind != mapping {
		return f.wants(s, v, "a mapping, with lines such as key: value")
	}
	s.Values = []string{}
	for _, field := range v.fields {
		s.Values = append(s.Values, field.key)
	}
	if s.Flag == "metadata" {
		s.Metadata = v.metaMap()
	}
	return nil
}

// mathMethod gives the value the form of the flag's: "katex" or "katex:URL".
func (f *file) mathMethod(s *Setting, v *value) error {
	method, url := v, v.get("url")
	if v.kind == mapping {
		method = v.get("method")
	}
	if !slices.Contains([]string{"plain", "mathml", "webtex", "mathjax", "katex", "gladtex"}, method.text) || url.kind != text && url.kind != null {
		return f.wants(s, v, "plain, mathml, webtex, mathjax, katex or gladtex, alone or under method, with an optional url")
	}
	s.Values = []string{strings.TrimSuffix(method.text+":"+url.text, ":")}
	return nil
}

// filters returns a setting of the flag "filter", "lua-filter" or "citeproc" for
// each item.
func (f *file) filters(s Setting, v *value) ([]Setting, error) {
	const want = "a list of paths, or of mappings with a type (lua, json or citeproc) and a path"
	if v.kind != list {
		return nil, f.wants(&s, v, want)
	}
	var settings []Setting
	for _, item := range v.items {
		path, kind := item, item.get("type").text
		if item.kind == mapping {
			path = item.get("path")
		}
		switch {
		case kind == "citeproc", kind == "" && path.text == "citeproc":
			s.Flag, s.Values = "citeproc", []string{"true"}
		case path.kind != text || kind != "" && kind != "lua" && kind != "json":
			return nil, f.wants(&s, item, want)
		case kind == "lua", kind == "" && strings.HasSuffix(path.text, ".lua"):
			s.Flag, s.Values = "lua-filter", []string{f.interpolate(path)}
		default:
			s.Flag, s.Values = "filter", []string{f.interpolate(path)}
		}
		s.Position = item.at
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
		if dir, err := filepath.Abs(filepath.Dir(f.path)); err == nil {
			return dir
		}
		return filepath.Dir(f.path)
	case "USERDATA":
		return pandoc.DataDir(f.DataDir)
	}
	value, set := os.LookupEnv(name)
	if !set {
		at := Setting{Key: name, File: f.path, Position: in.at}
		f.Warnings = append(f.Warnings, at.Diagnostic("the environment variable %q is not set", name))
	}
	return value
}
