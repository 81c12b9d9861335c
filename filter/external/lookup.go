package external

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// findProgram returns the path of a JSON filter.
func (r *Runner) findProgram(name string) (string, error) {
	path, sought := r.findFile(name)
	if path != "" {
		return path, nil
	}
	// On Windows this also supplies the ".exe" of a path.
	if path, err := exec.LookPath(name); err == nil {
		return path, nil
	}
	if filepath.Base(name) == name {
		sought = append(sought, "a program on PATH")
	}
	return "", notFound(sought)
}

// findFile returns name itself or its namesake in the data directory. If there
// is neither, it returns where it looked.
func (r *Runner) findFile(name string) (path string, sought []string) {
	sought = []string{asPath(name)}
	if dir := r.dataDir(); dir != "" && !filepath.IsAbs(name) {
		sought = append(sought, asPath(filepath.Join(dir, "filters", name)))
	}
	for _, path := range sought {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, nil
		}
	}
	return "", sought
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

// dataDir returns pandoc's user data directory, or "" if there is no home.
func (r *Runner) dataDir() string {
	if r.opts.DataDir != "" {
		return r.opts.DataDir
	}
	home, _ := os.UserHomeDir()
	data := os.Getenv("XDG_DATA_HOME")
	switch {
	case filepath.IsAbs(data):
	case runtime.GOOS == "windows":
		data = os.Getenv("APPDATA")
	case home != "":
		data = filepath.Join(home, ".local", "share")
	}
	if !filepath.IsAbs(data) {
		return ""
	}
	dir, legacy := filepath.Join(data, "pandoc"), filepath.Join(home, ".pandoc")
	if home != "" && !isDir(dir) && isDir(legacy) {
		return legacy
	}
	return dir
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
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
		if path, err := exec.LookPath(name); err == nil {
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
