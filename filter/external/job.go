package external

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/flags"
)

// A job is a document on its way through filters, and perhaps from pandoc's reader or
// to its writer.
type job struct {
	pandoc.Job
	tree
	runner     *Runner
	conversion Conversion
	env        filter.Env
	links      []link
	// installed is zero if no step needs pandoc.
	installed installation

	stderr io.Writer
	media  mediaBag
	warned map[string]bool // by earlier runs of pandoc
}

// do plans a conversion, and runs the steps. Unless pandoc writes, the result is left in
// c.Document.
func (r *Runner) do(ctx context.Context, c Conversion, writes bool, env filter.Env) error {
	j, err := r.newJob(c, writes, env)
	if err != nil {
		return err
	}
	if err := j.findPrograms(ctx); err != nil {
		return err
	}
	var unseen complaint
	if j.stderr = r.opts.Stderr; j.stderr == nil {
		j.stderr = &unseen
	}
	steps := pandoc.Plan(j.Job, j.installed.version)
	if j.Settings.On("verbose") {
		for _, step := range steps {
			fmt.Fprintln(j.stderr, "plan:", step)
		}
	}
	for _, step := range steps {
		if step.Run != nil {
			err = j.runPandoc(ctx, step)
		} else {
			err = j.runOwn(ctx, step.Filters[0], j.links[step.First].inGo)
		}
		if err != nil {
			return unseen.addTo(err)
		}
		unseen = complaint{}
	}
	return nil
}

func (r *Runner) newJob(c Conversion, writes bool, env filter.Env) (*job, error) {
	if c.Document == nil && c.Source == nil {
		return nil, errNilDocument
	}
	settings, _, err := flags.Pandoc().Parse(slices.Concat(c.Args, r.opts.PandocArgs))
	if err != nil {
		return nil, fmt.Errorf("in the arguments for pandoc: %w", err)
	} else if stray := settings.Last("input-files"); stray.IsSet() {
		return nil, fmt.Errorf("in the arguments for pandoc: %q is no option", stray.Text())
	}
	for _, s := range r.opts.Settings {
		if c.Source != nil || !s.Has(pandoc.Metadata) {
			settings = append(settings, s)
		}
	}
	j := &job{runner: r, conversion: c, env: env, links: r.flatten(c.Filters), warned: map[string]bool{}}
	j.doc = cmp.Or(c.Document, &ast.Document{})
	j.Job = pandoc.Job{
		Writes: writes,
		Output: pandoc.Output{Format: c.Format, File: env.OutputFile, Settings: settings},
		Inputs: env.InputFiles, SavesEach: r.opts.Observe != nil, SavesLast: c.Inspect != nil,
	}
	if j.Target, _ = pandoc.SplitFormat(env.Format); writes && (j.Target == "" || j.Target == "pdf") {
		j.Target = j.Writer()
	}
	j.Target = cmp.Or(j.Target, "html")
	if writes {
		j.env.Format = j.Target
		j.HasDataDir = files.IsFolder(pandoc.DataDir(r.opts.DataDir))
		j.InputsAreFiles = len(j.Inputs) > 0 && canSpell(os.TempDir()) &&
			!slices.ContainsFunc(j.Inputs, func(name string) bool { return !files.CanReread(name) })
	}
	if c.Source != nil {
		j.Source = &pandoc.Source{Format: c.Source.Format, Files: c.Source.Files, Sandbox: c.Source.Sandbox}
	}
	return j, nil
}

// findPrograms finds the filters, and pandoc if it is needed, before any of them runs.
func (j *job) findPrograms(ctx context.Context) (err error) {
	var needsPandoc string // the first filter that does
	for _, l := range j.links {
		switch l.Kind {
		case pandoc.JSONFilter:
			l.Path, err = j.runner.findProgram(l.Name)
		case pandoc.LuaFilter:
			l.Path, err = j.runner.findScript(l.Name)
		}
		if err != nil {
			return blame(l.Name, err)
		}
		if j.Filters = append(j.Filters, l.Filter); l.NeedsPandoc() {
			needsPandoc = cmp.Or(needsPandoc, l.Name)
		}
	}
	if j.Source == nil && needsPandoc == "" && !j.Writes {
		return nil
	}
	switch j.installed, err = j.runner.installed(ctx); {
	case err == nil:
	case j.Source != nil:
		return fmt.Errorf("this input format %w", err)
	case needsPandoc != "":
		return blame(needsPandoc, err)
	default:
		return fmt.Errorf("this output format %w", err)
	}
	for i, f := range j.Filters {
		j.Filters[i].PandocCanStart = f.Kind == pandoc.JSONFilter && j.runner.pandocCanStart(f.Path, j.installed)
	}
	return nil
}

// runOwn applies a JSON filter or a Go filter.
func (j *job) runOwn(ctx context.Context, f pandoc.Filter, inGo filter.Filter) error {
	apply := func(ctx context.Context) error {
		if f.Kind == pandoc.JSONFilter {
			return j.runProgram(ctx, f.Path)
		}
		j.encoded = nil
		return filter.Chain{inGo}.Apply(ctx, j.doc, j.env)
	}
	if f.Name == "" {
		return blame("", apply(ctx))
	}
	start := time.Now()
	if err := j.runner.limited(ctx, apply); err != nil {
		return blame(f.Name, err)
	}
	return j.observe(Stage{f.Name, time.Since(start), &j.tree})
}

func (j *job) observe(stage Stage) error {
	if j.runner.opts.Observe == nil {
		return nil
	}
	return j.runner.opts.Observe(stage)
}
