package external

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/djot2pandoc/djot2pandoc/filter/internal/channel"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// runProgram runs a JSON filter.
func (r *Runner) runProgram(ctx context.Context, name string, j *job) error {
	path, err := r.findProgram(name)
	if err != nil {
		return err
	}
	version, api, err := r.pandocAsTold(ctx, path, j)
	if err != nil {
		return err
	}
	input, err := j.json(api)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	answer := &output{input: input, limit: r.maxOutput(input), overflow: stop}
	back := channel.Open(j.env.InputFiles, j.env.OutputFile)
	err = runFile(ctx, path, process{
		args:   []string{formatName(j.env.Format)},
		env:    append(back.Environ(), "PANDOC_VERSION="+version, "PANDOC_READER_OPTIONS="+j.readerOptions(ctx, r, api)),
		stdin:  bytes.NewReader(input),
		stdout: answer,
		stderr: r.stderr(),
	})
	err = withCause(err, back.Close(j.env.Report))
	switch {
	case answer.size > answer.limit:
		return endlessOutput(answer.limit)
	case err != nil:
		return err
	}
	return j.accept(answer.bytes(), api)
}

// runFile runs p with the file at path as its program, or else as the script
// of the interpreter for its suffix.
func runFile(ctx context.Context, path string, p process) error {
	if isExecutable(path) {
		p.path = path
		err := p.run(ctx)
		if line := shebang(path, err); line != "" {
			return fail(NoInterpreter, "the interpreter in its first line, %q, was not found", line)
		}
		if !errors.Is(err, syscall.ENOEXEC) {
			return err
		}
	}
	interpreter, err := findInterpreter(path)
	if err != nil {
		return err
	}
	p.path, p.args = interpreter, append([]string{path}, p.args...)
	return p.run(ctx)
}

// shebang returns the #! line of a script, if that explains why starting it
// gave err: the system reports a missing interpreter as a missing script.
func shebang(path string, err error) string {
	if !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	script, _ := os.ReadFile(path)
	if line, _, _ := bytes.Cut(script, []byte("\n")); bytes.HasPrefix(line, []byte("#!")) {
		return string(line)
	}
	return ""
}

// formatName returns what filters are told for a format such as "gfm+smart":
// the name without extensions, and pandoc's default for none.
func formatName(format string) string {
	name, _ := pandoc.SplitFormat(format)
	return cmp.Or(name, "html")
}

func isLuaFormat(format string) bool { return strings.HasSuffix(formatName(format), ".lua") }

// pandocAsTold returns the pandoc version that the JSON filter at path is told,
// and the API version that it gets.
//
// Starting pandoc takes longer than a small conversion, so it is asked only if
// it was chosen or will write, or for pandoc-crossref, which warns unless it runs under the
// version that it was built with.
func (r *Runner) pandocAsTold(ctx context.Context, path string, j *job) (version string, api pandocjson.Version, err error) {
	var chosen installation
	if r.opts.Pandoc != "" {
		if chosen, err = r.pandoc(ctx); err != nil {
			return "", api, err
		}
	} else if j.conversion != nil {
		chosen, _ = r.pandoc(ctx) // if there is none, writing will say so
	}
	if api = chosen.api; r.opts.APIVersion != nil {
		api = *r.opts.APIVersion
	}
	if version = cmp.Or(chosen.version, os.Getenv("PANDOC_VERSION")); version != "" {
		return version, api, nil
	}
	if strings.HasPrefix(filepath.Base(path), "pandoc-crossref") {
		for _, name := range []string{asPath(filepath.Join(filepath.Dir(path), "pandoc")), "pandoc"} {
			if installed, err := r.pandocNamed(ctx, name); err == nil && installed.api == api {
				return installed.version, api, nil
			}
		}
	}
	// The releases that this package is compared with.
	if api == pandocjson.API122 {
		return "2.17.1.1", api, nil
	}
	return "3.12.1", api, nil
}
