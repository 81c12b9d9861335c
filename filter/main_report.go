package filter

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter/internal/channel"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// program is the filter that [Main] runs. It sends diagnostics to the runner,
// which knows the sources, or else prints them with a description of the place.
type program struct {
	name    string
	filters Chain
	runner  *channel.Program

	mutex sync.Mutex // a filter may warn from many goroutines
	doc   *ast.Document
}

func (p *program) Apply(ctx context.Context, doc *ast.Document, env Env) error {
	p.doc = doc
	p.runner.Remember(doc)
	env.InputFiles, env.OutputFile, env.Locator = p.runner.InputFiles, p.runner.OutputFile, p.locate
	return p.filters.Apply(ctx, doc, env.WithReporter(p.report))
}

func (p *program) locate(node ast.Node, use func(record.Place)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if at := p.runner.Place(p.doc, node); at.File != nil {
		use(at)
	}
}

func (p *program) fail(err error) {
	inner, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok {
		fmt.Fprintf(os.Stderr, "%s: %v\n", p.name, err)
		return
	}
	d := *inner
	d.Severity, d.Message = diag.Error, strings.Replace(err.Error(), inner.Error(), inner.Message, 1)
	p.report(d)
}

func (p *program) report(d diag.Diagnostic) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.runner.Send(p.doc, d) {
		return
	}
	d.Message = p.runner.Describe(p.doc, d)
	text := d.String()
	if d.Severity == diag.Error {
		text = d.Error()
	}
	if d.Hint != "" {
		text += "\n  " + strings.ReplaceAll(d.Hint, "\n", "\n  ")
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", p.name, text)
}
