package markdown_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/reader"
)

// shape is a kind of input on which parsers tend to be quadratic. Its parts
// alternate: the first stands once, the second is repeated, and so on. In a
// repeated part, N is the number of the repeat.
type shape []string

func (s shape) text(repeats int) string {
	var text strings.Builder
	for i, part := range s {
		if i%2 == 0 {
			text.WriteString(part)
			continue
		}
		for n := range repeats {
			text.WriteString(strings.ReplaceAll(part, "N", strconv.Itoa(n)))
		}
	}
	return text.String()
}

func (s shape) name() string { return fmt.Sprintf("%.40q", strings.Join(s, "…")) }

func slowShapes() []shape {
	shapes := []shape{
		{"a", "{.b}"}, {"a{", "kN=v ", "}"}, {"", "{kN=v}\n", "a"}, {"# a ", "{.b}", "c}"}, {"```", "{.b} ", "c}"},
		{"", "[", "a", "]"}, {"", "[", "", "[a](b)"}, {"", "![", "", "[a](b)"}, {"", "[\n", "", "]\n"}, {"", "[", "", "]{.a}"},
		{"", "*a **a ", "b", " a** a*"}, {"", "*", "a", "*"}, {"a**b", "c* "}, {"", "_a\n", "", "a*a\n"}, {"", "_a ", "", "[*b*](c)"},
		{"", "~a ", "", "b~ "}, {"", `"a `, "", `b" `}, {"", "$a{", "", "}"}, {"", "$$a{", "", "}"},
		{"", "|a", "\n", "|-", "\n", "|b"}, {"a|b\n-|-\n", "c|d\n"}, {"", "|a", "\n", "|-", "\n", "b|\n"}, {"a|b\n-|-\n|", `\|`},
		{"", "[aN]: b\n", "\n", "[aN] "}, {"", "[^N]: a\n", "\n", "[^N] "}, {"[a]: ", "b", "\n\n", "[a] "},
		{"[^a]: ", "b ", "\n\n", "[^a] "}, {"[a]: b {", ".cN ", "}\n\n", "[a] "}, {"www.a.b", "."}, {"www.a.b/", "&a;"},
		{"", "a", "", "@"}, {"", "a_.", "@b.c"}, {"", "a", "", "://"}, {"", "|a", "\n", "     |-\n"}, {"# ", "🚀"}, {"# ", "[a]{.b}"},
		{strings.Repeat("- ", 500) + "a", "\n"}, {strings.Repeat("::: a\n", 500), "b\n"}, {strings.Repeat("> ", 500), "a\n"},
	}
	for _, part := range []string{
		"[^", "[", "]", "[a](", "[a](<b", "[a](b", `[a](b "`, "[ (](", "[a][", "![", "![[]()", "[a]\n", `a{k="`, "{%", "{a=b{.c ",
		"{a=\"\n\n", "{.a\n", "_a ", "a_ ", "*a _b ", "*a_ ", "*a*_b_", "<", "<a ", `<a b="`, "a <!--", "a <?", "a <![CDATA[", "<a:", ":a", ":",
		"\\``", "`a` ", "$", "$a ", "$$a{", "$a{", "&", "&a", "&amp;*", `\`, "-", "'", "www.", "_www.a_", "a@", "http://", "a.",
		"# a\n", "#\n", "> ", "- ", "1. ", "- a\n", "- [ ] a\n- b\n", "::: a\n", ":::\n", "::: {a=\"\n", "[^a]: ", "a\n: b\n\n", "a\n: ", "[a]: b\n", "[a]: b '\n",
	} {
		shapes = append(shapes, shape{"", part})
	}
	return shapes
}

// readShape reads text, and returns how many bytes that allocated.
func readShape(t testing.TB, text string) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _, err := reader.Read(reader.Options{Format: everything(t), MaxExpansion: 10 * int64(len(text))}, reader.Source{Text: text})
	runtime.ReadMemStats(&after)
	if err != nil && limitOf(err) == "" {
		t.Fatal(err)
	}
	return after.TotalAlloc - before.TotalAlloc
}

func TestSlowShapesTakeLinearMemory(t *testing.T) {
	const repeats, bytesPerByte = 3000, 2000
	for _, s := range slowShapes() {
		text := s.text(repeats)
		if allocated := readShape(t, text); allocated > uint64(len(text))*bytesPerByte {
			t.Errorf("%s: %d bytes allocated for %d of input", s.name(), allocated, len(text))
		}
	}
}

func BenchmarkSlowShapes(b *testing.B) {
	run := func(name string, text func(repeats int) string) {
		for _, repeats := range []int{50_000, 500_000} {
			b.Run(fmt.Sprintf("%s/%d", name, repeats), func(b *testing.B) {
				input := text(repeats)
				b.ReportAllocs()
				for b.Loop() {
					readShape(b, input)
				}
			})
		}
	}
	for _, s := range slowShapes() {
		run(s.name(), s.text)
	}
	run("differing backticks", func(size int) string {
		var text strings.Builder
		for run := 1; text.Len() < size; run++ {
			text.WriteString("a" + strings.Repeat("`", run))
		}
		return text.String()
	})
}
