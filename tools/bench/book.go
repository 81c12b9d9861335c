package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const bookPages, bookPageSize = 100, 10_000

// book times a book in Markdown against mdBook, and cited pages against one of them.
func (b *bench) book() error {
	if err := errors.Join(b.writeMarkdownBook(), b.writeCitedBook()); err != nil {
		return err
	}
	site := func(inputs string) command {
		return command{b.path("filter-runner"), "--pandoc", b.pandoc, "-s", "--copy-assets", "--output-dir", b.path("book-site"), b.path(inputs)}
	}
	printHead("Job", "Time", "Compared with", "Time", "Ratio")
	times, err := medians(b.runs, site("book/src"), command{"mdbook", "build", b.path("book")})
	if err != nil {
		return err
	}
	printRow("A book of 100 pages and 1 MB", milliseconds(times[0]), "mdBook", milliseconds(times[1]),
		fmt.Sprintf("%.2f times as fast", times[1].Seconds()/times[0].Seconds()))
	if times, err = medians(b.runs, site("cited"), site("cited/000.dj")); err != nil {
		return err
	}
	printRow("100 pages with 5 citations each, of 100 works", milliseconds(times[0]), "one of them", milliseconds(times[1]),
		fmt.Sprintf("%.2f times as long", times[0].Seconds()/times[1].Seconds()))
	return nil
}

// bookBodies cuts a text into pages, between paragraphs and outside code.
func bookBodies(text string) (bodies []string) {
	paragraphs, next := strings.SplitAfter(text+"\n\n", "\n\n"), 0
	for range bookPages {
		var body string
		for fences := 0; len(body) < bookPageSize || fences%2 == 1; next++ {
			paragraph := paragraphs[next%len(paragraphs)]
			body, fences = body+paragraph, fences+strings.Count("\n"+paragraph, "\n```")
		}
		bodies = append(bodies, body)
	}
	return bodies
}

// writeMarkdownBook gives each page three blocks of code and five formulas, all different.
func (b *bench) writeMarkdownBook() error {
	text, err := exec.Command(b.pandoc, "-f", "djot", "-t", "gfm-raw_html", b.files[0]).Output()
	if err != nil {
		return err
	}
	files := map[string]string{"book.toml": "[book]\ntitle = \"Book\"\n\n[output.html]\nmathjax-support = true\n"}
	for i, body := range bookBodies(string(text)) {
		page := fmt.Sprintf("# Page %d\n\n", i)
		for j, code := range []string{
			"go\n// sum adds the numbers below n.\nfunc sum(n int) (total int) {\n\tfor i := range n {\n\t\ttotal += i * %d\n\t}\n\treturn total\n}",
			"python\ndef mean(values):\n    \"\"\"Return the mean.\"\"\"\n    total = sum(v for v in values if v > %d)\n    return total / len(values)",
			"rust\nfn main() {\n    let names = vec![\"a\", \"b\"];\n    for name in &names {\n        println!(\"{name}: {}\", %d);\n    }\n}",
		} {
			page += fmt.Sprintf("```"+code+"\n```\n\n", 3*i+j)
		}
		page += fmt.Sprintf("With $x_{%d}$, $\\alpha^{%[1]d}$ and $\\sqrt{%[1]d}$:\n\n$$\\sum_{i=0}^{%[1]d} \\frac{1}{i!}$$\n\n$$\\int_0^{%[1]d} e^{-t}\\,dt$$\n\n", i)
		name := fmt.Sprintf("part%d/%03d.md", i/10, i)
		files["src/"+name] = page + body
		files["src/SUMMARY.md"] += fmt.Sprintf("%s- [Page %d](%s)\n", strings.Repeat("  ", min(i%10, 1)), i, name)
	}
	return b.writeAll("book", files)
}

func (b *bench) writeCitedBook() error {
	text, err := os.ReadFile(b.files[0])
	if err != nil {
		return err
	}
	files := map[string]string{}
	for i, body := range bookBodies(string(text)) {
		files["works.bib"] += fmt.Sprintf("@book{w%d, author={Author%d, Ann}, title={Work %[1]d}, publisher={Press}, year=%[3]d}\n", i, i/2, 2000+i/2%20)
		page := fmt.Sprintf("---\nbibliography: works.bib\n---\n# Page %d\n\n", i)
		for j := range 5 {
			page += fmt.Sprintf("A claim [@w%d, p. %d].\n", (i+17*j)%bookPages, j+1)
		}
		files[fmt.Sprintf("%03d.dj", i)] = page + "\n" + body
	}
	return b.writeAll("cited", files)
}

func (b *bench) writeAll(folder string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(b.path(folder), filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			return err
		}
	}
	return nil
}
