//go:build unix

package command_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// The contract: where pandoc writes, "filter-runner doc.dj ARGS" gives what pandoc
// gives for ARGS on our tree. Each side runs in a copy of testdata/project, where for
// pandoc doc.dj holds that tree, and then all that the two print and write is compared.

type contractRow struct {
	name, args string
	// pandocArgs are those for pandoc, if the contract lets them differ.
	pandocArgs string
	newOnly    bool // the row is not for pandoc 2.17
}

func TestContractInEachFormat(t *testing.T) {
	rows := []contractRow{
		{name: "options", args: "-s -N --toc --toc-depth 2 --shift-heading-level-by 1 --id-prefix p --wrap preserve --columns 50 " +
			"-V fontsize=12pt -V keywords=a -V keywords=b -M subtitle=Sub -M lang=de --top-level-division=chapter -C --bibliography refs.bib --bibliography more.bib"},
		{name: "filters", args: "-s --columns 50 -F ./tell -L tell.lua -L bag.lua -F ./tell -C -L upper.lua"},
		{name: "defaults", args: "-V fontsize=10pt -d project -M subtitle=Later --data-dir data -L upper.lua"},
	}
	for i, output := range []string{"-o out.docx", "-t latex", "-t markdown", "-o out.typ", "-o out.epub", "-o out.org", "-t revealjs -o out.html"} {
		for _, row := range rows {
			row.name, row.args, row.newOnly = row.name+" "+output, row.args+" "+output, i >= 3
			row.check(t)
		}
	}
}

// These flags of ours need the run in two, or filters of ours within it.
func TestContractAroundOurOwnWork(t *testing.T) {
	const filters = "-s -L bag.lua -C -F ./tell -L tell.lua "
	for _, row := range []contractRow{
		{args: "--safe", pandocArgs: "-o out.docx", newOnly: true},
		{args: "--safe", pandocArgs: "-o out.typ", newOnly: true},
		{args: "--safe", pandocArgs: "-t markdown --extract-media media", newOnly: true},
		{args: "--timeout 10m --dump-dir ../dump", pandocArgs: "-o out.tex"},
	} {
		row.name = row.args + " " + row.pandocArgs
		row.args, row.pandocArgs = filters+row.name, filters+row.pandocArgs
		row.check(t)
	}
}

func TestContractForCitationsInASplitRun(t *testing.T) {
	for _, args := range []string{"-C -t markdown+citations", "-C -t org"} {
		contractRow{name: args, args: args + " --bibliography refs.bib --safe", pandocArgs: args + " --bibliography refs.bib"}.check(t)
	}
}

func TestContract(t *testing.T) {
	for _, row := range []contractRow{
		{name: "a table in the bag", args: "-L bag.lua --extract-media media -t latex"},
		{name: "a filter that only counts", args: "-L upper.lua -L count.lua -o old.docx"},
		{name: "the same with no old file", args: "-L count.lua -o out.tex"},
		{name: "the same to standard output", args: "-L count.lua -t plain"},
		{name: "a title from the file's name", args: "-t revealjs -s -L untitled.lua"},
		{name: "names in a template", args: "-t latex --template names.txt -o out.tex"},
		{name: "a name of the user's in a template", args: "-t latex --template names.txt -V outputfile=mine -o out.tex"},
		{name: "a metadata file after --", args: "-F ./tell -t native -s -- --metadata-file meta.yaml", pandocArgs: "-F ./tell -t native -s --metadata-file meta.yaml"},
		{name: "a metadata file in the data directory", args: "--data-dir data --metadata-file extra.yaml -s -t plain"},
		{name: "defaults after --", args: "-o out.docx -- -d markdown", pandocArgs: "-o out.docx -d markdown"},
		{name: "text", args: "-o out.txt"},
		{name: "literate Haskell", args: "-o out.lhs"},
		{name: "txt2tags", args: "-o out.t2t", newOnly: true},
		{name: "a new folder", args: "-o new/folder/out.tex -L upper.lua", newOnly: true},
		{name: "KaTeX", args: "-t revealjs -s --katex --fail-if-warnings", pandocArgs: "-t revealjs -s --katex --quiet"},
		{name: "MathJax", args: "-t pandoc:html -s --mathjax", pandocArgs: "-t html -s --mathjax --quiet"},
		{name: "WebTeX", args: "--webtex", pandocArgs: "--webtex --quiet"},
		{name: "MathML", args: "-t pandoc:html --mathml", pandocArgs: "-t html --mathml --quiet"},
		{name: "embedded HTML", args: "-s --embed-resources -c style.css", newOnly: true},
		{name: "HTML with a header", args: "-t pandoc:html -H style.css -F ./tell", pandocArgs: "-t html -H style.css -F ./tell"},
		{name: "HTML with a template", args: "--template names.txt -L tell.lua"},
		{name: "a Lua writer", args: "-t writer.lua+smart -L tell.lua", newOnly: true},
		{name: "reader options", args: "-F ./tell -o out.docx --columns 50 --tab-stop 3 --track-changes all --strip-comments " +
			"--default-image-extension png --indented-code-classes a,b --abbreviations style.css"},
		{name: "natbib", args: "-s -t latex --natbib --bibliography refs.bib"},
		{name: "many pages", args: "-t chunkedhtml -o pages -L upper.lua", newOnly: true},
	} {
		row.check(t)
	}
}

// A project with no Djot in it is left to pandoc.
func TestContractForProjectsOfPandocs(t *testing.T) {
	for _, args := range []string{
		"-d book", "-d book -o out.docx -M title=Later -F ./tell", "-d markdown notes.md -t latex -L tell.lua",
		"page.rst -s -t org", "--list-highlight-styles", "-D latex", "--list-extensions=rst", "--dump-args -o a.tex notes.md",
	} {
		withEachPandoc(t, args, false, func(t *testing.T, pandoc string) {
			equal(t, runInProject(t, pandoc, "filter-runner "+args, nil), runInProject(t, pandoc, "pandoc "+args, nil))
		})
	}
}

func (row contractRow) check(t *testing.T) {
	withEachPandoc(t, row.name, row.newOnly, func(t *testing.T, pandoc string) {
		api := "1.23"
		if strings.HasSuffix(pandoc, testenv.OldPandoc) {
			api = "1.22"
		}
		ours := succeeds(t, "djot2pandoc testdata/project/doc.dj --pandoc-api "+api, "")
		if row.pandocArgs == "" {
			row.pandocArgs = row.args
		}
		want := runInProject(t, pandoc, "pandoc doc.dj "+row.pandocArgs+" -f json", tree{"doc.dj": ours})
		equal(t, runInProject(t, pandoc, "filter-runner doc.dj "+row.args, nil), want)
	})
}

func withEachPandoc(t *testing.T, name string, newOnly bool, test func(t *testing.T, pandoc string)) {
	for _, tool := range []string{testenv.Pandoc, testenv.OldPandoc} {
		if !newOnly || tool == testenv.Pandoc {
			t.Run(name+" with "+filepath.Dir(tool), func(t *testing.T) {
				if tool == testenv.OldPandoc || !strings.HasPrefix(name, "filters") {
					testenv.Slow(t)
				}
				t.Parallel()
				test(t, testenv.Tool(t, tool))
			})
		}
	}
}

type outcome struct {
	Stdout  string
	Written tree
}

// runInProject runs a command that must succeed in a copy of testdata/project with
// some files replaced, and with the given pandoc on PATH.
func runInProject(t *testing.T, pandoc, line string, replaced tree) outcome {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	must(t, os.CopyFS(dir, os.DirFS("testdata/project")))
	for name, text := range replaced {
		testenv.WriteFile(t, dir, name, text)
	}
	before := readTree(t, dir)

	args := strings.Fields(line)
	cmd := exec.Command(pandoc, args[1:]...)
	if args[0] != "pandoc" {
		self, err := os.Executable()
		must(t, err)
		cmd = exec.Command(self, args[1:]...)
	}
	var stdout, stderr strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = slices.Concat(os.Environ(), []string{commandVariable + "=filter-runner", "SOURCE_DATE_EPOCH=1", "PROJECT_STYLE=style",
		"PATH=" + filepath.Dir(pandoc) + ":" + os.Getenv("PATH")})
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, &stderr)
	}
	written := readTree(t, dir)
	maps.DeleteFunc(written, func(name, text string) bool { old, ok := before[name]; return ok && old == text })
	for name, text := range written {
		if archive, err := zip.NewReader(strings.NewReader(text), int64(len(text))); err == nil {
			delete(written, name) // its parts say more, and have no dates
			for _, part := range archive.File {
				data, err := fs.ReadFile(archive, part.Name)
				must(t, err)
				written[name+"/"+part.Name] = string(data)
			}
		}
	}
	if stdout.Len() == 0 && len(written) == 0 {
		t.Fatalf("%s did nothing\n%s", line, &stderr)
	}
	return outcome{stdout.String(), written}
}
