package external

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// findProgram returns the path of a JSON filter.
func (r *Runner) findProgram(name string) (string, error) {
	path, sought := pandoc.Find(asPath(name), r.opts.DataDir, "filters")
	if path != "" {
		return path, nil
	}
	// On Windows this also supplies the ".exe" of a path.
	if path, err := lookPath(name); err == nil {
		return path, nil
	}
	if filepath.Base(name) == name {
		sought = append(sought, "a program on PATH")
	}
	return "", notFound(sought)
}

// findScript returns the path of a Lua filter, which is name if that will do, as
// the filter can see it.
func (r *Runner) findScript(name string) (string, error) {
	switch path, sought := pandoc.Find(asPath(name), r.opts.DataDir, "filters"); path {
	case "":
		return "", notFound(sought)
	case asPath(name):
		return name, nil
	default:
		return path, nil
	}
}

// lookPath also takes the relative folders of PATH, as pandoc and a shell do.
func lookPath(name string) (string, error) {
	path, err := exec.LookPath(name)
	if errors.Is(err, exec.ErrDot) {
		return asPath(path), nil
	}
	return path, err
}

// pandocCanStart reports whether a pandoc would run the JSON filter at path as this
// package does, and give it the API version that was asked for.
func (r *Runner) pandocCanStart(path string, installed installation) bool {
	if r.opts.APIVersion != nil && *r.opts.APIVersion != installed.api() {
		return false
	}
	names := interpreters(path)
	if isExecutable(path) {
		return names == nil || hasShebang(path)
	}
	if names == nil {
		return false
	}
	_, err := lookPath(names[0])
	return err == nil
}

func hasShebang(path string) bool {
	script, _ := os.ReadFile(path)
	return bytes.HasPrefix(script, []byte("#!"))
}

func notFound(sought []string) error {
	return fail(NotFound, "not found; looked for %s", strings.Join(sought, ", then "))
}

// asPath keeps a file's name from being taken for a command on PATH or a flag.
func asPath(name string) string {
	if filepath.Base(name) == name || strings.HasPrefix(name, "-") {
		return "." + string(filepath.Separator) + name
	}
	return name
}

func isExecutable(path string) bool {
	if runtime.GOOS == "windows" && interpreters(path) != nil {
		return false // PATHEXT may list its suffix, but only a shell can start it
	}
	_, err := exec.LookPath(path)
	return err == nil
}

// interpreters returns the programs that can run a script, best first.
func interpreters(path string) []string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py":
		return []string{"python", "python3"}
	case ".js":
		return []string{"node"}
	case ".rb":
		return []string{"ruby"}
	case ".pl":
		return []string{"perl"}
	case ".php":
		return []string{"php"}
	case ".hs":
		return []string{"runhaskell"}
	case ".r":
		return []string{"Rscript"}
	}
	return nil
}

func findInterpreter(script string) (string, error) {
	names := interpreters(script)
	for _, name := range names {
		if path, err := lookPath(name); err == nil {
			return path, nil
		}
	}
	switch {
	case names != nil:
		return "", fail(NoInterpreter, "it needs %s, which is not on PATH", strings.Join(names, " or "))
	case strings.EqualFold(filepath.Ext(script), ".lua"):
		return "", fail(NoInterpreter, "%s is not executable; if it is a Lua filter, run it as one (--lua-filter)", script)
	}
	return "", fail(NoInterpreter, "%s cannot be run: it must be executable (a script needs a #! line), or end in .py, .js, .rb, .pl, .php, .hs or .r", script)
}
