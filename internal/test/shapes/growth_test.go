package shapes_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/test/shapes"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// From few to many repeats a linear cost grows 4 times, and a quadratic one 16.
const few, many = 600, 2400

var onlyRepeats = flag.Int("repeats", 0, "have TestConvertOnce convert each shape, repeated so many times")

// convert runs p on text, and returns how many bytes that allocated. To be
// refused at a limit is a fair answer.
func convert(t *testing.T, p pipeline.Pipeline, text string, out io.Writer) (allocated uint64, refused bool) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := p.Run(t.Context(), pipeline.Job{Inputs: []pipeline.Input{{Reader: strings.NewReader(text)}}, Output: out})
	runtime.ReadMemStats(&after)
	if d, _ := errors.AsType[*diag.Diagnostic](err); err != nil && !errors.As(err, new(*reader.LimitError)) && (d == nil || d.Code != pipeline.CodeTooLarge) {
		t.Errorf("%.100q: %v", text, err)
	}
	return after.TotalAlloc - before.TotalAlloc, err != nil
}

func readerNamed(t *testing.T, name string) pipeline.Reader {
	t.Helper()
	found, err := pipeline.ReaderNamed(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func writers() []pipeline.Writer {
	return []pipeline.Writer{pipeline.JSON{}, pipeline.HTML{}, pipeline.Djot{}}
}

// convertShape gives the shape a budget in proportion to its repeats, as it would
// have if it were large.
func convertShape(t *testing.T, s shapes.Shape, repeats int, to pipeline.Writer) (allocated uint64) {
	t.Helper()
	p := pipeline.Pipeline{Reader: readerNamed(t, s.Format), MaxExpansion: 100 * int64(repeats), Writer: to}
	if strings.HasPrefix(s.Name, "cross-references") {
		p.Filters = []filter.Filter{crossref.New(crossref.Options{})}
	}
	allocated, _ = convert(t, p, s.Text(repeats), io.Discard)
	return allocated
}

func TestAllocationsGrowLinearly(t *testing.T) {
	testenv.Slow(t)
	const mostGrowth, slack = 8, 256 << 10 // lists double, and buffers come in steps
	for _, s := range shapes.All() {
		for _, to := range writers() {
			if small, large := convertShape(t, s, few, to), convertShape(t, s, many, to); large > mostGrowth*small+slack {
				t.Errorf("%s as %s: %d bytes allocated for %d repeats, and %d for %d", s.Name, to.Format(), small, few, large, many)
			}
		}
	}
}

// TestConvertOnce is what TestStepsGrowLinearly measures.
func TestConvertOnce(t *testing.T) {
	if *onlyRepeats == 0 {
		t.Skip("needs -repeats")
	}
	for _, s := range shapes.All() {
		for _, to := range writers() {
			convertShape(t, s, *onlyRepeats, to)
		}
	}
}

// Work that allocates nothing is counted by the compiler's coverage counters, for
// each block of statements. One quadratic shape outweighs all linear ones there.
func TestStepsGrowLinearly(t *testing.T) {
	testenv.Slow(t)
	const mostGrowth, noticeable = 6, many * many / 8
	dir := t.TempDir()
	run := func(name string, args ...string) {
		if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	counting := filepath.Join(dir, "counting.exe")
	run("go", "test", "-c", "-o", counting, "-covermode=count",
		"-coverpkg=github.com/djot2pandoc/...,github.com/yuin/goldmark/...,go.yaml.in/...,github.com/pelletier/...")
	steps := func(repeats int) map[string]int {
		profile := filepath.Join(dir, fmt.Sprint(repeats))
		run(counting, "-test.run=TestConvertOnce", "-test.coverprofile="+profile, fmt.Sprint("-repeats=", repeats))
		counts := map[string]int{}
		for line := range strings.Lines(testenv.ReadFile(t, profile)) {
			var block string
			var statements, count int
			if _, err := fmt.Sscan(line, &block, &statements, &count); err == nil {
				counts[block] = count
			}
		}
		return counts
	}
	small, large := steps(few), steps(many)
	busiest := 0
	for block, count := range large {
		if busiest = max(busiest, count); count > noticeable && count > mostGrowth*small[block] {
			t.Errorf("%s ran %d times for %d repeats, and %d times for %d", block, small[block], few, count, many)
		}
	}
	if busiest < noticeable {
		t.Errorf("the busiest block ran only %d times", busiest)
	}
}
