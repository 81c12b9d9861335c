package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/filter/internal/channel"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// run is one run of pandoc, with a row of filters.
type run struct {
	*job
	by        *Runner
	installed installation
	scratch   string
	tasks     []task

	// to and output are pandoc's --to and --output, where not "".
	to, output string
	// writes says that this is the run whose result the user gets.
	writes bool
	// untold is the format for filters, if pandoc cannot be told it.
	untold string
	stdout io.Writer
	// points has the checkpoint, if any, after each number of tasks.
	points []*checkpoint

	progress
}

// start does a run that writes the output, or one that gives the document back. If it
// fails, a pandoc that was not asked its version may be older than presumed, or unusable.
func (j *job) start(ctx context.Context, tasks []task, writes bool) error {
	r := &run{job: j, by: j.runner, tasks: tasks, writes: writes, points: make([]*checkpoint, len(tasks)+1)}
	if len(tasks) > 0 {
		r.by = tasks[0].runner
	}
	err := r.attempt(ctx)
	if err == nil || r.installed.version != "" || ctx.Err() != nil {
		return err
	}
	switch installed, unusable := r.by.pandoc(ctx); {
	case unusable != nil && len(tasks) > 0:
		return blame(tasks[0].name, unusable)
	case unusable != nil:
		return unusable
	case r.refusedAPI != "" && installed.api == pandocjson.API122:
		return j.start(ctx, tasks, writes)
	}
	_, _ = io.WriteString(r.by.stderr(), r.refusedAPI) // from a pandoc that a filter ran
	return err
}

func (r *run) attempt(ctx context.Context) (err error) {
	if r.needsVersion() {
		r.installed, err = r.by.pandoc(ctx)
	} else {
		r.installed, err = r.pandoc(ctx, r.by)
	}
	if err != nil {
		return err
	}
	r.stdout = r.by.opts.Stdout
	// Pandoc names a filter that fails, but not one that exits or takes too long.
	observed := r.runner.opts.Observe != nil
	for i, t := range r.tasks {
		if observed || r.runner.opts.Timeout > 0 || t.script != nil && t.script.isOpen {
			r.point(i)
			r.point(i + 1).tree = observed && r.installed.savesTrees
		}
	}
	return withScratch(func(scratch string) error {
		if r.scratch = scratch; r.writes {
			return r.write(ctx)
		}
		return r.giveBack(ctx)
	})
}

// needsVersion reports whether an older pandoc would need another run than this, and
// would not simply refuse the JSON that it is given.
func (r *run) needsVersion() bool {
	if r.unread != nil {
		return !r.writes || r.conversion.Inspect != nil
	}
	return len(r.env.InputFiles) > 0 && r.mayAskNames()
}

// point returns the checkpoint after a number of tasks, and adds it if need be.
func (r *run) point(done int) *checkpoint {
	if r.points[done] == nil {
		r.points[done] = &checkpoint{done: done}
	}
	return r.points[done]
}

func (r *run) has(kind stepKind) bool {
	return slices.ContainsFunc(r.tasks, func(t task) bool { return t.kind == kind })
}

func (r *run) file(name string) string { return filepath.Join(r.scratch, name) }

func (r *run) treeFile(done int) string { return r.file("tree-" + strconv.Itoa(done)) }

// settle has pandoc read the job's source, if it has not.
func (j *job) settle(ctx context.Context) error {
	if j.unread == nil {
		return nil
	}
	return j.filterInPandoc(ctx, nil)
}

// filterInPandoc takes the job through a run that gives the document back.
func (j *job) filterInPandoc(ctx context.Context, tasks []task) error {
	return j.start(ctx, tasks, false)
}

func (r *run) giveBack(ctx context.Context) error {
	done := len(r.tasks)
	if r.has(luaStep) || r.unread != nil {
		r.point(done).media = true
	}
	if format := r.formatToTell(); r.has(luaStep) && r.canBeTold(ctx, format) {
		r.to, r.output = format, r.env.OutputFile
		r.point(done).tree, r.point(done).stop = true, true
	} else {
		r.to, r.output, r.untold = "json", r.treeFile(done), formatName(r.env.Format)
		if last := r.points[done]; last != nil {
			last.tree = false // pandoc writes it
		}
	}
	if err := r.execute(ctx); err != nil {
		return err
	}
	if !files.IsRegular(r.treeFile(done)) {
		return r.stopped()
	}
	if err := r.takeResult(); err != nil {
		return r.fault(err)
	}
	if done > 0 && r.untold != "" {
		if err := r.observe(Stage{r.tasks[done-1].name, r.took, r.job}); err != nil {
			return err
		}
	}
	return r.attachMedia()
}

// attachMedia makes the document stand without the media bag, unless pandoc will
// write it and so have the bag. Pandoc 2 seeks pictures before a filter can refill it.
func (r *run) attachMedia() error {
	if len(r.media) == 0 || r.conversion != nil && r.installed.api != pandocjson.API122 {
		return nil
	}
	r.encoded = nil
	if err := r.media.attach(r.doc, r.by.opts.MediaDir); err != nil {
		return r.fault(err)
	}
	return nil
}

// formatToTell returns the --to of a run that stops before it writes.
func (j *job) formatToTell() string {
	if j.conversion != nil && j.tellsWhatItWrites() {
		return j.conversion.Format
	}
	return formatName(j.env.Format)
}

// canBeTold reports whether pandoc will accept format for the job's output file,
// and can hand the document over before it writes.
func (r *run) canBeTold(ctx context.Context, format string) bool {
	switch {
	case !r.installed.savesTrees:
		return false
	case r.conversion != nil && r.tellsWhatItWrites():
		return true
	case isPDF(r.env.OutputFile) || format == "pdf":
		return false
	case slices.Contains([]string{"html", "html5", "json", "latex", "docx"}, format):
		return true
	}
	return slices.Contains(strings.Fields(r.by.ask(ctx, r.installed, "--list-output-formats")), format)
}

// readTree returns the JSON that was saved after a number of tasks.
func (r *run) readTree(done int) ([]byte, error) {
	info, err := os.Stat(r.treeFile(done))
	if err != nil {
		return nil, err
	}
	if limit := r.by.maxOutput(r.encoded); info.Size() > limit && r.unread == nil {
		return nil, endlessOutput(limit)
	}
	return os.ReadFile(r.treeFile(done))
}

// takeResult gives the job the document and the media bag that the run ended with.
func (r *run) takeResult() error {
	tree, err := r.readTree(len(r.tasks))
	if err != nil {
		return err
	}
	if last := r.points[len(r.tasks)]; last != nil && last.media {
		packed, err := os.ReadFile(r.file("media"))
		if err == nil {
			r.media, err = unpackMedia(packed)
		}
		if err != nil {
			return err
		}
	}
	return r.accept(tree, r.installed.api)
}

// stopped returns the error for a pandoc that succeeded and yet wrote nothing.
func (r *run) stopped() error {
	if !r.has(luaStep) {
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
	back := channel.Open(r.env.InputFiles, r.env.OutputFile)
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
	r.hasRun, r.hasCited = true, r.hasCited || r.has(citeprocStep)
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
