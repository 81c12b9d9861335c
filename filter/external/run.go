package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/filter/internal/channel"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// A run is one run of pandoc.
type run struct {
	*job
	*pandoc.Run
	step    pandoc.Step
	scratch string
	// output is pandoc's --output, unless it is "".
	output string
	stdout io.Writer
	// loaders has the path of each Lua filter's loader, and after it that of the filter.
	loaders []string

	progress
}

func (j *job) runPandoc(ctx context.Context, step pandoc.Step) error {
	return withScratch(func(scratch string) error {
		r := &run{job: j, Run: step.Run, step: step, scratch: scratch, stdout: j.runner.opts.Stdout}
		if r.Writes {
			return r.write(ctx)
		}
		return r.giveBack(ctx)
	})
}

func (r *run) file(name string) string { return filepath.Join(r.scratch, name) }

// treeFile is where the document is saved after a number of the run's filters.
func (r *run) treeFile(done int) string { return r.file("tree-" + strconv.Itoa(done)) }

// giveBack does a run whose result is the job's document.
func (r *run) giveBack(ctx context.Context) error {
	done := len(r.step.Filters)
	r.output = r.treeFile(done)
	if err := r.execute(ctx); err != nil {
		return err
	}
	if !files.IsRegular(r.output) {
		return r.stopped()
	}
	if err := r.takeResult(); err != nil {
		return r.fault(err)
	}
	if done > 0 && r.To == "json" { // or else a checkpoint has told the observer
		if err := r.observe(Stage{r.step.Filters[done-1].Name, r.took, &r.tree}); err != nil {
			return err
		}
	}
	return r.attachMedia()
}

// attachMedia makes the document stand without the media bag, unless pandoc will
// write it and so have the bag. Pandoc 2 seeks pictures before a filter can refill it.
func (r *run) attachMedia() error {
	if len(r.media) == 0 || r.job.Writes && r.installed.api() != pandocjson.API122 {
		return nil
	}
	r.encoded = nil
	attach := r.media.attach
	if r.Source != nil && r.Source.Sandbox {
		attach = r.media.attachUntrusted
	}
	if err := attach(r.doc, r.runner.opts.MediaDir); err != nil {
		return r.fault(err)
	}
	return nil
}

// readTree returns the JSON that was saved after a number of filters.
func (r *run) readTree(done int) ([]byte, error) {
	info, err := os.Stat(r.treeFile(done))
	if err != nil {
		return nil, err
	}
	if limit := r.runner.maxOutput(r.encoded); info.Size() > limit && r.Source == nil {
		return nil, endlessOutput(limit)
	}
	return os.ReadFile(r.treeFile(done))
}

// takeResult gives the job the document and the media bag that the run ended with.
func (r *run) takeResult() error {
	tree, err := r.readTree(len(r.step.Filters))
	if err != nil {
		return err
	}
	if last := r.checkpoint(len(r.step.Filters)); last != nil && last.media {
		packed, err := os.ReadFile(r.file("media"))
		if err == nil {
			r.media, err = unpackMedia(packed)
		}
		if err != nil {
			return err
		}
	}
	return r.accept(tree, r.installed.api())
}

// stopped returns the error for a pandoc that succeeded and yet wrote nothing.
func (r *run) stopped() error {
	if !r.step.Has(pandoc.LuaFilter) {
		return errors.New("pandoc ended without writing a document")
	}
	return blame(r.suspects(), fail(NoOutput, "%w", ErrStopped))
}

// execute runs pandoc.
func (r *run) execute(ctx context.Context) error {
	p, err := r.command(ctx)
	if err != nil {
		return r.fault(err)
	}
	ctx, stop := r.watch(ctx)
	defer stop()
	messages := &messages{run: r}
	p.stdout, p.stderr = r.stdout, messages
	if r.stdout == nil {
		p.stdout = messages
	}
	back := channel.Open(r.env.InputFiles, r.env.OutputFile, r.env.Locator)
	p.env = append(p.env, back.Environ()...)
	err = p.run(ctx)
	messages.flush()
	said := back.Close(r.env.Report)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	switch {
	case r.refusal != nil:
		return r.refusal
	case err != nil && said != nil && r.culprit(err) != "":
		return blame(r.culprit(err), withCause(err, said))
	case err != nil:
		return r.fault(err)
	}
	return nil
}

// fault gives err to the filter that caused it, or else to pandoc.
func (r *run) fault(err error) error {
	name := r.culprit(err)
	if name == "" {
		return fmt.Errorf("pandoc: %w", err)
	}
	if known, ok := errors.AsType[failure](err); ok && (known.cause == Exited || known.cause == Signaled) {
		err = fmt.Errorf("pandoc %w", err)
	}
	return blame(name, err)
}
