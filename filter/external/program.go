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
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// runProgram runs the JSON filter at path.
func (j *job) runProgram(ctx context.Context, path string) error {
	r := j.runner
	version, api, err := j.pandocAsTold(ctx, path)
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
	back := channel.Open(j.env.InputFiles, j.env.OutputFile, j.env.Locator)
	err = runFile(ctx, path, process{
		args:   []string{j.Target},
		env:    append(back.Environ(), "PANDOC_VERSION="+version, "PANDOC_READER_OPTIONS="+j.readerOptions(ctx, api)),
		stdin:  bytes.NewReader(input),
		stdout: answer,
		stderr: j.stderr,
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

// pandocAsTold returns the pandoc version that the JSON filter at path is told,
// and the API version that it gets.
//
// Starting pandoc takes longer than a small conversion, so it is asked only if it was
// chosen or will write, or for pandoc-crossref, which warns unless it runs under the
// version that it was built with.
func (j *job) pandocAsTold(ctx context.Context, path string) (version string, api pandocjson.Version, err error) {
	r := j.runner
	var chosen installation
	if r.opts.Pandoc != "" || j.Writes {
		if chosen, err = r.installed(ctx); err != nil {
			return "", api, err
		}
	}
	if api = chosen.api(); r.opts.APIVersion != nil {
		api = *r.opts.APIVersion
	}
	if version = cmp.Or(chosen.version.String(), os.Getenv("PANDOC_VERSION")); version != "" {
		return version, api, nil
	}
	if strings.HasPrefix(filepath.Base(path), "pandoc-crossref") {
		for _, name := range []string{asPath(filepath.Join(filepath.Dir(path), "pandoc")), "pandoc"} {
			if installed, err := r.installedAs(ctx, name); err == nil && installed.api() == api {
				return installed.version.String(), api, nil
			}
		}
	}
	// The releases that this package is compared with.
	if api == pandocjson.API122 {
		return "2.17.1.1", api, nil
	}
	return "3.12.1", api, nil
}
