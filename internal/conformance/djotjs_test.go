package conformance

import (
	"bufio"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

var documents = flag.Int("documents", 1500, "how many documents of each kind to compare with djot.js")

// startDjotJS returns a function that converts Djot to HTML with djot.js.
func startDjotJS(t *testing.T) func(string) string {
	t.Helper()
	node := exec.Command(testenv.Program(t, "node"), "testdata/djot-server.js")
	node.Env = append(os.Environ(), "NODE_PATH="+testenv.Tool(t, testenv.NodeModules))
	node.Stderr = os.Stderr
	requests, err := node.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := node.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = requests.Close()
		_ = node.Wait()
	})
	answers := bufio.NewReader(stdout)
	return func(text string) (page string) {
		if err := json.NewEncoder(requests).Encode(text); err != nil {
			t.Fatal(err)
		}
		answer, err := answers.ReadBytes('\n')
		if err == nil {
			err = json.Unmarshal(answer, &page)
		}
		if err != nil {
			t.Fatal(err)
		}
		return page
	}
}

// shrink returns a part of text that still differs, from which no line and no
// few characters can be taken.
func shrink(text string, differs func(string) bool) string {
	for before := ""; before != text; {
		before = text
		text = withoutRuns(strings.SplitAfter(text, "\n"), differs)
		text = withoutRuns(strings.Split(text, ""), differs)
	}
	return text
}

func withoutRuns(parts []string, differs func(string) bool) string {
	for size := max(len(parts)/2, 4); size > 0; size = max(size/2, min(size-1, 4)) {
		for i := 0; i+size <= len(parts); {
			rest := append(parts[:i:i], parts[i+size:]...)
			if differs(strings.Join(rest, "")) {
				parts = rest
			} else {
				i += max(1, size/4)
			}
		}
	}
	return strings.Join(parts, "")
}

// comparer returns a function that gives both pages for a document.
func comparer(t *testing.T) func(text string) (ours, theirs string) {
	djotJS := startDjotJS(t)
	return func(text string) (ours, theirs string) {
		return forgive(normalize(toHTML(t, read(t, reader.DjotStrict(), text)))), forgive(normalize(djotJS(text)))
	}
}

func TestWellFormedDocumentsAgainstDjotJS(t *testing.T) {
	pages, r := comparer(t), rand.New(rand.NewPCG(1, 2))
	for range *documents {
		text := wellFormed(r)
		if ours, theirs := pages(text); ours != theirs {
			t.Fatalf("%s\n(-djot.js +ours):\n%s", text, cmp.Diff(theirs, ours))
		}
	}
}

// Each document whose HTML differs is shrunk to the cause, which must be one of
// the known differences.
func TestSoupAgainstDjotJS(t *testing.T) {
	for name, generate := range map[string]func(*rand.Rand) string{"inline": inlineSoup, "block": blockSoup} {
		t.Run(name, func(t *testing.T) {
			pages, r := comparer(t), rand.New(rand.NewPCG(1, 2))
			differs := func(text string) bool {
				ours, theirs := pages(text)
				return ours != theirs
			}
			counts := map[string]int{}
			for range *documents {
				text := generate(r)
				if !differs(text) {
					counts["the same"]++
					continue
				}
				// Shrinking must not turn an unknown difference into a known one.
				unknown := explain(text) == ""
				text = shrink(text, func(part string) bool { return (!unknown || explain(part) == "") && differs(part) })
				if counts[explain(text)]++; explain(text) == "" {
					ours, theirs := pages(text)
					t.Errorf("%q\n   ours: %q\ndjot.js: %q", text, ours, theirs)
				}
			}
			for reason, count := range counts {
				t.Logf("%5d %s", count, reason)
			}
		})
	}
}
