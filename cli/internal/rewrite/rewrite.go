// Package rewrite has what djot-format and filter-runner --in-place share: finding
// the Djot files, and showing a change.
package rewrite

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// Finder finds the files that a command line names.
type Finder struct {
	// Writes says that the files are to be replaced.
	Writes bool
	// AnySuffix says that the files named are Djot, whatever their suffix.
	AnySuffix bool
	// File gets each file, and Fail each fault.
	File func(path string)
	Fail func(error)
}

// Visit finds a file, or the Djot files in a folder. Any text reads as Djot, so only
// its name keeps a file of another kind from being spoilt.
func (f Finder) Visit(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		f.Fail(report.Cannot("read", path, err))
	case info.IsDir():
		f.folder(path)
	case f.Writes && !files.Replaces(path):
		f.Fail(report.Filef(path, "cannot rewrite what is not a regular file"))
	case f.AnySuffix || isDjot(path) || !f.Writes && format.NameOf(path) == "":
		f.File(path)
	default:
		f.Fail(report.Filef(path, "this is not a .dj or .djot file, or it is a link to another kind, so it is left as it is").
			WithHint("If it is Djot, say so with -f djot."))
	}
}

// folder passes over what is hidden, and links to folders, which could make a cycle.
func (f Finder) folder(folder string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		f.Fail(report.Cannot("read", folder, err))
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case files.IsHidden(entry.Name()):
		case entry.IsDir():
			f.folder(path)
		case isDjot(path) && files.IsRegular(path):
			f.File(path)
		}
	}
}

// isDjot goes by the suffix, and by that of a link's target if it has one.
func isDjot(path string) bool {
	if format.NameOf(path) != "djot" {
		return false
	}
	target, err := filepath.EvalSymlinks(path)
	return err != nil || filepath.Ext(target) == "" || format.NameOf(target) == "djot"
}

// Diff returns the change to a file as a unified diff.
func Diff(path, before, after string) string {
	return string(diff.Diff(quotedForPatch(path+".orig"), showable(before), quotedForPatch(path), showable(after)))
}

// quotedForPatch quotes a name with white space, at which patch would end it.
func quotedForPatch(name string) string {
	if !strings.ContainsAny(name, " \t\n\"") {
		return name
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`, "\n", `\n`).Replace(name) + `"`
}

// showable decodes UTF-16. Other text keeps its bytes, so that patch takes the diff.
func showable(text string) []byte {
	if strings.Contains(text, "\x00") {
		text, _ = charset.Decode("", text) // it has been read
	}
	return []byte(text)
}
