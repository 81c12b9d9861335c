package channel

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
)

// Runner is the runner's end, for one run of a filter or of pandoc.
type Runner struct {
	report, value string
	valueIsPath   bool
	closed        chan struct{}
	answering     sync.WaitGroup
}

// Open writes a file only if the names are very many.
func Open(inputFiles []string, outputFile string, locate place.Locator) *Runner {
	// The name cannot be guessed: the top-level generator is ChaCha8.
	name := "djot2pandoc-" + strconv.FormatUint(rand.Uint64(), 36) + strconv.FormatUint(rand.Uint64(), 36)
	r := &Runner{report: filepath.Join(os.TempDir(), name), closed: make(chan struct{})}
	r.answering.Go(func() { r.answerQuestions(locate) })
	r.value = string(join(append([]string{r.report, outputFile}, inputFiles...)...))
	if len(r.value) > longestValue {
		path := r.report + "-names"
		_ = os.WriteFile(path, []byte(r.value), 0o600) // without it the program runs as under pandoc
		r.value, r.valueIsPath = path, true
	}
	return r
}

// Environ returns what to add to the program's environment.
func (r *Runner) Environ() []string { return []string{variable + "=" + r.value} }

// Close is for when the program has ended, however. It returns the program's last
// error, if it had one, and gives report all its other diagnostics.
func (r *Runner) Close(report func(diag.Diagnostic)) (failure *diag.Diagnostic) {
	close(r.closed)
	r.answering.Wait()
	_ = os.Remove(r.report + questionSuffix)
	_ = os.Remove(r.report + answerSuffix)
	if r.valueIsPath {
		_ = os.Remove(r.value)
	}
	text, err := os.ReadFile(r.report)
	if err != nil {
		return nil
	}
	_ = os.Remove(r.report)

	doc := &ast.Document{}
	index := place.NewIndex(doc)
	for line := range strings.Lines(string(text)) {
		fields := split(line)
		if len(fields) == 2 && fields[0] == documentLine {
			doc = decodeOrEmpty(strings.NewReader(fields[1]))
			index = place.NewIndex(doc)
			continue
		}
		d, node, described, ok := decode(fields)
		if !ok {
			continue
		}
		if d.Nodes = index.Nodes(node); d.Nodes != nil {
			d.Nodes = append(d.Nodes, place.Copy{Document: doc})
		} else {
			d.Message = described
		}
		if d.Severity != diag.Error {
			report(d)
			continue
		}
		if failure != nil {
			report(*failure)
		}
		failure = &d
	}
	return failure
}

func decode(fields []string) (d diag.Diagnostic, node int, described string, ok bool) {
	numbers := [...]*int{&node, &d.Start.Line, &d.Start.Column, &d.End.Line, &d.End.Column}
	var severity string
	texts := [...]*string{&severity, &d.Code, &d.File, &d.Subject, &d.Message, &described, &d.Hint}
	if len(fields) != len(texts)+len(numbers) {
		return d, 0, "", false
	}
	for i, text := range texts {
		*text = fields[i]
	}
	for i, number := range numbers {
		*number, _ = strconv.Atoi(fields[len(texts)+i]) // 0 is unknown
	}
	if severity == diag.Error.String() {
		d.Severity = diag.Error
	}
	return d, node, described, true
}
