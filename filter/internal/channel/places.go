package channel

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// A program that wants positions puts its input in a file, the question, for which the
// runner keeps looking. The runner takes that away, and puts the place of each node in
// another file, the answer. So a program that never asks costs nothing.
//
// The answer has a line for each source file, with its name, its text and, if that
// differs, its saved form. Then a line for each node has the number of its file, or 0,
// and its range.
const (
	questionSuffix = "-question"
	answerSuffix   = "-answer"

	lookEvery = 5 * time.Millisecond
	// patience is how long a question may lie untaken. A runner of an earlier release, or
	// one that has another folder for temporary files, never takes it.
	patience = 10 * time.Second
)

// writeWhole makes a file that the other end never sees half written.
func writeWhole(path string, data []byte) error {
	if err := os.WriteFile(path+"-draft", data, 0o600); err != nil {
		_ = os.Remove(path + "-draft")
		return err
	}
	return os.Rename(path+"-draft", path)
}

// answerQuestions runs until the runner is closed.
func (r *Runner) answerQuestions(locate place.Locator) {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		select {
		case <-r.closed:
			return
		case <-ticker.C:
		}
		question, err := os.ReadFile(r.report + questionSuffix)
		if err != nil {
			continue
		}
		_ = os.Remove(r.report + questionSuffix)
		if writeWhole(r.report+answerSuffix, answer(decodeOrEmpty(bytes.NewReader(question)), locate)) != nil {
			_ = writeWhole(r.report+answerSuffix, nil) // on a full disk, no node has a place
		}
	}
}

func answer(doc *ast.Document, locate place.Locator) []byte {
	var sources, places []byte
	numbers := map[*record.File]int{nil: 0}
	for node := range place.NewIndex(doc).All() {
		var at record.Place
		if node != nil && locate != nil {
			locate(place.Copy{Document: doc, Node: node}, func(found record.Place) { at = found })
		}
		if _, known := numbers[at.File]; !known {
			fields := []string{at.File.Name, at.File.Text}
			if numbers[at.File] = len(numbers); at.File.Saved != at.File.Text {
				fields = append(fields, at.File.Saved)
			}
			sources = append(append(sources, join(fields...)...), '\n')
		}
		places = fmt.Appendln(places, numbers[at.File], at.Start, at.End)
	}
	return append(sources, places...)
}

// Place returns where a node of doc is written, or no place.
func (p *Program) Place(doc *ast.Document, node ast.Node) record.Place {
	if p.report == "" {
		return record.Place{}
	}
	if !p.hasAsked {
		p.hasAsked, p.places = true, p.ask(p.inputOr(doc))
	}
	if i := p.finder.Number(doc, node); i < len(p.places) {
		return p.places[i]
	}
	return record.Place{}
}

func (p *Program) ask(input []byte) (places []record.Place) {
	question := p.report + questionSuffix
	if writeWhole(question, input) != nil {
		return nil
	}
	text, err := os.ReadFile(p.report + answerSuffix)
	for start := time.Now(); err != nil; text, err = os.ReadFile(p.report + answerSuffix) {
		if time.Sleep(time.Millisecond); time.Since(start) > patience && os.Remove(question) == nil {
			return nil
		}
	}
	_ = os.Remove(p.report + answerSuffix)

	files := []*record.File{nil}
	for line := range strings.Lines(string(text)) {
		if fields := split(line); len(fields) >= 2 {
			files = append(files, &record.File{Name: fields[0], Text: fields[1], Saved: fields[len(fields)-1]})
			continue
		}
		var numbers [3]int
		for i, field := range strings.Fields(line) {
			numbers[i], _ = strconv.Atoi(field) // the runner wrote them
		}
		places = append(places, record.Place{File: files[numbers[0]], Range: record.Range{Start: numbers[1], End: numbers[2]}})
	}
	return places
}
