package main

import (
	"context"
	"log"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/pipeline/pandoc"
)

func main() {
	runner := external.NewRunner(external.Options{})
	p := pipeline.Pipeline{
		Filters:    []filter.Filter{runner.Lua("tidy.lua"), runner.Citeproc()},
		Transforms: pipeline.Transforms{NumberSections: true},
		Writer:     pandoc.Writer{Runner: runner, To: "docx"},
	}
	job := pipeline.Job{Inputs: pipeline.Files("doc.dj"), OutputFile: "doc.docx", Report: func(d diag.Diagnostic) { log.Print(d) }}
	if err := p.Run(context.Background(), job); err != nil {
		log.Fatal(err)
	}
}
