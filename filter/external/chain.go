package external

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// Stage reports on a filter that has just run.
type Stage struct {
	// Name is the filter's String, or "#" and its number in the chain.
	Name     string
	Duration time.Duration

	job *job
}

// JSON returns the document as the filter left it, in API version 1.23. Call it
// before the observer returns, and do not change the result.
func (s Stage) JSON() ([]byte, error) {
	if s.job == nil {
		return nil, errNilDocument
	}
	return s.job.json(pandocjson.API123)
}

// step is a filter that another program carries out.
type step struct {
	runner *Runner
	name   string
	kind   stepKind
}

type stepKind uint8

const (
	programStep stepKind = iota
	luaStep
	citeprocStep
)

func (s *step) String() string { return s.name }

func (s *step) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	return s.runner.Chain(s).Apply(ctx, doc, env)
}

type chain struct {
	runner  *Runner
	filters []filter.Filter
}

// flatten opens the chains among filters, but for those of other runners.
func (r *Runner) flatten(filters []filter.Filter) []filter.Filter {
	var flat []filter.Filter
	for _, f := range filters {
		if inner, ok := f.(filter.Chain); ok {
			flat = append(flat, r.flatten(inner)...)
		} else if inner, ok := f.(*chain); ok && inner.runner == r {
			flat = append(flat, inner.filters...)
		} else {
			flat = append(flat, f)
		}
	}
	return flat
}

func (c *chain) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	if doc == nil {
		return errNilDocument
	}
	_, err := c.runner.newJob(doc, env).filter(ctx, c.filters)
	return err
}

// filter applies filters. If pandoc is to write the result, it leaves out the last
// ones where that run can take them, and returns those.
func (j *job) filter(ctx context.Context, filters []filter.Filter) (left []task, err error) {
	for i := 0; i < len(filters); {
		row, err := j.row(ctx, filters[i:])
		switch {
		case err != nil:
			return nil, err
		case i+len(row) == len(filters) && j.canLeave(ctx, row):
			return row, nil
		}
		if end := slices.IndexFunc(row, func(t task) bool { return t.kind == programStep }); end >= 0 {
			row = row[:end]
		}
		if len(row) > 0 {
			err = j.filterInPandoc(ctx, row)
		} else {
			err = j.filterAlone(ctx, filters[i], i)
		}
		if err != nil {
			return nil, err
		}
		i += max(len(row), 1)
	}
	return nil, nil
}

// task is a step whose file has been found.
type task struct {
	*step
	path   string
	script *script // of a Lua filter
}

// row returns the filters at the start that one run of pandoc can take. It starts
// with a JSON filter only if pandoc has to read first.
func (j *job) row(ctx context.Context, filters []filter.Filter) (row []task, err error) {
	for _, f := range filters {
		s, ok := f.(*step)
		if !ok || len(row) > 0 && s.runner != row[0].runner || s.kind == programStep && len(row) == 0 && j.unread == nil {
			break
		}
		t, err := s.find()
		if err != nil {
			return nil, blame(s.name, err)
		}
		installed, err := j.pandoc(ctx, s.runner)
		if err != nil && s.kind != programStep {
			return nil, blame(s.name, err)
		}
		hides := func(earlier task) bool {
			return earlier.script != nil && t.script != nil && earlier.script.hides(t.script)
		}
		if s.kind == programStep && !s.runner.pandocCanStart(t.path, installed) || slices.ContainsFunc(row, hides) ||
			len(row) > 0 && j.runner.opts.Observe != nil && !installed.savesTrees {
			break
		}
		row = append(row, t)
	}
	return row, nil
}

func (s *step) find() (t task, err error) {
	switch t.step = s; s.kind {
	case programStep:
		t.path, err = s.runner.findProgram(s.name)
	case luaStep:
		if t.path, err = s.runner.findScript(s.name); err == nil {
			t.script = readScript(t.path)
		}
	}
	return t, err
}

// canLeave reports whether the run that writes can also take row.
func (j *job) canLeave(ctx context.Context, row []task) bool {
	if j.conversion == nil || j.conversion.Finish != nil || row[0].runner != j.runner || !j.tellsWhatItWrites() {
		return false
	}
	installed, err := j.pandoc(ctx, j.runner)
	return err == nil && (installed.savesTrees || j.runner.opts.Observe == nil)
}

// filterAlone applies a Go filter or a JSON filter, which has an index in its chain.
func (j *job) filterAlone(ctx context.Context, f filter.Filter, index int) error {
	if err := j.settle(ctx); err != nil {
		return err
	}
	name := "#" + strconv.Itoa(index+1)
	if named, ok := f.(fmt.Stringer); ok {
		name = fmt.Sprint(named)
	}
	start := time.Now()
	err := j.runner.limited(ctx, func(ctx context.Context) error {
		if s, ok := f.(*step); ok {
			return s.runner.runProgram(ctx, s.name, j)
		}
		j.encoded = nil
		return filter.Chain{f}.Apply(ctx, j.doc, j.env)
	})
	if err != nil {
		return blame(name, err)
	}
	return j.observe(Stage{name, time.Since(start), j})
}

func (j *job) observe(stage Stage) error {
	if j.runner.opts.Observe == nil {
		return nil
	}
	return j.runner.opts.Observe(stage)
}
