package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/goccy/go-json"
)

// formulas converts a textbook's formulas to MathML, with djot2pandoc and with pandoc.
func (b *bench) formulas() error {
	corpus, err := os.ReadFile("../shared/corpus/formulas.jsonl")
	if err != nil {
		return err
	}
	var paragraphs []string
	for line := range strings.Lines(string(corpus)) {
		var formula struct {
			TeX     string
			Display bool
		}
		if err := json.Unmarshal([]byte(line), &formula); err != nil {
			return err
		}
		mark := "$"
		if formula.Display {
			mark = "$$"
		}
		// A blank line would end the paragraph.
		paragraphs = append(paragraphs, mark+"``"+strings.Join(strings.Fields(formula.TeX), " ")+"``")
	}
	file := b.path("formulas.dj")
	if err := os.WriteFile(file, []byte(strings.Join(paragraphs, "\n\n")), 0o666); err != nil {
		return err
	}
	args := command{"-t", "html", "--math-method=mathml", file}
	times, err := medians(b.runs, append(command{b.path("djot2pandoc")}, args...), append(command{b.pandoc}, args...))
	if err != nil {
		return err
	}
	printHead("Job", "Time", "pandoc", "Times as fast")
	printRow(fmt.Sprintf("%d formulas → MathML", len(paragraphs)), milliseconds(times[0]), milliseconds(times[1]),
		fmt.Sprintf("%.0f", times[1].Seconds()/times[0].Seconds()))
	return nil
}
