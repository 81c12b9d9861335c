package command_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/internal/version"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func TestWrongCommandLines(t *testing.T) {
	enter(t, tree{"a.dj": "a", "b.md": "b", "c.json": document("")})
	for line, message := range map[string]string{
		"djot2pandoc --standalon":                  "djot2pandoc: error: unknown option --standalon; did you mean --standalone?\n",
		"djot2pandoc --number":                     "did you mean --number-sections?",
		"djot2pandoc --ouptut x":                   "did you mean --output?",
		"djot2pandoc --zebra":                      "djot2pandoc --help lists",
		"djot2pandoc -x":                           "unknown option -x",
		"djot2pandoc -output a.html a.dj":          "did you mean --output?",
		"djot2pandoc -F a.py":                      "-F is an option of filter-runner",
		"djot2pandoc --citeproc":                   "--citeproc is an option of filter-runner",
		"djot2pandoc --reference-doc=a":            "--reference-doc is an option of pandoc",
		"filter-runner --reference-dok=a":          "did you mean --reference-doc?",
		"filter-runner --pdf-engine":               "--pdf-engine needs a value",
		"filter-runner -- -V":                      "-V needs a value",
		"filter-runner -t json -o a.pdf":           "a.pdf cannot be made of json",
		"djot2pandoc -t html -o a.pdf":             "needs pandoc",
		"djot2pandoc -t html --math-method=webtex": "--math-method=webtex needs pandoc",
		"djot2pandoc -f pandoc:markdown":           "reading markdown needs pandoc",
		"filter-runner a.dj b.rst":                 "different formats",
		"djot2pandoc -o":                           "-o needs a value",
		"djot2pandoc --output=":                    "not empty",
		"djot2pandoc -t docx a.dj":                 "djot2pandoc a.dj | pandoc -f json -t docx -o out.docx",
		"djot2pandoc a.dj -o it's.docx":            `filter-runner a.dj -o 'it'\''s.docx'`,
		"djot2pandoc -t hmtl":                      `did you mean "html"?`,
		"filter-runner -t tex":                     `did you mean "latex"?`,
		"djot2pandoc -t zebra":                     "--list-output-formats",
		"djot2pandoc -t djot+smart":                "no extensions",
		"djot2pandoc -f md":                        `did you mean "markdown"?`,
		"djot2pandoc -f rst":                       "pandoc -f rst -t json",
		"djot2pandoc -f json+smart":                "no extensions",
		"djot2pandoc -f djot-citation":             `did you mean "citations"?`,
		"djot2pandoc -f gfm+zebra":                 "--list-extensions=gfm",
		"djot2pandoc --pandoc-api 1.20":            "want 1.23",
		"filter-runner --strip-c a.dj --toc-d 7":   "from 1 to 6",
		"filter-runner --refer x":                  "unknown option --refer",
		"djot2pandoc --toc-depth 7":                "from 1 to 6",
		"djot2pandoc --toc=perhaps":                "want true, false",
		"djot2pandoc --wrap fold":                  "want auto, none or preserve",
		"djot2pandoc --max-size lots":              "such as 500K",
		"djot2pandoc -M =x":                        "KEY=VALUE",
		"djot2pandoc -D latex":                     "pandoc -D latex",
		"filter-runner --timeout soon":             "such as 30s",
		"filter-runner a.dj -- -o a.docx":          "-o must come before --",
		"djot2pandoc - -":                          "only once",
		"djot2pandoc --log - a.dj":                 "both go to standard output",
		"djot2pandoc --log x -o ./x a.dj":          "both name x",
		"djot2pandoc --output-dir d":               "not standard input",
		"djot2pandoc --output-dir d -o x .":        "only one of them",
		"djot2pandoc a.dj b.md":                    "a.dj is djot and b.md is markdown",
		"djot2pandoc a.dj c.json -o new.htm":       "a.dj is djot and c.json is json",
	} {
		t.Run(line, func(t *testing.T) { fails(t, line, "", report.BadUsage, message) })
	}
}

func TestQueries(t *testing.T) {
	equal(t, succeeds(t, "filter-runner --version", ""), "filter-runner "+version.String()+"\n")
	equal(t, succeeds(t, "djot2pandoc --list-output-formats", ""), "djot\nhtml\nhtml5\njson\ntree\n")
	equal(t, succeeds(t, "djot2pandoc -D html", ""), writer.DefaultHTMLTemplate())
	for line, part := range map[string]string{
		"filter-runner --list-output-formats":          "\ndocx\n",
		"djot2pandoc --list-input-formats":             "\ndjot_strict\n",
		"djot2pandoc --list-extensions":                "+fence_attributes\n-fenced_divs\n",
		"djot2pandoc --list-extensions=djot+sourcepos": "+sourcepos\n",
		"djot2pandoc --list-extensions gfm":            "+pipe_tables\n",
		"djot2pandoc -f commonmark --list-extensions":  "-pipe_tables\n",
		"djot2pandoc -t docx -h -v":                    "Examples:",
	} {
		contains(t, succeeds(t, line, ""), part)
	}
}

func TestHelpAndManualHaveEveryFlag(t *testing.T) {
	manual := testenv.ReadFile(t, testenv.Root()+"/docs/commands.md")
	for _, command := range []options.Command{options.Converter(), options.FilterRunner()} {
		help := succeeds(t, command.Name+" --help", "")
		for _, flag := range options.FlagsOf(command.Groups()) {
			contains(t, help, flag.Usage())
			for _, spelling := range flag.Spellings {
				if !strings.Contains(manual, "`"+spelling) {
					t.Errorf("docs/commands.md lacks %s", spelling)
				}
			}
		}
		for line := range strings.Lines(help) {
			if len(line) > 81 {
				t.Errorf("too wide for a terminal: %s", line)
			}
		}
	}
}

func TestConverterCannotStartPrograms(t *testing.T) {
	list := exec.Command(testenv.Program(t, "go"), "list", "-deps", "./cmd/djot2pandoc")
	list.Dir = testenv.Root()
	packages, err := list.Output()
	must(t, err)
	for _, unwanted := range []string{"os/exec", "net/http", "crypto", "github.com/alecthomas/chroma/v2"} {
		if slices.Contains(strings.Fields(string(packages)), unwanted) {
			t.Errorf("djot2pandoc links %s", unwanted)
		}
	}
}
