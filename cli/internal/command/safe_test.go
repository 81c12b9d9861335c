//go:build unix

package command_test

import (
	"archive/zip"
	"cmp"
	"encoding/base64"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

const secret = "TOPSECRET"

// unzipped returns the content of a file, or of all parts of an archive.
func unzipped(t *testing.T, path string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		return testenv.ReadFile(t, path)
	}
	defer archive.Close()
	var all strings.Builder
	for _, part := range archive.File {
		data, err := fs.ReadFile(archive, part.Name)
		must(t, err)
		all.Write(data)
	}
	return all.String()
}

// forbiddenServer returns the URL of a server that fails the test if it is asked anything.
func forbiddenServer(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) }))
	t.Cleanup(server.Close)
	t.Setenv("no_proxy", "127.0.0.1")
	return server.URL
}

func TestSafeConfinesPictures(t *testing.T) {
	const hidden = dot + secret
	server := forbiddenServer(t)
	enter(t, tree{"top.gif": hidden, "own.gif": hidden, "doc/.hidden.gif": hidden, "doc/.git/a.gif": hidden, "doc/own.gif": dot + "MINE",
		"doc/loads.svg": `<svg xmlns="http://www.w3.org/2000/svg"><image href="` + server + `/a.png"/></svg>`, "doc/refs.bib": `@book{a, title={\includegraphics{top.gif}}}`})
	must(t, os.Symlink("../top.gif", "doc/link.gif"))
	must(t, os.Symlink(".hidden.gif", "doc/alias.gif"))
	top, err := filepath.Abs("top.gif")
	must(t, err)
	text := "---\ntitle: '![](../top.gif)'\ncover-image: top.gif\nstylesheet: ../top.gif\nbibliography: refs.bib\n---\n![](own.gif) [@a] ![![](../top.gif)](../top.gif)"
	for _, url := range []string{"../top.gif", "top.gif", "%2e%2e/top.gif", top, "file://" + top, ".hidden.gif", ".git/a.gif", "link.gif", "alias.gif", "loads.svg", server + "/b.gif"} {
		text += "\n![kept](" + url + ")"
	}
	testenv.WriteFile(t, ".", "doc/a.dj", text)
	testenv.WriteFile(t, ".", "doc/a.md", text)
	encoded := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for _, args := range []string{"doc/a.dj -o out.docx", "doc/a.md -o out.epub", "doc/a.dj -s --embed-resources -o out.html"} {
		got := run(t, withPandoc(t)+"--safe -C "+args, "")
		equal(t, got.Status, report.OK)
		contains(t, got.Stderr, `warning: the picture "../top.gif" is left out`, `"loads.svg" is left out`)
		output := unzipped(t, args[strings.LastIndex(args, " ")+1:])
		equal(t, strings.Contains(output, secret) || strings.Contains(output, encoded(hidden)), false)
		equal(t, strings.Contains(output, "MINE") || strings.Contains(output, encoded(dot+"MINE")), true)
		equal(t, strings.Count(output, "kept"), 11)
	}
	contains(t, run(t, withPandoc(t)+"--safe -o out.docx", "![](top.gif)").Stderr, `<stdin>:1:1: warning: the picture "top.gif"`)
	typst := run(t, withPandoc(t)+"--safe -t typst doc/a.dj", "").Stdout
	equal(t, strings.Count(typst, "image("), 1)
	contains(t, typst, `/doc/own.gif"`)
	succeeds(t, withPandoc(t)+"--safe -o out.docx --resource-path doc", "![](own.gif)")
	contains(t, succeeds(t, withPandoc(t)+"--safe -t pandoc:html", "![]("+server+"/c.gif)"), "<img")
}

func TestSafeConfinesCiteproc(t *testing.T) {
	server := forbiddenServer(t)
	enter(t, tree{"refs.bib": "@book{a, author={" + secret + "}}", "doc/own.bib": "@book{a, author={Mine}}", "m.yaml": "bibliography: refs.bib",
		"doc/child.csl": `<style xmlns="http://purl.org/net/xbiblio/csl"><info><link rel="independent-parent" href="` + server + `/p"/></info></style>`})
	command := withPandoc(t) + "--safe -C "
	for fields, want := range map[string]string{
		"bibliography: ../refs.bib": "a?", "bibliography: [refs.bib, own.bib]": "Mine", "bibliography: " + server + "/r.bib": "a?",
		"bibliography: own.bib\ncsl: child\ncitation-abbreviations: " + server + "/a": "Mine",
	} {
		for _, name := range []string{"doc/a.dj", "doc/a.md"} {
			testenv.WriteFile(t, ".", name, "---\n"+fields+"\n---\n[@a]")
			got := run(t, command+name, "")
			contains(t, got.Stdout, want)
			contains(t, got.Stderr, "is left out")
		}
	}
	testenv.WriteFile(t, ".", "doc/a.md", "[@a]")
	for _, args := range []string{"--bibliography refs.bib", "--metadata-file m.yaml -t plain"} {
		contains(t, succeeds(t, command+"doc/a.md "+args, ""), secret)
	}
}

func TestSafeKeepsTeXFromReading(t *testing.T) {
	command := withPandoc(t) + "--safe -s -t latex"
	for _, text := range []string{
		"$`\\input{x}`", "$`^^5cinput{x}`", "$`\\csname input\\endcsname{x}`", "$`\\begin{input}{x}`", "$`\\begin {def}\\a{x}`", "$`\\text{\\InputIfFileExists{x}}`",
		"$`\\newcommand{\\frac}{x}`", "```\n\\end{verbatim}\\input{x}\n```", "``` =latex\n\\end{verbatim}\\input{x}\n```",
		"---\nlogo: x\ndocumentclass: input{x}\n---\n",
	} {
		got := run(t, command, text)
		equal(t, got.Status, report.OK)
		for _, active := range []string{`\input{`, `input{x}}`, "^^5c", `\csname input`, "{input}", "{def}", `\InputIf`, `\newcommand{\frac}`} {
			if strings.Contains(got.Stdout, active) {
				t.Errorf("%q: the output has %s", text, active)
			}
		}
	}
	const ordinary = `\begin{aligned} \frac{a}{b} \bullet \text{if } x^2 \\ \alpha\,\left( y \right) \end{aligned}`
	contains(t, succeeds(t, command+" -M documentclass=book", "$$`"+ordinary+"`"), ordinary, "{book}")
	equal(t, strings.Contains(succeeds(t, withPandoc(t)+"--safe -s -t typst", "---\nfontsize: 1\ncolumns: read(x)\nkeywords: [read(x)]\n---\n{class=\"```#read(x)\"}\n```\na\n```"), "read("), false)
}

func TestSafeExtractsMediaUnderNamesOfItsOwn(t *testing.T) {
	kept := tree{"Makefile": "mine", "logo.gif": "mine", "a.ipynb": `{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [{
		"cell_type": "markdown", "metadata": {}, "source": "![a](attachment:Makefile) ![b](attachment:logo.gif) ![c](attachment:c.svg)",
		"attachments": {"Makefile": {"image/gif": "R0lG"}, "logo.gif": {"image/gif": "R0lG"}, "c.svg": {"image/svg+xml": "<svg/>"}}}]}`}
	for _, format := range []string{"html", "markdown"} {
		enter(t, kept)
		page := succeeds(t, withPandoc(t)+"--safe a.ipynb --extract-media . -t "+format, "")
		after := readTree(t, ".")
		equal(t, len(after), len(kept)+1)
		for name, content := range after {
			if kept[name] == "" {
				contains(t, page, name)
			}
			equal(t, content, cmp.Or(kept[name], "GIF"))
		}
	}
}
