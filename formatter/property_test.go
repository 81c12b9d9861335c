package formatter

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/test/djottest"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

var documents = flag.Int("documents", 400, "how many documents of each kind to generate")

var everyWrap = []Options{{}, {Wrap: WrapAuto}, {Wrap: WrapAuto, Columns: 1}, {Wrap: WrapAuto, Columns: 12}, {Wrap: WrapNone}, {Wrap: WrapSentence}}

// fault says what is wrong with formatting text, if the reader takes it.
func fault(t *testing.T, text string, opts Options) string {
	once, err := Source(t.Context(), "", text, opts)
	if err != nil {
		if _, unreadable := read(t.Context(), opts.Format, "", text); unreadable != nil {
			return ""
		}
		return err.Error()
	}
	if twice, err := Source(t.Context(), "", once, opts); twice != once {
		return fmt.Sprintf("once gives %q, twice %q (%v)", once, twice, err)
	}
	if lasting(text) != lasting(once) {
		return fmt.Sprintf("characters are lost or gained in %q", once)
	}
	return ""
}

// lasting returns text without what may be spelt anew: blanks, markers of quotes,
// numbers of lists and rules of tables.
func lasting(text string) string {
	text, _ = charset.Decode("", text)
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\n>-:0123456789", r) || r|0x20 >= 'a' && r|0x20 <= 'z' {
			return -1
		}
		return r
	}, text)
}

func checkProperties(t *testing.T, name, text string, options ...Options) {
	t.Helper()
	for _, opts := range options {
		if fault(t, text, opts) != "" {
			text = djottest.Shrink(text, func(part string) bool { return fault(t, part, opts) != "" })
			t.Errorf("%s, wrap %d at %d: %q: %s", name, opts.Wrap, opts.Columns, text, fault(t, text, opts))
			return
		}
	}
}

func TestSuites(t *testing.T) {
	for _, pattern := range []string{"suites/djot/*.test", "spec/attributes.test", "spec/fenced_divs.md", "suites/commonmark/*"} {
		for _, example := range testenv.Examples(t, testenv.Shared(t, pattern)...) {
			checkProperties(t, example.Name, strings.ReplaceAll(example.Input, "→", "\t"), everyWrap...)
		}
	}
}

func TestRealDocuments(t *testing.T) {
	testenv.Slow(t)
	count := 0
	for _, folder := range []string{"documents", "corpus"} {
		err := filepath.WalkDir(testenv.Shared(t, folder)[0], func(path string, _ fs.DirEntry, err error) error {
			if strings.HasPrefix(filepath.Ext(path), ".dj") {
				count++
				checkProperties(t, path, testenv.ReadFile(t, path), Options{}, Options{Wrap: WrapAuto}, Options{Wrap: WrapNone}, Options{Wrap: WrapSentence})
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if count < 30 {
		t.Errorf("found only %d documents", count)
	}
}

// untidy returns lines of block syntax, with every kind of spacing.
func untidy(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var text strings.Builder
	for range 1 + r.IntN(8) {
		for range r.IntN(4) {
			text.WriteString(pick(" ", "  ", "   ", "\t", "> ", ">  ", "- ", "-   ", "* ", "9. ", "1.\t", "c) ", "i) ", "j) ", "B.  ", ": ", "- [x] ", "[^n]: ", "[^é]:  "))
		}
		for range r.IntN(4) {
			text.WriteString(pick("a", "Bé.", "1990.", "#", "##", "```", "~~~", "`", ":::", "::::", "::: {.d}", "::: list-table", "---", "--", "-", "+++", "|", "|-|", "| 日本 |",
				"^", "![a](b)", "{.c}", "{% c", "%}", "{#i", `k="v`, `"}`, "[r]:", "[", "]:", "[x]", "]", "[^n]", "[@k,", "@k", `\`, ">", "_", "$$`x`", "k: v", "$$", "<p>", "語。", "デ",
				`\begin{a}`, `\end{a}`, "<!--", "-->"))
			text.WriteString(pick("", " ", " ", " ", "  ", "\t"))
		}
		text.WriteString(pick("\n", "\n", "\n", "\n", "\n\n", "\n \n\n", "\r\n", "\r"))
	}
	return text.String()
}

func formats(t testing.TB) []reader.Format {
	pandocLike, err := reader.Djot().With("+fenced_divs+implicit_figures+sourcepos")
	if err != nil {
		t.Fatal(err)
	}
	return []reader.Format{reader.Djot(), reader.Djot(), reader.DjotStrict(), pandocLike}
}

func TestGenerated(t *testing.T) {
	for name, generate := range map[string]func(*rand.Rand) string{
		"well formed": djottest.WellFormed, "inline soup": djottest.InlineSoup, "block soup": djottest.BlockSoup, "untidy": untidy,
		"citations": djottest.CitingSentence,
	} {
		r, formats := rand.New(rand.NewPCG(1, 2)), formats(t)
		for i := range *documents {
			plain, wrapped := Options{}, everyWrap[1+i%(len(everyWrap)-1)]
			plain.Format, wrapped.Format = formats[i%len(formats)], formats[i%len(formats)]
			checkProperties(t, fmt.Sprintf("%s, format %d", name, i%len(formats)), generate(r), plain, wrapped)
		}
	}
}

func FuzzSource(f *testing.F) {
	r, formats := rand.New(rand.NewPCG(3, 4)), formats(f)
	for i := range 40 {
		f.Add(untidy(r), uint8(i))
		f.Add(djottest.InlineSoup(r), uint8(i))
	}
	f.Add("\xff\xfe-\x00 \x00 \x00\xe5\x65\r\x00\n\x00", uint8(0))
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		opts := everyWrap[int(choice)%len(everyWrap)]
		opts.Format = formats[int(choice)/len(everyWrap)%len(formats)]
		checkProperties(t, fmt.Sprintf("format %d", int(choice)/len(everyWrap)%len(formats)), text, opts)
	})
}
