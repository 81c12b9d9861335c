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
		meta, _, err := reader.ParseMetadata(ctx, reader.Options{}, reader.Source{Text: text})
		return FromMetadata(meta), err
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

func parseJSON(text string) ([]Work, error) {
	// Keys may be numbers, and dates have several forms.
	var items []struct {
		ID, Issued json.RawMessage
		Title      string
		Author     []struct{ Family, Literal string }
	}
	if err := json.Unmarshal([]byte(text), &items); err != nil {
		return nil, err
	}
	var works []Work
	for _, item := range items {
		work := Work{Title: item.Title, Year: yearIn(string(item.Issued))}
		if json.Unmarshal(item.ID, &work.Key) != nil {
			work.Key = string(item.ID)
		}
		names := make([]string, len(item.Author))
		for i, author := range item.Author {
			names[i] = cmp.Or(author.Family, author.Literal)
		}
		if work.Authors = shortList(names); work.Key != "" {
			works = append(works, work)
		}
	}
	return works, nil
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
