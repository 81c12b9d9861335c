package defaults

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// load writes d.yaml and then pairs of name and text in a new working directory.
func load(t *testing.T, text string, others ...string) (*Defaults, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, ".", "d.yaml", text)
	for i := 0; i < len(others); i += 2 {
		testenv.WriteFile(t, ".", others[i], others[i+1])
	}
	return Load("d", Options{DataDir: "data"})
}

func flags(d *Defaults) string {
	var uses []string
	for _, s := range d.Settings {
		uses = append(uses, s.Name+"="+strings.Join(s.Values, ","))
	}
	return strings.Join(uses, " ")
}

func TestSettings(t *testing.T) {
	t.Setenv("STYLES", "/styles")
	for text, want := range map[string]string{
		"": "",
		"%YAML 1.2\n---\nwrap: wrap-none\ntoc-depth: 7":   "toc-depth=7 wrap=wrap-none",
		`{"title-prefix": "\ud83d\uDE00 \\ud83d\\ude00"}`: `title-prefix=😀 \ud83d\ude00`,
		"writer: html\nto: latex":                         "to=latex to=html",
		"# nothing\n":                                     "",
		"---\ntoc: yes\n...\n":                            "toc=true",
		"toc: true\ntoc: false":                           "toc=false",
		"\ufeffcolumns: 0x10\r\n":                         "columns=16",
		`{"writer": "docx"}`:                              "to=docx",
		"input-file: b\ninput-files: [a]":                 "input-files=b input-files=a",
		"identifier-prefix: ${STYLES}":                    "id-prefix=${STYLES}",
		"csl: ${STYLES}/$a${b":                            "csl=/styles/$a${b",
		"template: ${USERDATA}/t":                         "template=data/t",
		"css: &a [x]\nbibliography: *a":                   "bibliography=x css=x",
		"<<: {to: a, toc: no}\nto: b":                     "to=b toc=false",
		"request-headers: [[a, b]]":                       "request-header=a:b",
		"html-math-method: {method: katex, url: k/}":      "math-method=katex,k/",
		"filters: [a.lua, b, citeproc, {type: json, path: c.lua}, {type: citeproc}]": "lua-filter=a.lua filter=b citeproc=true filter=c.lua citeproc=true",
	} {
		if d, err := load(t, text); err != nil || flags(d) != want || len(d.Warnings) > 0 {
			t.Errorf("%q: got %q, %v, %v; want %q", text, flags(d), d.Warnings, err, want)
		}
	}
}

func TestIncludedFilesComeFirst(t *testing.T) {
	d, err := load(t, "to: docx\ndefaults: [sub/a, b]",
		"sub/a.yaml", "to: odt\ncsl: ${.}/s.csl", "data/defaults/b.yaml", "css: ${UNSET_FOR_TEST}b.css")
	sub, _ := filepath.Abs("sub")
	if want := "csl=" + sub + "/s.csl to=odt css=b.css to=docx"; err != nil || flags(d) != want {
		t.Fatalf("got %q, %v; want %q", flags(d), err, want)
	}
	second := filepath.FromSlash("data/defaults/b.yaml")
	if diff := cmp.Diff([]string{"d.yaml", filepath.FromSlash("sub/a.yaml"), second}, d.Files); diff != "" {
		t.Error(diff)
	}
	if got, want := fmt.Sprint(d.Warnings), "["+second+`:1:6: warning: the environment variable "UNSET_FOR_TEST" is not set]`; got != want {
		t.Errorf("got %s", got)
	}
	if d.Last("to").Values[0] != "docx" || len(d.All("to")) != 2 {
		t.Errorf("got %v and %v", d.Last("to"), d.All("to"))
	}
}

func TestFolderIsThatOfTheLinkedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, ".", "styles/real.yaml", "csl: ${.}/s.csl")
	if err := os.Symlink("styles/real.yaml", "link.yaml"); err != nil {
		t.Skip(err)
	}
	d, err := Load("link", Options{})
	if err != nil || filepath.Base(filepath.Dir(d.Text("csl"))) != "styles" {
		t.Errorf("got %q, %v", flags(d), err)
	}
}

func TestErrors(t *testing.T) {
	bomb := "metadata:\n  a0: &a0 [x, x, x, x]\n"
	for i := range 20 {
		bomb += fmt.Sprintf("  a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"to: docx\nstandalon: true":      `d.yaml:2:1: unknown key "standalon"; did you mean "standalone"?`,
		"id-prefix: a":                   `did you mean "identifier-prefix"?`,
		`toc: "true"`:                    "d.yaml:1:6: toc wants true or false",
		"columns: 1.5":                   "columns wants a whole number",
		"css: [a, [b]]":                  "d.yaml:1:10: css wants text",
		"to: [a]":                        "to wants text",
		"metadata: [a]":                  "metadata wants a mapping",
		"filters: a.lua":                 "filters wants a list",
		"filters: [{type: py, path: a}]": "d.yaml:1:11: filters wants",
		"math-method: tex":               "math-method wants plain",
		"request-headers: [a]":           "wants a list of pairs",
		"- a":                            "must be a YAML mapping",
		"to: a\n---\nto: b":              "d.yaml:3:1: a defaults file is one YAML document",
		"to: a\n  b: c":                  "d.yaml:2:4: invalid YAML",
		`to: "a\0"`:                      "NUL",
		"\ndefaults: d":                  "d.yaml:2:1: the defaults file d.yaml includes itself",
		"defaults: gone":                 "d.yaml:1:1: the defaults file gone was not found; looked for gone, then gone.yaml, then data",
		"metadata: &a {b: *a}":           "holds itself",
		bomb:                             "larger than 32 MiB",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestMetadataIsPandocs(t *testing.T) {
	program := testenv.Tool(t, testenv.Pandoc)
	d, err := load(t, `metadata: {a: 1, b: 1.50, c: yes, d: [x, "*y*", []], e: null, f: {g: 2020-01-01}, h_: 1,
  i: "true", j: 0x10, k: 1e3, l: "", m: 007, n1: +5, o: 1_000, p: .5, q: 1.2.3, s: 2.}`)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"d.yaml", testenv.WriteFile(t, ".", "again.json", d.Settings[0].JSON)} {
		written, err := exec.Command(program, "-d", file, "-t", "json").Output()
		if err != nil {
			t.Fatal(err)
		}
		want, _, err := pandocjson.Decode(bytes.NewReader(written), pandocjson.DecodeOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := fmt.Sprintf("%q", d.Settings[0].Metadata), fmt.Sprintf("%q", want.Meta); got != want {
			t.Errorf("%s:\n got %s\nwant %s", file, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("to: docx\ntoc: yes\ncolumns: 50\nnumber-offset: [1, 2]\ncss:\n- ${.}/a.css\n- ${HOME}\n")
	f.Add("metadata: &m\n  a: [1.5, {b: ~}]\n  c: |\n    text\nvariables:\n  <<: *m\n")
	f.Add(`{"filters": ["a.lua", {"type": "json", "path": "b"}], "request-headers": [["a", "b"]]}`)
	f.Add("---\nhtml-math-method: {method: katex, url: !!str k}\ndata-dir: d\n...\n")
	f.Fuzz(func(t *testing.T, text string) {
		l := &loader{}
		l.Files = make([]string, maxFiles) // no file that the text names is followed
		if err := l.parse("d.yaml", text); err != nil {
			if d, ok := errors.AsType[*diag.Diagnostic](err); !ok || d.File != "d.yaml" {
				t.Fatalf("an error without its file: %v", err)
			}
		}
		for _, s := range l.Settings {
			if s.Position.Line == 0 || s.JSON != "" && !json.Valid([]byte(s.JSON)) {
				t.Fatalf("got %+v", s)
			}
		}
	})
}
