package site_test

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/site"
)

const works = `---
lang: en-US
references:
- {id: a, type: book, title: Alpha, author: [{family: Doe}], issued: 2001}
- {id: b, type: book, title: Beta, author: [{family: Doe}], issued: 2001}
- {id: c, type: book, title: Gamma, author: [{family: Roe}], issued: 1999}
---
`

func citeproc(t *testing.T) filter.Filter {
	return external.NewRunner(external.Options{Pandoc: testenv.Tool(t, testenv.Pandoc)}).Citeproc()
}

// dump leaves out the empty words that citeproc leaves here and there.
func dump(blocks []ast.Block) string {
	return regexp.MustCompile(` *Str ""\n`).ReplaceAllString(ast.Dump(&ast.Document{Blocks: blocks}), "")
}

func TestCitationsAreThoseOfTheBook(t *testing.T) {
	chapters := []string{
		works + "One [@b]. \"Quoted\" [@b], and _so [@c; @a]_; @a says[^n] so[^m].\n\n[^n]: Plain.\n\n[^m]: See [@c] and @b. Then.",
		"[@b] and [@b], or [@a] and\n[@c]!\n\n# On @a\n\n| [@c] |\n\nLast[^n]\n\n[^n]: [@a] only.",
		"::: {#refs}\nBefore.\n:::",
	}
	files := tree{"1.dj": chapters[0], "2.dj": chapters[1], "3.dj": chapters[2]}
	blocksOf := func(json string) []ast.Block {
		doc, _, err := pandocjson.Decode(strings.NewReader(json), pandocjson.DecodeOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for link := range ast.All[*ast.Link](doc) {
			link.URL = strings.TrimPrefix(link.URL, "3.json")
		}
		return doc.Blocks
	}
	for _, style := range []string{"", "numeric.csl", "note.csl"} {
		p := pipeline.Pipeline{Writer: pipeline.JSON{}, Metadata: ast.MetaMap{}}
		if style != "" {
			file, _ := filepath.Abs(filepath.Join("testdata", style))
			p.Metadata["csl"] = ast.MetaString(file)
		}
		out, messages := build(t, site.Builder{Pipeline: p, Citeproc: citeproc(t)}, files, site.Options{Suffix: ".json"})
		equal(t, messages, nil)
		contains(t, out["3.json"], "Gamma")

		var book strings.Builder
		job := pipeline.Job{Output: &book}
		pages := &ast.Document{}
		for i, name := range []string{"1", "2", "3"} {
			job.Inputs = append(job.Inputs, pipeline.Input{Name: name + ".dj", Reader: strings.NewReader(chapters[i])})
			pages.Blocks = append(pages.Blocks, blocksOf(out[name+".json"])...)
		}
		p.Filters, p.Metadata["link-citations"] = []filter.Filter{citeproc(t)}, ast.MetaBool(true)
		if err := p.Run(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		equal(t, dump(pages.Blocks), dump(blocksOf(book.String())))
	}
}

func TestFootnotesCountOnInANoteStyle(t *testing.T) {
	files := tree{"1.dj": works + "A[^n]\n\n[^n]: Plain.", "2.dj": "B[^n]\n\n[^n]: [@c]", "3.dj": "C[^n]\n\n[^n]: Plain.", "4.dj": "D[^n]\n\n[^n]: [@c]"}
	b := site.Builder{Citeproc: citeproc(t)}
	out, _ := build(t, b, files, site.Options{})
	contains(t, out["4.html"], "<sup>1</sup>", "<ol>")

	style, _ := filepath.Abs(filepath.Join("testdata", "note.csl"))
	b.Pipeline.Metadata = ast.MetaMap{"csl": ast.MetaString(style)}
	out, messages := build(t, b, files, site.Options{})
	equal(t, messages, nil)
	contains(t, out["2.html"], "<sup>2</sup>", `<ol start="2">`)
	contains(t, out["3.html"], "<sup>3</sup>")
	contains(t, out["4.html"], "<sup>4</sup>", "Roe, note 2")
}

func TestEachPageEndsWithItsOwnWorks(t *testing.T) {
	files := tree{
		"1.dj": works + "[@a]", "2.md": "[@b]\n\n[@gone]\n\n# Sources", "3.dj": "No citation.",
		"4.dj": "---\nnocite: '@*'\nreference-section-title: All\n---\n",
		"5.dj": "---\nreferences: [{id: a, type: book, title: Other, author: [{family: Poe}], issued: 1845}]\n---\n[@a]",
	}
	out, messages := build(t, site.Builder{Citeproc: citeproc(t)}, files, site.Options{})
	equal(t, len(messages), 1)
	contains(t, messages[0], "2.md:3:", "gone not found")
	for name, want := range map[string]int{"1.html": 1, "2.html": 1, "3.html": 0, "4.html": 3, "5.html": 1} {
		equal(t, strings.Count(out[name], "csl-entry"), want)
	}
	contains(t, out["1.html"], "(Doe 2001a)", "Alpha")
	contains(t, out["2.html"], "(Doe 2001b)", "Beta", "unnumbered")
	contains(t, out["4.html"], ">All</h1>")
	contains(t, out["5.html"], "(Poe 1845)")
}

func TestCiteprocReadsTheSitesOwnFiles(t *testing.T) {
	files := tree{"c/a.dj": "---\nbibliography: r.bib\n---\n[@a]", "r.bib": "@book{a, author={Doe}, year=2001}"}
	out, messages := build(t, site.Builder{Citeproc: citeproc(t)}, files, site.Options{})
	equal(t, messages, nil)
	contains(t, out["c/a.html"], "(Doe 2001)")
}

func TestCiteprocRunsOnlyWhenACitationChanges(t *testing.T) {
	runs := 0
	b := site.Builder{Cache: &site.Cache{}, Citeproc: filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		for cite := range ast.All[*ast.Cite](doc) {
			cite.Inlines = ast.Words("cited")
		}
		runs++
		return nil
	})}
	files := tree{"a.dj": "---\nbibliography: r.bib\n---\nOne [@a].", "b.dj": "Two [@b].", "r.bib": "1"}
	for _, step := range []struct {
		name, text string
		runs       int
	}{{"c.dj", "", 1}, {"b.dj", "# New\n\nOther words [@b]. More.", 1}, {"b.dj", "Two [@c].", 2}, {"r.bib", "2", 3}} {
		files[step.name] = step.text
		out, _ := build(t, b, files, site.Options{})
		contains(t, out["b.html"], "cited.")
		equal(t, runs, step.runs)
	}
}

func TestAFailureOfCiteprocIsToldOnce(t *testing.T) {
	fail := filter.Func(func(context.Context, *ast.Document, filter.Env) error { return errors.New("no such style") })
	out, messages := build(t, site.Builder{Citeproc: fail}, tree{"a.dj": works + "[@a]", "b.dj": "[@b]", "c.dj": "c"}, site.Options{})
	equal(t, names(out), "c.html")
	equal(t, messages, []string{"a.dj: error: no such style"})
}
