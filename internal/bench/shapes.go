package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
)

// A shape is input that is slow for a naive parser. In its pattern, the text
// between « and » is repeated, with № as the number of the repeat.
type shape struct{ name, pattern, extensions string }

var shapes = []shape{
	{"open footnote references", "«[^»", ""},
	{"open brackets", "«[»", ""},
	{"closing brackets", "[«]»", ""},
	{"open destinations", "«[a](»", ""},
	{"open parentheses", "[a](«(»", ""},
	{"open labels", "«[a][»", ""},
	{"open images", "«![»", ""},
	{"open quoted values", `«a{k="»`, ""},
	{"open comments", "«{%»", ""},
	{"open attributes", "«a{.b »", ""},
	{"failing spans", "«[a]{»", ""},
	{"near misses", "«a{k=5%} »", ""},
	{"open emphasis", "«_a »", ""},
	{"mixed openers", "«*a _b »", ""},
	{"unmatched closers", "«_a »«b* »", ""},
	{"open quotes", `«"a 'b »`, ""},
	{"open autolinks", "«<»", ""},
	{"open symbols", "«:a»", ""},
	{"backslashes", `«\»`, ""},
	{"hyphens", "a«-»", ""},
	{"spaces", "a« »\\\nb", ""},
	{"one word of escapes", `«a\*»`, ""},
	{"empty attributes in a word", "«a{}»", ""},
	{"stacked classes", "a«{.b}»", ""},
	{"distinct keys", "a{«k№=v »}", ""},
	{"stacked distinct keys", "a«{k№=v}»", ""},
	{"lines of block attributes", "«{k№=v}\n»a", ""},
	{"long block attributes", "{k=\"«\n a»\"}\nb", ""},
	{"backtick runs", "«¶ »", ""},
	{"identical headings", "«# a\n\n»", ""},
	{"headings that collide with suffixes", "«# a-№\n\n»«# a\n\n»", ""},
	{"identical identifiers", "«a{#b} »", ""},
	{"many columns", "«|a»|\n«|-»|\n«|b»|", ""},
	{"many rows", "«|a|b|\n»", ""},
	{"many header rows", "«|a|\n|-|\n»", ""},
	{"many separators under a wide row", "«|a»|\n«|-|\n»", ""},
	{"open attributes in a row", `|«{k="»|`, ""},
	{"many references", "«[a][r№] »\n\n«[r№]: u\n»", ""},
	{"undefined references", "«[a][r№] »", ""},
	{"many footnotes", "«a[^№] »\n\n«[^№]: b\n»", ""},
	{"one footnote used often", "«a[^n] »\n\n[^n]: b", ""},
	{"many list items", "«- a\n»", ""},
	{"lazy lines in deep quotes", strings.Repeat("> ", 500) + "«a\n»", ""},
	{"blank lines in deep lists", strings.Repeat("- ", 500) + "a«\n»", ""},
	{"caption markers", "![a](b) c\n«^ d\n»", ""},
	{"stray fences", "::::: {.a}\n«:::\n»", ""},
	{"citations", "«[@a] @b »", ""},
	{"one long citation", "[«@a; »@b]", ""},
	{"brackets that are no citations", "«[»@a;«]»", ""},
	{"open braced keys", "«@{a»", ""},
	{"metadata keys", "---\n«k№: a b\n»---", ""},
	{"positions on one line", "«é »", "+sourcepos"},
}

// write fills in the pattern. A ¶ is a run of backticks; their lengths differ
// in a cycle, so that the size stays in proportion to the repeats.
func (s shape) write(out *bufio.Writer, repeats int) {
	for i, part := range strings.Split(strings.ReplaceAll(s.pattern, "»", "«"), "«") {
		if i%2 == 0 {
			_, _ = out.WriteString(part)
			continue
		}
		for n := range repeats {
			numbered := strings.ReplaceAll(part, "№", strconv.Itoa(n))
			_, _ = out.WriteString(strings.ReplaceAll(numbered, "¶", strings.Repeat("`", 1+n%100)))
		}
	}
}

func (b *bench) slowShapes() error {
	const repeats, target = 50_000, 15
	printHead("Shape", "Output", "50,000 times", "500,000 times", "Time grows", "Memory grows", "Target")
	for _, s := range shapes {
		if !strings.Contains(s.name, b.shapes) {
			continue
		}
		for _, to := range []string{"json", "html", "djot"} {
			small, _, err := b.measureShape(s, repeats, to)
			if err != nil {
				return err
			}
			large, outcome, err := b.measureShape(s, 10*repeats, to)
			if err != nil {
				return err
			}
			time, memory := large.time.Seconds()/small.time.Seconds(), float64(large.memory)/float64(small.memory)
			printRow(s.name, to, milliseconds(small.time), milliseconds(large.time)+outcome,
				fmt.Sprintf("%.1f×", time), fmt.Sprintf("%.1f×", memory), verdict("15×", time <= target && !(memory > target)))
		}
	}
	return nil
}

// measureShape returns the best of a few runs. Being refused at a limit is a
// fair answer.
func (b *bench) measureShape(s shape, repeats int, to string) (best cost, outcome string, err error) {
	input := b.path("shape.dj")
	if err := generate(input, func(out *bufio.Writer) { s.write(out, repeats) }); err != nil {
		return cost{}, "", err
	}
	best.time = math.MaxInt64
	for range 3 {
		took, err := command{b.path("djot2pandoc"), "-f", "djot" + s.extensions, "-t", to, input}.once()
		if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 1 {
			outcome = ", refused"
		} else if err != nil {
			return cost{}, "", err
		}
		if took.time < best.time {
			best = took
		}
	}
	return best, outcome, nil
}
