// Package bibliography lists the works in a bibliography, with as much of each as
// an editor shows. Formatting them is left to citeproc.
package bibliography

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/goccy/go-json"
	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Work is one entry. All but Key may be empty.
type Work struct{ Key, Title, Authors, Year string }

// String returns "Doe and Roe (2020). Title".
func (w Work) String() string {
	who := w.Authors
	if w.Year != "" {
		who = strings.TrimSpace(who + " (" + w.Year + ")")
	}
	if who == "" || w.Title == "" {
		return cmp.Or(who, w.Title, w.Key)
	}
	return strings.TrimSuffix(who, ".") + ". " + w.Title
}

// ErrFormat says that a file is in a format, such as RIS, that only pandoc reads.
var ErrFormat = errors.New("the format is not BibTeX, CSL JSON or CSL YAML")

// Parse reads a file in the format that the suffix of its name stands for.
func Parse(ctx context.Context, name, text string) ([]Work, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".bib", ".bibtex", ".biblatex":
		return parseBibTeX(text), nil
	case ".json":
		return parseJSON(text)
	case ".yaml", ".yml":
		return parseYAML(ctx, text)
	}
	return nil, ErrFormat
}

// Find returns where a key is defined in a file of any of the formats, or 0.
func Find(text, key string) int {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(key, ""))
	definition := regexp.MustCompile(`(?:@\w+\s*[{(]|\bid["']?\s*[:=])\s*["']?(` + quoted + `)(?:[\s,"'}]|$)`)
	if match := definition.FindStringSubmatchIndex(text); match != nil {
		return match[2]
	}
	return 0
}

// FromMetadata returns the works under the key "references".
func FromMetadata(meta ast.MetaMap) []Work {
	var works []Work
	for _, item := range meta.List("references") {
		fields, _ := item.(ast.MetaMap)
		var work Work
		if work.Key, _ = fields.Text("id"); work.Key == "" {
			continue
		}
		work.Title, _ = fields.Text("title")
		var names []string
		for _, author := range fields.List("author") {
			if parts, ok := author.(ast.MetaMap); ok {
				names = append(names, strings.Join(append(parts.Strings("family"), parts.Strings("literal")...), " "))
			} else {
				names = append(names, ast.PlainText(author))
			}
		}
		work.Authors, work.Year = shortList(names), yearIn(strings.Join(fields.Strings("issued"), " "))
		works = append(works, work)
	}
	return works
}

// parseYAML takes metadata with "references", or just their list.
func parseYAML(ctx context.Context, text string) ([]Work, error) {
	var list []yaml.Node
	if yaml.Unmarshal([]byte(text), &list) == nil {
		wrapped, err := yaml.Marshal(map[string][]yaml.Node{"references": list})
		if err != nil {
			return nil, err
		}
		text = string(wrapped)
	}
	meta, _, err := reader.ParseMetadata(ctx, reader.Options{}, reader.Source{Text: text})
	return FromMetadata(meta), err
}

// field is the text of a string, or any other JSON as it is written: CSL lets a number
// stand for a string, and has several forms of date.
type field string

func (f *field) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(f)) != nil {
		*f = field(data)
	}
	return nil
}

// name is a person, who may be just a string.
type name string

func (n *name) UnmarshalJSON(data []byte) error {
	var parts struct{ Family, Literal field }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(n))
	}
	*n = name(cmp.Or(parts.Family, parts.Literal))
	return nil
}

// parseJSON takes a list of works, or an object that has it under "items".
func parseJSON(text string) (works []Work, err error) {
	var file struct {
		Items []struct {
			ID, Title, Issued field
			Author            []name
		}
	}
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		err = json.Unmarshal([]byte(text), &file)
	} else {
		err = json.Unmarshal([]byte(text), &file.Items)
	}
	if err == nil && file.Items == nil {
		err = errors.New("CSL JSON is a list of works")
	}
	for _, item := range file.Items {
		names := make([]string, len(item.Author))
		for i, author := range item.Author {
			names[i] = string(author)
		}
		if item.ID != "" {
			works = append(works, Work{string(item.ID), string(item.Title), shortList(names), yearIn(string(item.Issued))})
		}
	}
	return works, err
}

func shortList(names []string) string {
	if len(names) > 2 {
		return names[0] + " et al."
	}
	return strings.Join(names, " and ")
}

// yearIn returns the first number in a date that is too large for a day.
func yearIn(date string) string {
	for digits := range strings.FieldsFuncSeq(date, func(r rune) bool { return r < '0' || r > '9' }) {
		if number, err := strconv.Atoi(digits); err == nil && number > 31 {
			return digits
		}
	}
	return ""
}
