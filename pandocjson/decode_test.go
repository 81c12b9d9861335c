package pandocjson_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

func asError[E error](t testing.TB, err error) E {
	t.Helper()
	found, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got the error %v, want a %T", err, found)
	}
	return found
}

func decodeError(text string, opts pandocjson.DecodeOptions) error {
	_, _, err := pandocjson.Decode(strings.NewReader(text), opts)
	return err
}

func TestDecodeAcceptsOtherSpellings(t *testing.T) {
	const want = `{"t":"Header","c":[2,["",[],[]],[{"t":"Str","c":"a"},{"t":"Space"}]]}`
	for _, text := range []string{
		"\uFEFF" + withBlocks(want),
		" \r\n" + withBlocks(want) + "\t\n",
		`{"blocks":[` + want + `],"extra":{"blocks":1},"meta":{},"pandoc-api-version":[1,23]}`,
		withBlocks(`{"t":"Header","c":[2.0,["",[],[]],[{"t":"Str","c":"a"},{"t":"Space","c":[]}]]}`),
		withBlocks(`{"\u0074":"H\u0065ader","c":[2,["",[],[]],[{"t":"Str","c":"\u0061"},{"c":[],"t":"Space"}]]}`),
		withBlocks(`{"x":1,"t":"Header","y":[],"c":[2,["",[],[]],[{"t":"Str","c":"a","z":{}},{"t":"Space"}]],"z":null}`),
		withBlocks(`{"c":[2,["",[],[]],[{"x":{"c":1,"t":"Y"},"c":"a","y":0,"t":"St\u0072"},{"c":[{"c":1}],"t":"Space"}]],"x":1,"t":"Header"}`),
	} {
		checkText(t, withBlocks(want), encode(t, decode(t, text), pandocjson.API123))
	}
}

// In each input, ^ marks the offset that the error must give.
func TestDecodeErrors(t *testing.T) {
	const rule = `{"t":"HorizontalRule"},`
	const words = `{"t":"Str","c":"é"},{"t":"Space"},{"t":"Str","c":"\\"},{"t":"SoftBreak"},{"t":"Space"}`
	const para = `{"t":"Para","c":[`
	for input, want := range map[string]string{
		`^`:                                 "want a Pandoc document, found no JSON",
		`[^]`:                               "want a Pandoc document, which is an object, found a list",
		`^# Title`:                          "invalid JSON: invalid character '#' at start of value",
		`{"meta":{},"blocks":[]}^`:          `the key "pandoc-api-version" is missing`,
		`{"blocks":[],"blocks"^:[]}`:        "blocks: the key is repeated",
		`{"blocks":[{"t":"Para"^`:           "blocks[0].t: the JSON is cut short: unexpected EOF",
		`{"pandoc-api-version":"1.23"^}`:    "pandoc-api-version: want a list of version numbers, found a string",
		`{"meta":{"a b":true^}}`:            `meta["a b"]: want a metadata value, found true`,
		`{"meta":{"1":{"t":"Str"^,"c":1}}}`: `meta.1: want a metadata value, found the type "Str"`,

		`{"meta":{"a":{"t":"MetaBool","c":true},"a"^:1}}`:          "meta.a: the key is repeated",
		`{"pandoc-api-version":[1,23],"meta":{},"blocks":[]}^ {}`:  "want the end of the input after the document, found more text",
		`{"pandoc-api-version":[1,23],"meta":{},"blocks":[]}^oops`: "want the end of the input after the document, found more text",

		withBlocks(rule + rule + rule + `{"t":"Quoted"^}`):                                                                 `blocks[3]: want a block, found the type "Quoted"`,
		withBlocks(rule + `{"t":"Header","c":[1,["",[],[]],"a"^]}`):                                                        "blocks[1].c[2]: want a list of inlines, found a string",
		withBlocks(rule + `{"c":[1,["",[],[]],"a"^],"t":"Header"}`):                                                        "blocks[1].c[2]: want a list of inlines, found a string",
		withBlocks(`{"c":[{"c":[{"c":5^,"t":"Str"}],"t":"Emph"}],"t":"Para"}`):                                             "blocks[0].c[0].c[0].c: want a string, found a number",
		withBlocks(`{"c":[{"c"^:[],"t":"Odd"}],"t":"Para"}`):                                                               `blocks[0].c[0]: want an inline, found the type "Odd"`,
		withBlocks(`{"c":[{"c":[]}^],"t":"Para"}`):                                                                         `blocks[0].c[0]: the key "t" is missing`,
		withBlocks(`{"c":[{"c":[],"t":1^}],"t":"Para"}`):                                                                   "blocks[0].c[0].t: want the name of a type, found a number",
		withBlocks(`{"c":[],"t":"Odd"^}`):                                                                                  `blocks[0]: want a block, found the type "Odd"`,
		withBlocks(`{"t":"Para"}^`):                                                                                        `blocks[0]: the key "c" is missing`,
		withBlocks(`{"t":"Para","c":[],"c"^:[]}`):                                                                          "blocks[0].c: the key is repeated",
		withBlocks(`{"c":[],"t":"Para","t"^:"Plain"}`):                                                                     "blocks[0].t: the key is repeated",
		withBlocks(para + words + `,{"t":"Emph","c":[` + words + `]},` + words + `,{"t":"Emph","c":[` + words + `,1^]}]}`): "blocks[0].c[11].c[5]: want an inline, found a number",
		withBlocks(para + words + `]},{"t":"Div","c":[1^]}`):                                                               "blocks[1].c[0]: want attributes, which are a list of three, found a number",
		withBlocks(para + words + `,{"c":1^,"t":"Str"}]}`):                                                                 "blocks[0].c[5].c: want a string, found a number",
		withBlocks(para + words + `^,]}`):                                                                                  "blocks[0].c[4]: invalid JSON: invalid character ',' at start of value",
		withBlocks(para + `^,` + words + `]}`):                                                                             "blocks[0].c: invalid JSON: invalid character ',' at start of value",
		withBlocks(`{"t":"Str"^,"c":"a"}`):                                                                                 `blocks[0]: want a block, found the type "Str"`,
		withBlocks(`null^`):                                                                                                "blocks[0]: want a block, found null",
		withBlocks(`{"t":"RawBlock","c":["html"]^}`):                                                                       "blocks[0].c: want a string, found the end of the list",
		withBlocks(`{"t":"RawBlock","c":["html","a","b"^]}`):                                                               "blocks[0].c[2]: want the end of the list, found a string",
		withBlocks(`{"t":"Header","c":[1.5^]}`):                                                                            `blocks[0].c[0]: want an integer, found "1.5"`,
		withBlocks(`{"t":"Para","c":[{"t":"Math","c":[{"t":"Big"^}]}]}`):                                                   `blocks[0].c[0].c[0]: want a math type, found the type "Big"`,
		withBlocks(`{"t":"Para","c":[{"t":"Cite","c":[[{}^],[]]}]}`):                                                       `blocks[0].c[0].c[0][0]: the key "citationId" is missing`,
		withBlocks(`{"t":"Para","c":[{"t":"Space"}^{"t":"Space"}]}`):                                                       "blocks[0].c[0]: invalid JSON: invalid character '{' after array element (expecting ',' or ']')",
		withBlocks(`{"t":"Para","c":[{"t":"Str","c":"a^` + "\xff\"}]}"):                                                    "blocks[0].c[0].c: invalid JSON: invalid UTF-8",
	} {
		before, after, _ := strings.Cut(input, "^")
		fault := asError[*pandocjson.DecodeError](t, decodeError(before+after, pandocjson.DecodeOptions{}))
		if got, _, _ := strings.Cut(fault.Error(), " (at byte "); got != want || fault.Offset != int64(len(before)) {
			t.Errorf("%s\n got %v\nwant %s (at byte %d)", input, fault, want, len(before))
		}
	}
}

func TestWrongVersionIsBlamedWhereverItStands(t *testing.T) {
	for _, text := range []string{
		`{"pandoc-api-version":[1,20],"meta":{},"blocks":[{"t":"Odd"}]}`,
		`{"meta":{},"blocks":[],"pandoc-api-version":[1,20]}`,
		`{"blocks":[{"t":"Odd","c":[{}]},{}],"meta":{},"pandoc-api-version":[1,20]}`,
		`{"blocks":[{"c":[{"c":[],"t":"Odd"}],"t":"Para"}],"pandoc-api-version":[1,20],"meta":{}}`,
		`{"meta":7,"pandoc-api-version":[1,20]}`,
		`{"meta":{},"meta":{},"pandoc-api-version":[1,20]}`,
	} {
		if got := asError[*pandocjson.VersionError](t, decodeError(text, pandocjson.DecodeOptions{})); got.Found != "1.20" {
			t.Errorf("%s: got %v", text, got)
		}
	}
	err := decodeError(`{"blocks":[{"t":"Odd"}],"pandoc-api-version":[1,23]}`, pandocjson.DecodeOptions{})
	checkText(t, "blocks[0]", asError[*pandocjson.DecodeError](t, err).Path)
}

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]pandocjson.Version{
		"1.23": pandocjson.API123, "1.23.1.2": pandocjson.API123, "1.22": pandocjson.API122, "1.22.2": pandocjson.API122,
	} {
		if got, err := pandocjson.ParseVersion(text); got != want || err != nil {
			t.Errorf("ParseVersion(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1", "1.2", "1.24", "1.230", "1.23.", "1.23.x", "2.23"} {
		_, err := pandocjson.ParseVersion(text)
		checkText(t, text, asError[*pandocjson.VersionError](t, err).Found)
	}
}

func checkLimit(t *testing.T, err error, want pandocjson.LimitError) {
	t.Helper()
	if got := asError[*pandocjson.LimitError](t, err); *got != want || len(err.Error()) > 300 {
		t.Errorf("got %v, want %v", err, &want)
	}
}

func TestSizeLimit(t *testing.T) {
	text := withBlocks(strings.Repeat(`{"t":"HorizontalRule"},`, 10_000) + `{"t":"HorizontalRule"}`)
	size := int64(len(text))
	if err := decodeError(text, pandocjson.DecodeOptions{MaxSize: size}); err != nil {
		t.Error(err)
	}
	for _, limit := range []int64{1, size / 2, size - 1} {
		checkLimit(t, decodeError(text, pandocjson.DecodeOptions{MaxSize: limit}), pandocjson.LimitError{Limit: pandocjson.SizeLimit, Max: limit})
	}
}

func TestDepthLimit(t *testing.T) {
	const word = `{"t":"Para","c":[{"t":"Str","c":"a"}]}`
	for opening, closing := range map[string]string{
		`{"t":"BlockQuote","c":[`:     `]}`,
		`{"c":[["",[],[]],[`:          `]],"t":"Div"}`,
		`{"t":"BulletList","c":[[],[`: `]]}`,
	} {
		nested := func(depth int) string {
			return withBlocks(strings.Repeat(opening, depth-2) + word + strings.Repeat(closing, depth-2))
		}
		for _, limit := range []int{10, pandocjson.DefaultMaxDepth} {
			opts := pandocjson.DecodeOptions{MaxDepth: limit % pandocjson.DefaultMaxDepth}
			if err := decodeError(nested(4*limit+16), opts); err != nil {
				t.Error(err)
			}
			checkLimit(t, decodeError(nested(4*limit+17), opts), pandocjson.LimitError{Limit: pandocjson.DepthLimit, Max: int64(limit)})
		}
		err := decodeError(nested(20_000), pandocjson.DecodeOptions{MaxDepth: 1 << 30})
		checkLimit(t, err, pandocjson.LimitError{Limit: pandocjson.DepthLimit, Max: 10_000})
	}
}

func TestReadErrorIsPassedOn(t *testing.T) {
	broken := errors.New("the disk is gone")
	for _, start := range []string{"", `{"blocks":[{"c":[`, withBlocks("")} {
		_, _, err := pandocjson.Decode(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)), pandocjson.DecodeOptions{})
		if !errors.Is(err, broken) || errors.As(err, new(*pandocjson.DecodeError)) {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}
