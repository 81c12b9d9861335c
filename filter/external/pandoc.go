package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// ErrNoPandoc is within the error of anything that needs pandoc and has none
// that it can use.
var ErrNoPandoc = errors.New("needs pandoc")

// pandoc is an installed pandoc.
type pandoc struct {
	path    string
	version string
	api     pandocjson.Version
}

func (r *Runner) pandoc(ctx context.Context) (pandoc, error) {
	return r.pandocNamed(ctx, cmp.Or(r.opts.Pandoc, "pandoc"))
}

// pandocNamed finds a pandoc and asks for its version, once.
func (r *Runner) pandocNamed(ctx context.Context, name string) (pandoc, error) {
	r.mutex.Lock()
	found, known := r.pandocs[name]
	r.mutex.Unlock()
	if known {
		return found, nil
	}
	found, err := r.probe(ctx, name)
	if err != nil {
		return found, fail(NoPandoc, "%w, but %s", ErrNoPandoc, err.Error())
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.pandocs == nil {
		r.pandocs = map[string]pandoc{}
	}
	r.pandocs[name] = found
	return found, nil
}

func (r *Runner) probe(ctx context.Context, name string) (pandoc, error) {
	path, err := exec.LookPath(name)
	switch {
	case err != nil && filepath.Base(name) == name:
		return pandoc{}, fmt.Errorf("there is no %q on PATH (see https://pandoc.org/installing.html)", name)
	case err != nil:
		return pandoc{}, fmt.Errorf("%s is not a program", name)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	banner := &output{limit: 1 << 20, overflow: stop}
	if err := (process{path: path, args: []string{"--version"}, stdout: banner, stderr: r.stderr()}).run(ctx); err != nil {
		return pandoc{}, fmt.Errorf("%s --version %w", path, err)
	}
	var program, version string
	var major, minor int
	_, _ = fmt.Sscan(string(banner.bytes()), &program, &version) // checked below
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
		return pandoc{}, fmt.Errorf("%s --version says %s", path, excerpt(banner.bytes()))
	}
	switch {
	case major >= 3:
		return pandoc{path, version, pandocjson.API123}, nil
	case major == 2 && minor >= 11:
		return pandoc{path, version, pandocjson.API122}, nil
	}
	return pandoc{}, fmt.Errorf("%s is version %s, and 2.11 is the oldest that will do", path, version)
}

// pandocRun prepares to run pandoc on the job's document.
func (r *Runner) pandocRun(ctx context.Context, j *job, args ...string) (process, error) {
	installed, err := r.pandoc(ctx)
	if err != nil {
		return process{}, err
	}
	input, err := j.json(installed.api)
	if err != nil {
		return process{}, err
	}
	common := []string{"--from=json"}
	if r.opts.DataDir != "" {
		common = append(common, "--data-dir="+r.opts.DataDir)
	}
	if len(r.opts.ResourcePath) > 0 {
		common = append(common, "--resource-path="+strings.Join(r.opts.ResourcePath, string(filepath.ListSeparator)))
	}
	return process{
		path: installed.path, args: append(common, args...), interruptible: true,
		stdin: input, stdout: r.stderr(), stderr: r.stderr(),
	}, nil
}

// filterInPandoc takes the job through pandoc, from JSON to JSON. The result
// comes from a file in scratch, since Lua filters print.
func (r *Runner) filterInPandoc(ctx context.Context, j *job, scratch string, args ...string) error {
	result := filepath.Join(scratch, "result.json")
	args = slices.Concat(pick(r.opts.PandocArgs, "--resource-path", "--data-dir"), args, []string{"--to=json", "--output=" + result})
	p, err := r.pandocRun(ctx, j, args...)
	if err != nil {
		return err
	}
	if err := p.run(ctx); err != nil {
		return fmt.Errorf("pandoc %w", err)
	}
	info, err := os.Stat(result)
	if err != nil {
		return fail(NoOutput, "pandoc ended without writing a document")
	}
	if limit := r.maxOutput(p.stdin); info.Size() > limit {
		return endlessOutput(limit)
	}
	answer, err := os.ReadFile(result)
	if err != nil {
		return err
	}
	return j.accept(answer)
}

func (r *Runner) runCiteproc(ctx context.Context, _ string, j *job) error {
	args := pick(r.opts.PandocArgs, "--bibliography", "--csl", "--citation-abbreviations", "--metadata", "-M", "--metadata-file")
	return withScratch(func(scratch string) error {
		return r.filterInPandoc(ctx, j, scratch, append(args, "--citeproc")...)
	})
}

// pick returns the given flags from among args, with their values.
func pick(args []string, flags ...string) []string {
	var picked []string
	for i := 0; i < len(args); i++ {
		flag, _, _ := strings.Cut(args[i], "=")
		if len(flag) > 2 && flag[0] == '-' && flag[1] != '-' {
			flag = flag[:2] // as in -Mlang=de
		}
		if !slices.Contains(flags, flag) {
			continue
		}
		if picked = append(picked, args[i]); flag == args[i] && i+1 < len(args) {
			i++
			picked = append(picked, args[i])
		}
	}
	return picked
}

// withScratch gives work a temporary folder.
func withScratch(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "djot2pandoc-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	absolute, err := filepath.Abs(dir) // a Lua filter may change directory
	if err != nil {
		return err
	}
	return work(absolute)
}
