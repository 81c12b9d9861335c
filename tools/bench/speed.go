package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// comparison is a job that we and another program both do.
type comparison struct {
	job, against string
	ours, theirs command
}

func (b *bench) speed() error {
	printHead("Job", "File", "Time", "Against", "Its time", "Ratio")
	for _, file := range b.files {
		comparisons, err := b.comparisons(file)
		if err != nil {
			return err
		}
		for _, c := range comparisons {
			times, err := medians(b.runs, c.ours, c.theirs)
			if err != nil {
				return err
			}
			ratio := times[1].Seconds() / times[0].Seconds()
			printRow(c.job, filepath.Base(file), milliseconds(times[0]), c.against, milliseconds(times[1]),
				fmt.Sprintf("%.1f× faster", ratio))
		}
	}
	return b.startUp()
}

func (b *bench) comparisons(file string) ([]comparison, error) {
	ours, runner := b.path("djot2pandoc"), b.path("filter-runner")
	json, markdown, cat := b.path("doc.json"), b.path("doc.md"), b.path("cat-filter")
	for _, prepare := range []command{
		{b.pandoc, "-f", "djot", file, "-t", "json", "-o", json},
		{b.pandoc, "-f", "djot", file, "-t", "gfm-raw_html", "--wrap=preserve", "-o", markdown},
	} {
		if _, err := prepare.once(); err != nil {
			return nil, err
		}
	}
	// A filter is given the name of the format, which cat would take for a file.
	if err := os.WriteFile(cat, []byte("#!/bin/sh\nexec cat\n"), 0o755); err != nil {
		return nil, err
	}
	filters := slices.Repeat(command{"-F", cat}, 3)
	convert := func(program, from, to, input string) command { return command{program, "-f", from, "-t", to, input} }
	return []comparison{
		{"Djot → JSON", "pandoc", convert(ours, "djot", "json", file), convert(b.pandoc, "djot", "json", file)},
		{"Djot → HTML", "goldmark", convert(ours, "djot", "html", file), command{b.path("goldmark"), markdown}},
		{"JSON → JSON", "pandoc", convert(ours, "json", "json", json), convert(b.pandoc, "json", "json", json)},
		{"Djot → 3 filters → HTML", "pandoc",
			append(convert(runner, "djot", "html", file), filters...), append(convert(b.pandoc, "djot", "html", file), filters...)},
		{"Markdown → JSON", "pandoc", convert(ours, "gfm", "json", markdown), convert(b.pandoc, "gfm", "json", markdown)},
	}, nil
}

func (b *bench) startUp() error {
	line := b.path("line.dj")
	if err := os.WriteFile(line, []byte("Hello, _world_.\n"), 0o644); err != nil {
		return err
	}
	times, err := medians(b.runs, command{b.path("djot2pandoc"), line}, command{b.path("empty")})
	if err != nil {
		return err
	}
	ratio := times[0].Seconds() / times[1].Seconds()
	printRow("Djot → JSON", "one line", milliseconds(times[0]), "an empty Go program", milliseconds(times[1]),
		fmt.Sprintf("%.1f× its time", ratio))
	return nil
}

// pageStart gives each page of the site things to number, and references to others'.
const pageStart = "{#sec:p%d}\n# Page\n\n{#fig:p%[1]d}\n![](a.png)\n^ A picture.\n\n{#tbl:p%[1]d}\n| a |\n^ A table.\n\nSee @fig:p%d, @tbl:p%[2]d and @sec:p%[2]d.\n\n"

// site builds pages that are cut from the first file.
func (b *bench) site() error {
	const pages, pageSize = 1000, 10_000
	text, err := os.ReadFile(b.files[0])
	if err != nil {
		return err
	}
	paragraphs := strings.SplitAfter(string(text)+"\n\n", "\n\n")
	if err := os.Mkdir(b.path("pages"), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(b.path("pages"), "a.png"), nil, 0o644); err != nil {
		return err
	}
	next := 0
	for i := range pages {
		page := fmt.Appendf(nil, pageStart, i, (i+1)%pages)
		for ; len(page) < pageSize; next++ {
			page = append(page, paragraphs[next%len(paragraphs)]...)
		}
		if err := os.WriteFile(filepath.Join(b.path("pages"), fmt.Sprint(i, ".dj")), page, 0o644); err != nil {
			return err
		}
	}
	plain := command{b.path("djot2pandoc"), "-s", "-t", "html", "--output-dir", b.path("site"), b.path("pages")}
	times, err := medians(b.runs, plain, append(slices.Clone(plain), "--crossref"))
	if err != nil {
		return err
	}
	printHead("Job", "Time")
	printRow("A site of 1,000 pages of 10 kB", milliseconds(times[0]))
	ratio := times[1].Seconds() / times[0].Seconds()
	printRow("The same with `--crossref`", fmt.Sprintf("%s, %.2f×", milliseconds(times[1]), ratio))
	return nil
}
