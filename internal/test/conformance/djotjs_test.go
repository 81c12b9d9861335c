package conformance

import (
	"bufio"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/djottest"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

var documents = flag.Int("documents", 1500, "how many well-formed documents to compare with djot.js")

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

// comparer returns a function that gives both pages for a document.
func comparer(t *testing.T) func(text string) (ours, theirs string) {
	djotJS := startDjotJS(t)
	return func(text string) (ours, theirs string) {
		return ourPage(t, text), forgive(normalize(djotJS(text)))
	}
}

func TestWellFormedDocumentsAgainstDjotJS(t *testing.T) {
	testenv.Slow(t)
	pages, r := comparer(t), rand.New(rand.NewPCG(1, 2))
	for range *documents {
		text := djottest.WellFormed(r)
		if ours, theirs := pages(text); ours != theirs {
			t.Fatalf("%s\n(-djot.js +ours):\n%s", text, cmp.Diff(theirs, ours))
		}
	}
}
