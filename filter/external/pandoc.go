package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// ErrNoPandoc is within the error of anything that needs pandoc and has none
// that it can use.
var ErrNoPandoc = errors.New("needs pandoc")

// installation is an installed pandoc.
type installation struct {
	path string
	// version is "" if the rest is only presumed.
	version string
	api     pandocjson.Version
	// savesTrees says that it has custom readers and pandoc.write, as from 2.17.
	savesTrees bool
	// dropsCitations says that under citeproc it writes what that made, also in a format
	// with a syntax for citations, as from 3.6.4.
	dropsCitations bool
}

func (r *Runner) pandoc(ctx context.Context) (installation, error) {
	return r.pandocNamed(ctx, cmp.Or(r.opts.Pandoc, "pandoc"))
}

// presumedPandoc takes the runner's pandoc for version 3, unless it has been asked.
// Asking takes a third as long as a short conversion, and an older one refuses our
// JSON before it does anything.
func (r *Runner) presumedPandoc() (installation, error) {
	name := cmp.Or(r.opts.Pandoc, "pandoc")
	if found, known := r.knownPandoc(name); known {
		return found, nil
	}
	path, err := findPandoc(name)
	if err != nil {
		return installation{}, unusable(err)
	}
	return installation{path: path, api: pandocjson.API123, savesTrees: true}, nil
}

func (r *Runner) knownPandoc(name string) (found installation, known bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found, known = r.pandocs[name]
	return found, known
}

func unusable(why error) error { return fail(NoPandoc, "%w, but %s", ErrNoPandoc, why.Error()) }

// pandocNamed finds a pandoc and asks for its version, once.
func (r *Runner) pandocNamed(ctx context.Context, name string) (installation, error) {
	if found, known := r.knownPandoc(name); known {
		return found, nil
	}
	found, err := r.probe(ctx, name)
	if err != nil {
		return found, unusable(err)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.pandocs == nil {
		r.pandocs = map[string]installation{}
	}
	r.pandocs[name] = found
	return found, nil
}

func findPandoc(name string) (string, error) {
	path, err := lookPath(name)
	switch {
	case err != nil && filepath.Base(name) == name:
		return "", fmt.Errorf("there is no %q on PATH (see https://pandoc.org/installing.html)", name)
	case err != nil:
		return "", fmt.Errorf("%s is not a program", name)
	}
	return path, nil
}

func (r *Runner) probe(ctx context.Context, name string) (installation, error) {
	path, err := findPandoc(name)
	if err != nil {
		return installation{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	banner := &output{limit: 1 << 20, overflow: stop}
	if err := (process{path: path, args: []string{"--version"}, stdout: banner, stderr: r.stderr()}).run(ctx); err != nil {
		return installation{}, fmt.Errorf("%s --version %w", path, err)
	}
	var program, version string
	var major, minor, patch int
	_, _ = fmt.Sscan(string(banner.bytes()), &program, &version) // checked below
	if parts, _ := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch); parts < 2 {
		return installation{}, fmt.Errorf("%s --version says %s", path, excerpt(banner.bytes()))
	}
	switch {
	case major >= 3:
		return installation{path, version, pandocjson.API123, true, slices.Compare([]int{major, minor, patch}, []int{3, 6, 4}) >= 0}, nil
	case major == 2 && minor >= 11:
		return installation{path, version, pandocjson.API122, minor >= 17, false}, nil
	}
	return installation{}, fmt.Errorf("%s is version %s, and 2.11 is the oldest that will do", path, version)
}

// ask returns what pandoc prints for an argument, or "" if it fails.
func (r *Runner) ask(ctx context.Context, installed installation, args ...string) string {
	question := installed.path + " " + strings.Join(args, " ")
	r.mutex.Lock()
	answer, known := r.answers[question]
	r.mutex.Unlock()
	if known {
		return answer
	}
	var printed chunks
	if err := (process{path: installed.path, args: args, stdout: &printed}).run(ctx); err != nil {
		return ""
	}
	answer = string(printed.bytes())
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.answers == nil {
		r.answers = map[string]string{}
	}
	r.answers[question] = answer
	return answer
}

// Print has pandoc do what args alone say, such as --list-highlight-styles, and
// writes what it prints to w. Errors are as for [Runner.Convert].
func (r *Runner) Print(ctx context.Context, w io.Writer, args ...string) error {
	installed, err := r.pandoc(ctx)
	if err != nil {
		return fmt.Errorf("this %w", err)
	}
	if err := (process{path: installed.path, args: args, stdout: w, stderr: r.stderr()}).run(ctx); err != nil {
		return fmt.Errorf("pandoc: %w", err)
	}
	return nil
}
