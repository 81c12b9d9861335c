package formatter

import (
	"context"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

const same = "(the same)"

func checkResults(t *testing.T, opts Options, results [][2]string) {
	t.Helper()
	for _, result := range results {
		text, want := result[0], strings.ReplaceAll(result[1], same, result[0])
		for _, input := range []string{text, want} {
			if got, err := Source(t.Context(), "", input, opts); got != want || err != nil {
				t.Errorf("%q\n got %q, %v\nwant %q", input, got, err, want)
			}
		}
	}
}

func TestSpacing(t *testing.T) {
	checkResults(t, Options{}, [][2]string{
		{"", ""},
		{" \n\n", ""},
		{"\n\n  a  b \t\n   c\n\n\n\nd", "a  b\nc\n\nd\n"},
		{"##   a\n##\n##  b\nlazy\n#  c\n* * *  \n```  go \nx\n```\nd\n", "## a\n##\n## b\nlazy\n\n# c\n\n* * *\n\n``` go\nx\n```\n\nd\n"},
		{">\n>   a\nlazy\n>\n>\n>  >   b\n>\n\n>\n", "> a\n> lazy\n>\n> > b\n\n>\n"},
		{":::note\n\n\n  a\n  :::\n:::   {.b}  \nc\n:::\n", "::: note\n\na\n:::\n\n::: {.b}\nc\n:::\n"},
		{"[a]:   u  \n      v\n[b]:\tw\n[^n]:   c\n      d\n\n      e\n", "[a]: u\n  v\n[b]: w\n\n[^n]: c\n  d\n\n  e\n"},
		{"[^n]:   ```\n        a\n        ```\n", "[^n]: ```\n      a\n      ```\n"},
		{"![a](b)\n^    c\nd\n", "![a](b)\n^ c\n  d\n"},
		{"a\\  \n  b\\\\ \nc\n", "a\\\n  b\\\\\nc\n"},
	})
}

func TestLists(t *testing.T) {
	checkResults(t, Options{}, [][2]string{
		{"  *   a\nlazy\n\n        +  b\n        +\tc\n *  d\n", "* a\n  lazy\n\n  + b\n  + c\n* d\n"},
		{"- a\n- b\n\n\n- c\n", "- a\n\n- b\n\n- c\n"},
		{"9.  a\n b\n9. c\n d\n3. e\n", "9. a\n   b\n10. c\n    d\n11. e\n"},
		{"08) a\n1) b\n1) c\n", "08) a\n09) b\n10) c\n"},
		{"(III) a\n(I) b\n\na. c\na. d\n", "(III) a\n(IV) b\n\na. c\na. d\n"},
		{"- [X]    a\n      b\n- [ ]\n", "- [X] a\n  b\n- [ ]\n"},
		{":   term\n\n      meaning\n", ": term\n\n  meaning\n"},
		{"-   ```\n      a \n\n    b\n    ```\n", "- ```\n    a \n\n  b\n  ```\n"},
		{"c. not Roman\ne. as c and d would be\n", same},
		{"y) a\nz) b\nz) c\n", same},
		{"999999999. a\n1. b\n", same},
		{"B. Russell\nW. James\n", same},
		{"-  [x] no checkbox\n\nJ.  no initial\n", same},
		{"- > a\n  >\n  b\n- c\n", same},
		{"- ```\n  open\n- b\n\n- c\n", same},
		{"-   a\n      - no sublist\n        - nor this\n", "- a\n    - no sublist\n      - nor this\n"},
	})
}

func TestTables(t *testing.T) {
	long := strings.Repeat("x", widestColumn+1)
	checkResults(t, Options{}, [][2]string{
		{"|a|b|c|d|\n|:-|-:|:-:|---------|\n|日本語|e\u0301e|`|`|👍🏽|\n|short|\n",
			"| a      |  b |  c  | d  |\n|:-------|---:|:---:|----|\n| 日本語 | e\u0301e | `|` | 👍🏽 |\n| short  |\n"},
		{"> ||a\\ |\\|  |\n", "> |   | a\\  | \\| |\n"},
		{"|" + long + "|a|\n|b|c|\n", "| " + long + " | a |\n| b | c |\n"},
		{"| a   | b   |\n| --- | --- |\n", same},
	})
}

func TestWhatStaysAsWritten(t *testing.T) {
	for _, opts := range []Options{{}, {Wrap: WrapNone}} {
		checkResults(t, opts, [][2]string{
			{"---\ntitle:    'A'   # why \n\n\nlist:\n    - b\n---\n\ntext\n", same},
			{"+++\ntitle  = \"A\"\n+++\n", same},
			{"\n---\ntitle: Not front matter\nlist:\n    - b\n---\n\ntext\n", same},
			{"{% a\n     comment %}\n\n{ .a   #b\n    k=\"v  w\" }\n{.c}\nd{ .e  %f% } \\* [g][h]\n\n{.lost}\n\n[h]: /h\n[unused]: /u\n\n[^unused]: i\n", same},
			{"a `b  \n   c` $`d  e`\n\n~~~~=html\n\t<f>  \n\n\n~~~~~\n", same},
			{"Meant as code:\n\n    if a:\n        b\n\n\tc\n", same},
			{"<div class=\"a\">\n  <b>c</b>\n</div>\n\n\\begin{align}\n  a % b\n  c\n\\end{align}\n\n$$\n  a\n$$\n\na | b\n--|--\nc | d\n", same},
			{"| a |\n| b\n", same},
			{"日本語の文。\nデー\nタ\n", same},
			{"{% not a\ncomment %}\n", same},
			{"> ::: {.a}\n> b\n:::\n", same},
			{"a\n{% own line %}\nb\n$$`c`\nd\\\ne\n", same},
		})
	}
}

func TestMarkdownKeepsItsShape(t *testing.T) {
	for _, opts := range everyWrap {
		checkResults(t, opts, [][2]string{
			{"Code:\n\n    # install\n    make install\n\n\n    ---\n    -   a\n\n    |b|\n", same},
			{"1. Step\n\n       make all\n         more\n", same},
			{"- a\n\n\t\t# b\n\t\tc\n", same},
			{">     make all\n>       more\n", same},
			{"::: a\n    make all\n      more\n:::\n", same},
			{"[^a]: b\n\n        make all\n          more\n", same},
			{"<section>\n  <h1>Hi</h1>\n  <img src=\"a\">\n</section>\n\n<center>\na\n</center>\n\n<DIV>\n\n  <my-tag/>\n</DIV>\n", same},
			{"\\begin{align}\na &= b\n\n\n  c &= d\n  e\n\n+   f\n\\end{align}\n\n\n#  g\n", "\\begin{align}\na &= b\n\n\n  c &= d\n  e\n\n+   f\n\\end{align}\n\n# g\n"},
			{"> \\[\n>\n>  a\n>  b\n>\n> \\]\n", same},
			{"<pre>\n\n a\n b\n\n</pre>\n\n<!--\n\n c\n d\n\n-->\n\n$$e\n\n f\n g\n\n$$\n", same},

			{"<div>\n\n a\n\n</div>\n", "<div>\n\na\n\n</div>\n"},
			{"$$\na\n$$\n\n b\n\n$$\nc\n$$\n", "$$\na\n$$\n\nb\n\n$$\nc\n$$\n"},
			{"\\begin{open}\n\n a\n", "\\begin{open}\n\na\n"},
			{"- [ ] a\n\n      b\n\n[^long]: c\n\n         d\n", "- [ ] a\n\n  b\n\n[^long]: c\n\n  d\n"},
		})
	}
}

func TestWrap(t *testing.T) {
	checkResults(t, Options{Wrap: WrapAuto, Columns: 14}, [][2]string{
		{"one  two\nthree four 日本語 日本語\n", "one two three\nfour 日本語\n日本語\n"},
		{"> - one two three[^n]\n\n[^n]: one two three\n", "> - one two\n>   three[^n]\n\n[^n]: one two\n  three\n"},
		{"one two three - four five 1984. # x\n", "one two\nthree - four\nfive 1984. # x\n"},
		{"a `b c d e f g h` [i j](u){k=\"l m n o p\"} q\\ r\\  s\n", "a\n`b c d e f g h`\n[i\nj](u){k=\"l m n o p\"}\nq\\ r\\  s\n"},
		{"# A heading is not wrapped\n\n| nor is a row of a table |\n", same},
		{"[no]: reference definition\n\n{%nor%} attributes-here\n", same},
	})
	checkResults(t, Options{Wrap: WrapNone}, [][2]string{
		{"a\nb\n1984. c\n\n- d\n  e\n", "a b 1984. c\n\n- d e\n"},
		{"한국어\n문장\n", "한국어 문장\n"},
		{"日本語の\n*文章*です。\n[リンク](u)\n_と_{.c}\n`語`[^n]\n文\n", same},
		{"……\n他说……\n“好”\n１２\nＡ\n——\n", same},
		{"日本語\n*and*\n“so”\n……\n語\n", "日本語 *and* “so” …… 語\n"},
		{"<https://a.example>\n<b@c.example>\n<3\n", "<https://a.example> <b@c.example> <3\n"},
		{"Wants a blank line:\n- a\n- b\n", same},
		{"[a\nb]: c\n", same},
	})
	checkResults(t, Options{Wrap: WrapSentence}, [][2]string{
		{"One is\nhere. Two? \"Three!\" _Four._[^n] Five.\n", "One is here.\nTwo?\n\"Three!\"\n_Four._[^n]\nFive.\n"},
		{"Dr. J. Smith, e.g. Fig. 2, etc. and `a.` B [see @a. Also b]. I don't. Go. [@c]\n",
			"Dr. J. Smith, e.g. Fig. 2, etc. and `a.` B [see @a. Also b].\nI don't.\nGo. [@c]\n"},
		{"- 一。 二。三。\n", "- 一。\n  二。三。\n"},
	})
}

func TestEncodingAndLineEndingsStay(t *testing.T) {
	results := [][2]string{
		{"#  a\r\n-  b \r\n\r\n\r\nc", "# a\r\n\r\n- b\r\n\r\nc\r\n"},
		{"a \rb\r", "a\rb\r"},
		{"a \r\n\nb \nc\r\n", "a\r\n\nb\nc\r\n"},
		{"\ufeff#  é\n", "\ufeff# é\n"},
		{"\n\ufeffa\n", same},
		{"\xff\xfe\xff\xfe \x00\xe9\x00\r\x00", "\xff\xfe\xff\xfe\xe9\x00\r\x00"},
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide := func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
		results = append(results, [2]string{wide("#  é😀\r\n-  \u0a0d"), wide("# é😀\r\n\r\n- \u0a0d\r\n")})
	}
	checkResults(t, Options{}, results)
}

func TestCheckRefusesAnotherDocument(t *testing.T) {
	for _, test := range [][2]string{
		{"- a\n- b\n", "- a\n\n- b\n"}, {"a b\n", "a\nb\n"}, {"a b\n", "ab\n"}, {"`a  b`\n", "`a b`\n"}, {"a{%c%}\n", "a\n"},
		{"[^unused]: a\n", "[^unused]: b\n"}, {"[unused]: a\n", "[unused]: b\n"}, {"a\n", "a\n\n[b]: c\n"}, {"a\n", "\x00"},
	} {
		before, err := read(t.Context(), Options{}.Format, "a.dj", test[0])
		if err != nil {
			t.Fatal(err)
		}
		if err := check(t.Context(), Options{}, before, test[1]); !errors.Is(err, ErrChanged) || !strings.HasPrefix(err.Error(), "a.dj") {
			t.Errorf("%q for %q: %v", test[1], test[0], err)
		}
	}
}

func TestErrors(t *testing.T) {
	_, err := Source(t.Context(), "a.dj", "---\ntitle: [\n---\n", Options{})
	if failure, ok := errors.AsType[*diag.Diagnostic](err); !ok || failure.File != "a.dj" || failure.Start.Line == 0 {
		t.Errorf("broken front matter: %v", err)
	}
	if _, err := Source(t.Context(), "a.dj", "#  a\n\x93\xfa\x96\x7b\n", Options{}); err == nil || !strings.HasPrefix(err.Error(), "a.dj:2:1: the text is not UTF-8") {
		t.Errorf("Shift-JIS: %v", err)
	}
	for _, opts := range []Options{{Format: markdown.GFM()}, {Wrap: WrapSentence + 1}, {Columns: -1}} {
		if _, err := Source(t.Context(), "", "a", opts); err == nil || !strings.HasPrefix(err.Error(), "cannot format") {
			t.Errorf("%v: %v", opts, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Source(ctx, "", "a", Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context: %v", err)
	}
}

func BenchmarkManual(b *testing.B) {
	text := testenv.ReadFile(b, testenv.Shared(b, "corpus/pandoc-manual.dj")[0])
	for b.Loop() {
		if _, err := Source(b.Context(), "", text, Options{Wrap: WrapAuto}); err != nil {
			b.Fatal(err)
		}
	}
}
