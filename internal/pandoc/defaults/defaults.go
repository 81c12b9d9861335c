// Package defaults reads pandoc's defaults files, which hold the options of a
// command line as YAML or JSON.
package defaults

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// Code is that of the warnings about defaults files.
const Code = "defaults"

// Defaults is a defaults file, with those that it includes.
type Defaults struct {
	// Settings are in the order in which they apply, as on a command line.
	pandoc.Settings
	// Files are the paths that were read.
	Files    []string
	Warnings []diag.Diagnostic
}

// Inputs is the name of the option for the keys "input-file" and "input-files".
const Inputs = "input-files"

// Warning returns a warning that is placed at the key of a setting.
func Warning(s pandoc.Setting, format string, args ...any) diag.Diagnostic {
	return diag.Diagnostic{Code: Code, File: s.File, Start: s.Position, Subject: s.Key, Message: fmt.Sprintf(format, args...)}
}

// Options says where [Load] seeks files.
type Options struct {
	// Dir stands for the working directory, in which pandoc seeks a defaults file
	// even if another names it. The paths in the settings are left as they are.
	Dir string
	// DataDir replaces pandoc's user data directory.
	DataDir string
}

// Bounds on what a few small files can make of each other.
const (
	maxFiles = 1000
	maxSize  = 32 << 20 // of the files, and again of the values that aliases stand for
)

// Load reads the file that pandoc --defaults would for name. The error is a
// *[diag.Diagnostic], and what was read before it is returned too.
func Load(name string, opts Options) (*Defaults, error) {
	l := &loader{Options: opts}
	err := l.load(name, pandoc.Setting{})
	return &l.Defaults, err
}

type loader struct {
	Options
	Defaults
	open           []fs.FileInfo // the files that are being read, outermost first
	read, expanded int
}

// load reads a file that the setting from names, or the command line.
func (l *loader) load(name string, from pandoc.Setting) error {
	fail := func(format string, args ...any) error {
		return failure(from.File, from.Position, format, args...)
	}
	if len(l.Files) >= maxFiles {
		return fail("the defaults files include each other more than %d times", maxFiles)
	}
	path, info, sought := l.find(name)
	if path == "" {
		return fail("the defaults file %s was not found; looked for %s", name, strings.Join(sought, ", then "))
	}
	l.Files = append(l.Files, path)
	if slices.ContainsFunc(l.open, func(open fs.FileInfo) bool { return os.SameFile(open, info) }) {
		return fail("the defaults file %s includes itself", path)
	}
	data, err := files.ReadText(path, int64(maxSize-l.read))
	if errors.Is(err, files.ErrTooLarge) {
		return fail("the defaults files are larger than %d MiB", maxSize>>20)
	} else if err != nil {
		return fail("cannot read the defaults file %s: %v", path, files.Cause(err))
	}
	l.read += len(data)
	l.open = append(l.open, info)
	defer func() { l.open = l.open[:len(l.open)-1] }()
	return l.parse(path, data)
}

func (l *loader) find(name string) (path string, info fs.FileInfo, sought []string) {
	names := []string{name}
	if filepath.Ext(name) == "" {
		names = append(names, name+".yaml")
	}
	folders := []string{l.Dir}
	if data := pandoc.DataDir(l.DataDir); data != "" {
		folders = append(folders, filepath.Join(data, "defaults"))
	}
	if filepath.IsAbs(name) {
		folders = []string{""}
	}
	for _, folder := range folders {
		for _, name := range names {
			path := filepath.Join(folder, name)
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				return path, info, nil
			}
			sought = append(sought, path)
		}
	}
	return "", nil, sought
}

// parse adds the settings of one file, after those of the files that it includes.
func (l *loader) parse(path, data string) error {
	text, err := charset.Decode(path, data)
	if err != nil {
		return err
	}
	f := &file{loader: l, path: path}
	root, err := f.readYAML(metavalue.ForYAMLLibrary(text))
	if err != nil {
		return err
	}
	// Pandoc applies the keys in the order of the alphabet, which is that of the fields.
	var own []pandoc.Setting
	for _, early := range []string{"data-dir", "defaults"} {
		if i := slices.IndexFunc(root.fields, func(f field) bool { return f.key == early }); i >= 0 {
			settings, err := f.settings(root.fields[i])
			if err == nil {
				err = l.follow(settings[0])
			}
			if err != nil {
				return err
			}
			if root.fields = slices.Delete(root.fields, i, i+1); early == "data-dir" {
				own = settings
			}
		}
	}
	for _, field := range root.fields {
		settings, err := f.settings(field)
		if err != nil {
			return err
		}
		own = append(own, settings...)
	}
	if l.expanded > maxSize {
		return f.tooLarge(root.at)
	}
	l.Settings = append(l.Settings, own...)
	return nil
}

// follow acts on the two keys that decide how the others are read.
func (l *loader) follow(s pandoc.Setting) error {
	for _, value := range s.Values {
		if s.Name == "data-dir" {
			l.DataDir = value
		} else if err := l.load(value, s); err != nil {
			return err
		}
	}
	return nil
}

func failure(path string, at diag.Position, format string, args ...any) *diag.Diagnostic {
	return &diag.Diagnostic{Severity: diag.Error, File: path, Start: at, Message: fmt.Sprintf(format, args...)}
}
