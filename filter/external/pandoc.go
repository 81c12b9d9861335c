package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// ErrNoPandoc is within the error of anything that needs pandoc and has none
// that it can use.
var ErrNoPandoc = errors.New("needs pandoc")

// An installation is a pandoc that has been found.
type installation struct {
	path    string
	version pandoc.Version
}

// api returns the version of its JSON. With no pandoc that is the latest.
func (i installation) api() pandocjson.Version {
	if i.version != nil && !i.version.AtLeast(3) {
		return pandocjson.API122
	}
	return pandocjson.API123
}

// HasPandoc reports whether the runner's pandoc is there, without starting it.
func (r *Runner) HasPandoc() bool {
	_, err := lookPath(cmp.Or(r.opts.Pandoc, "pandoc"))
	return err == nil
}

// installed finds the runner's pandoc, and asks for its version.
func (r *Runner) installed(ctx context.Context) (installation, error) {
	return r.installedAs(ctx, cmp.Or(r.opts.Pandoc, "pandoc"))
}

func (r *Runner) installedAs(ctx context.Context, name string) (installation, error) {
	unusable := func(format string, args ...any) (installation, error) {
		return installation{}, fail(NoPandoc, "%w, but %s", ErrNoPandoc, fmt.Sprintf(format, args...))
	}
	path, err := lookPath(name)
	if err != nil && filepath.Base(name) == name {
		return unusable("there is no %q on PATH (see https://pandoc.org/installing.html)", name)
	} else if err != nil {
		return unusable("%s is not a program", name)
	}
	banner, err := r.ask(ctx, path, "--version")
	if err != nil {
		return unusable("%s --version %v", path, err)
	}
	var version pandoc.Version
	if words := strings.Fields(banner); len(words) > 1 {
		numbers, _, _ := strings.Cut(words[1], "-") // as in 3.8-nightly
		for part := range strings.SplitSeq(numbers, ".") {
			if number, err := strconv.Atoi(part); err == nil {
				version = append(version, number)
			}
		}
	}
	switch {
	case len(version) < 2:
		return unusable("%s --version says %s", path, excerpt([]byte(banner)))
	case !version.AtLeast(2, 11):
		return unusable("%s is version %s, and 2.11 is the oldest that will do", path, version)
	}
	return installation{path, version}, nil
}

// ask returns what the pandoc at path prints for an argument. It asks only once.
func (r *Runner) ask(ctx context.Context, path, arg string) (string, error) {
	question := path + " " + arg
	r.mutex.Lock()
	answer, known := r.answers[question]
	r.mutex.Unlock()
	if known {
		return answer, nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	printed := &output{limit: 1 << 20, overflow: stop}
	if err := (process{path: path, args: []string{arg}, stdout: printed}).run(ctx); err != nil {
		return "", err
	}
	answer = string(printed.bytes())
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.answers == nil {
		r.answers = map[string]string{}
	}
	r.answers[question] = answer
	return answer, nil
}

// Print has pandoc do what args alone say, such as --list-highlight-styles, and
// writes what it prints to w. Errors are as for [Runner.Convert].
func (r *Runner) Print(ctx context.Context, w io.Writer, args ...string) error {
	installed, err := r.installed(ctx)
	if err != nil {
		return fmt.Errorf("this %w", err)
	}
	if err := (process{path: installed.path, args: args, stdout: w, stderr: r.opts.Stderr}).run(ctx); err != nil {
		return fmt.Errorf("pandoc: %w", err)
	}
	return nil
}
