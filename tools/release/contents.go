package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const versionVariable = "github.com/djot2pandoc/djot2pandoc/internal/version.stamped"

// file is an entry of an archive.
type file struct {
	name string // with slashes
	mode fs.FileMode
	data []byte
}

func textFile(name, text string) file { return file{name, 0o644, []byte(text)} }

const commands = "./cmd/..."

// profile guides the compiler. It is not a default.pgo beside the commands, which
// would make every "go install" compile the standard library again.
const profile = "tools/release/cpu.pprof"

// build returns the static programs for a platform, and the licences of what is
// linked into them.
func (r release) build(goos, goarch string) ([]file, error) {
	dir, err := os.MkdirTemp("", "djot2pandoc-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	env := []string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + goarch}
	args := []string{"build", "-trimpath", "-pgo=" + profile, "-ldflags=-s -w -X " + versionVariable + "=" + r.version, "-o", dir}
	if _, err := output(r.root, env, "go", append(args, commands)...); err != nil {
		return nil, err
	}
	programs, err := readFiles(dir, "*", 0o755)
	if err != nil {
		return nil, err
	}
	licences, err := r.licences(env)
	return append(programs, textFile("THIRD_PARTY_LICENSES", licences)), err
}

func (r release) licences(env []string) (string, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	list, err := output(r.root, env, "go", "list", "-deps", "-f", format, commands)
	if err != nil {
		return "", err
	}
	goroot, err := output(r.root, nil, "go", "env", "GOROOT")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, module := range slices.Compact(slices.Sorted(strings.SplitSeq("Go "+goroot+"\n"+list, "\n"))) {
		name, dir, _ := strings.Cut(module, " ")
		for _, pattern := range []string{"LICEN[CS]E*", "COPYING*", "NOTICE*"} {
			found, err := readFiles(dir, pattern, 0)
			if err != nil {
				return "", err
			}
			for _, licence := range found {
				fmt.Fprintf(&text, "=== %s: %s ===\n\n%s\n", name, licence.name, licence.data)
			}
		}
	}
	return text.String(), nil
}

// commonFiles returns the documents, man pages and shell completions.
func (r release) commonFiles() (files []file, err error) {
	for _, pattern := range []string{"LICENSE", "README.md", "CHANGELOG.md", "docs/*"} {
		found, err := readFiles(r.root, pattern, 0o644)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("there is no %s in %s", pattern, r.root)
		}
		files = append(files, found...)
	}
	manuals, err := r.manuals()
	return append(files, manuals...), err
}

func (r release) manuals() ([]file, error) {
	dir, err := os.MkdirTemp("", "djot2pandoc-manuals-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if _, err := output(r.root, []string{"CGO_ENABLED=0", "GOFLAGS=-trimpath"}, "go", "run", "./cli/internal/manual", dir, r.version, r.date.Format(time.DateOnly)); err != nil {
		return nil, err
	}
	return readFiles(dir, "*/*/*", 0o644)
}

// readFiles returns the files in dir that match pattern.
func readFiles(dir, pattern string, mode fs.FileMode) (files []file, err error) {
	names, err := fs.Glob(os.DirFS(dir), pattern)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, mode, data})
	}
	return files, nil
}

// output runs a program in dir, with env added to the environment.
func output(dir string, env []string, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), env...), &stderr
	stdout, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", command, err, stderr.Bytes())
	}
	return strings.TrimSpace(string(stdout)), nil
}
