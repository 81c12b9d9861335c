package site

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Reference returns the target of a link such as [text][label] in the page at path from,
// which does not define the label. As in a book, that is the first definition in another
// page, or else the first heading with that text. The first call reads the
// pages.
func (s *Site) Reference(from, label string) (_ ast.Target, found bool) {
	return s.reference(from, label, func(*Page) error { return nil })
}

// reference passes over the pages for which check has an error.
func (s *Site) reference(from, label string, check func(*Page) error) (_ ast.Target, found bool) {
	key := labelKey(label)
	for _, d := range s.definers()[key] {
		if d.page.Path == from || check(d.page) != nil {
			continue
		}
		if target, ok := d.targets()[key]; ok {
			target.URL = s.moveURL(d.page.Path, from, target.URL)
			return target, true
		}
	}
	return ast.Target{}, false
}

// moveURL returns the URL that means in the page at path to what url does in that at from.
// A bare #id stays as it is.
func (s *Site) moveURL(from, to, url string) string {
	t := s.locate(from, url)
	if t.Path == "" || t.file == "" || strings.HasPrefix(t.file, "/") {
		return url
	}
	if t.Page == nil && !IsDocument(t.Path) {
		t.Path, _ = s.Picture(from, url)
	}
	return ident.RelativeURL(to, t.Path) + t.rest
}

func labelKey(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }

// definer is a page with lines that look like definitions or headings.
type definer struct {
	page    *Page
	targets func() map[string]ast.Target // by labelKey
}

// findDefiners goes by the look of lines, so that only pages that may have a label are
// parsed for it.
func (s *Site) findDefiners() map[string][]*definer {
	byDefinition, byHeading := map[string][]*definer{}, map[string][]*definer{}
	for _, page := range s.Pages {
		var labels []string
		var previous string
		d := &definer{page, sync.OnceValue(func() map[string]ast.Target { return s.targetsIn(page, labels) })}
		add := func(to map[string][]*definer, label string) {
			if key := labelKey(label); key != "" && !strings.ContainsAny(label, "[]\\") {
				to[key], labels = append(to[key], d), append(labels, strings.Clone(label))
			}
		}
		for line := range strings.Lines(s.textOf(page)) {
			line = strings.TrimSpace(line)
			if label, _, ok := strings.Cut(line, "]:"); ok && strings.HasPrefix(label, "[") && !strings.HasPrefix(label, "[^") {
				add(byDefinition, label[1:])
			} else if strings.HasPrefix(line, "#") {
				add(byHeading, headingLabel(page, line))
			} else if len(line) > 2 && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == "") {
				add(byHeading, headingLabel(page, previous))
			}
			previous = line
		}
	}
	for key, definers := range byHeading {
		byDefinition[key] = append(byDefinition[key], definers...)
	}
	return byDefinition
}

// headingLabel returns the likely label of a heading. Markdown's has its markup.
func headingLabel(page *Page, line string) string {
	line, _, _ = strings.Cut(line, " {")
	if pipeline.FormatOf(page.Path) == "djot" {
		line = strings.Map(func(r rune) rune {
			if strings.ContainsRune("*_`", r) {
				return -1
			}
			return r
		}, line)
	}
	return strings.TrimSpace(strings.TrimLeft(line, "#"))
}

// targetsIn has the reader resolve a link to each label in a page. A #link gets the
// name of the page, unless its target is elsewhere.
func (s *Site) targetsIn(page *Page, labels []string) map[string]ast.Target {
	found, _ := pipeline.ReaderNamed(pipeline.FormatOf(page.Path))
	markup, _ := found.(pipeline.Markup)
	links := reader.Source{Text: "a [a][" + strings.Join(labels, "]\n\na [a][") + "]\n"}
	doc, warnings, err := reader.Parse(context.Background(), reader.Options{Format: markup.Format}, reader.Source{Text: s.textOf(page)}, links)
	if err != nil || len(doc.Blocks) < len(labels) {
		return nil
	}
	targets, isElsewhere := map[string]ast.Target{}, map[string]bool{}
	for _, warning := range warnings {
		if warning.Code == reader.CodeMissingTarget {
			isElsewhere[warning.Subject] = true
		}
	}
	for i, block := range slices.Backward(doc.Blocks[len(doc.Blocks)-len(labels):]) {
		for link := range ast.All[*ast.Link](block) {
			if strings.HasPrefix(link.URL, "#") && !isElsewhere[link.URL] {
				link.URL = ident.RelativeURL(page.Path, page.Path) + link.URL
			}
			if link.URL != "" {
				targets[labelKey(labels[i])] = ast.Target{URL: strings.Clone(link.URL), Title: strings.Clone(link.Title)}
			}
		}
	}
	return targets
}

// textOf returns the source of a page in Djot or Markdown. It is empty for any other, and
// for one whose conversion is going to fail.
func (s *Site) textOf(page *Page) string {
	if page.Err != nil || !IsDocument(page.Path) || page.size == 0 || page.size > reader.DefaultMaxSize {
		return ""
	}
	saved, _ := fs.ReadFile(s.fsys, s.file(page.Path))
	text, _ := charset.Decode(page.Name, string(saved))
	return text
}
