package command_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
)

func TestInputFormats(t *testing.T) {
	enter(t, tree{"a.dj": "*a*", "a.DJOT": "*a*", "a.md": "*a*", "a.markdown": "*a*", "a.txt": "*a*", "-": "file", "-a": "*a*",
		"a.json": document("", "a"), "saved": document("", "a")})
	const djot, markdown, json = "<p><strong>a</strong></p>\n", "<p><em>a</em></p>\n", "<p>a</p>\n"
	for args, want := range map[string]string{
		"a.dj": djot, "a.DJOT": djot, "a.txt": djot, "-": djot, "-- -a": djot, "-f djot a.md": djot,
		"a.md": markdown, "a.markdown": markdown, "-r gfm a.dj": markdown, "--read=commonmark -": markdown,
		"a.txt a.md": markdown + markdown, "a.json": json, "saved": json,
	} {
		t.Run(args, func(t *testing.T) { equal(t, succeeds(t, "djot2pandoc -w html5 "+args, "*a*"), want) })
	}
}

func TestJSONIsToldFromDjot(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(document("", strings.Repeat("é😀", 200)))
	must(t, err)
	for stdin, want := range map[string]string{
		document("", "a"):            "<p>a</p>\n",
		"\ufeff" + document("", "a"): "<p>a</p>\n",
		utf16:                        "<p>" + strings.Repeat("é😀", 200) + "</p>\n",
		"\r\n{\r\n  \"blocks\" : [], \"meta\": {}, \"pandoc-api-version\": [1,22]}": "",

		"{#id}\na":        "<p id=\"id\">a</p>\n",
		"{% note %}\n\na": "<p>a</p>\n",
		`{"meta"} a`:      "<p>“meta” a</p>\n",
		"":                "",
	} {
		equal(t, succeeds(t, "filter-runner", stdin), want)
	}
}

func TestSeveralJSONInputs(t *testing.T) {
	field := func(key, text string) string { return `"` + key + `":{"t":"MetaString","c":"` + text + `"}` }
	enter(t, tree{"a.json": document(field("j", "a")+","+field("k", "a"), "a"), "b.json": document(field("k", "b"), "b")})
	equal(t, succeeds(t, "djot2pandoc a.json - b.json", document("", "in")), document(field("j", "a")+","+field("k", "b"), "a", "in", "b"))
}

func TestAPIVersion(t *testing.T) {
	old := succeeds(t, "djot2pandoc --pandoc-api 1.22", "a")
	contains(t, old, `"pandoc-api-version":[1,22,`)
	equal(t, succeeds(t, "filter-runner -t json", old), old)
	equal(t, succeeds(t, "djot2pandoc --pandoc-api 1.23", old), document("", "a"))
}

func TestBadInputs(t *testing.T) {
	enter(t, tree{"a.docx": "PK\x03\x04\x14\x00", "a.dj": "---\ntitle: [\n---\n", "d/x": "", "out.html": "old",
		"wrong.json": `{"pandoc-api-version":[1,23],"meta":{},"blocks":[{"t":"Para","c":"a"}]}`, "ok.json": document("")})
	for args, message := range map[string][]string{
		"missing.dj":              {"missing.dj: error: cannot read: "},
		"d":                       {"d: error: cannot read: it is a folder", "--output-dir"},
		"a.docx":                  {"a.docx:1:6: error: this is a binary file", "pandoc a.docx -t json | djot2pandoc -f json"},
		"-f json a.docx":          {"a.docx:1:6: error: this is a binary file"},
		"a.dj":                    {"a.dj:", ": error: "},
		"ok.json wrong.json":      {"wrong.json: error: ", "blocks[0].c"},
		"-f json":                 {"<stdin>: error: the input is empty"},
		"--metadata-file no.yaml": {"no.yaml: error: cannot read"},
		"--template no.html":      {"no.html: error: cannot read"},
	} {
		t.Run(args, func(t *testing.T) { fails(t, "djot2pandoc -o out.html "+args, "", report.Failed, message...) })
	}
}

func TestForeignSuffixGetsAWarning(t *testing.T) {
	enter(t, tree{"a.rst": "a"})
	got := run(t, "djot2pandoc a.rst", "")
	equal(t, got, result{report.OK, document("", "a"),
		"a.rst: warning: reading this as djot; if it is rst, run: pandoc a.rst -t json | djot2pandoc -f json\n"})
	succeeds(t, "djot2pandoc -f djot a.rst", "")
}

// endless counts what is read of a stream of spaces.
type endless struct{ read int }

func (e *endless) Read(buffer []byte) (int, error) {
	e.read += copy(buffer, strings.Repeat(" ", len(buffer)))
	return len(buffer), nil
}

func TestMaxSize(t *testing.T) {
	json := document("", "a")
	enter(t, tree{"a.dj": strings.Repeat("a", 1024), "a.json": json + strings.Repeat(" ", 1024-len(json)), "huge.dj": ""})
	for _, name := range []string{"a.dj", "a.json"} {
		succeeds(t, "djot2pandoc --max-size 1k "+name, "")
		fails(t, "djot2pandoc --max-size 1023 "+name, "", report.Failed, name+": error: ", "limit of 1023 bytes; --max-size")
		fails(t, "djot2pandoc --max-size 1.5KiB "+name+" "+name, "", report.Failed, "limit of 1536 bytes")
	}
	must(t, os.Truncate("huge.dj", 128<<20+1))
	contains(t, run(t, "djot2pandoc huge.dj", "").Stderr, "limit of 128 MiB")

	for _, format := range []string{"djot", "json"} {
		var stdin endless
		var stderr strings.Builder
		commandNamed("djot2pandoc").Run(t.Context(), []string{"-f", format, "--max-size=1MB"}, command.Streams{In: &stdin, Out: io.Discard, Err: &stderr})
		contains(t, stderr.String(), "<stdin>: error: the input is larger than the size limit of 1 MiB")
		if stdin.read > 3<<20 {
			t.Errorf("%s: read %d bytes", format, stdin.read)
		}
	}
}

func TestJSONNestedTooDeeply(t *testing.T) {
	quotes := strings.Repeat(`{"t":"BlockQuote","c":[`, 3000) + strings.Repeat("]}", 3000)
	equal(t, run(t, "djot2pandoc", `{"pandoc-api-version":[1,23],"meta":{},"blocks":[`+quotes+"]}"),
		result{report.Failed, "", "<stdin>: error: the document is nested deeper than the nesting limit of 512\n"})
}
