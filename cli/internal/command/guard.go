package command

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// guardFiles notes every file that the run reads, documents and others, and
// refuses a log or an output that would overwrite one.
func (r *run) guardFiles(documents []string) error {
	if r.Output == options.Stream && r.OutputDir == "" && r.Log == "" && r.DumpDir == "" {
		return nil
	}
	for _, path := range slices.Concat(documents, r.SupportFiles()) {
		if info, ok := r.statInput(path); ok {
			r.inputs.AddInfo(inputName(path), info)
		}
	}
	if r.Log != "" && r.Output != options.Stream && files.SameOutput(r.Output, r.Log) {
		return report.Usagef("-o and --log both name %s", r.Log)
	}
	for _, path := range []string{r.Log, r.Output} {
		if err := r.inputs.Guard(path); err != nil && path != options.Stream {
			return r.explain(err)
		}
	}
	if r.Log != options.Stream && holdsOtherThanLog(r.Log) {
		return report.Usagef("--log would write over %s, which is not a log; give it a name such as log.json", r.Log)
	}
	return nil
}

// holdsOtherThanLog reports whether a log at path would replace something else, such as
// a bibliography that a document names, or the input of one who took --log for a switch.
func holdsOtherThanLog(path string) bool {
	if filepath.Ext(path) == ".log" || !files.IsRegular(path) || !files.Replaces(path) {
		return false
	}
	text, err := files.ReadText(path, reader.DefaultMaxSize)
	// Our entries have a severity, and pandoc's a verbosity.
	return err != nil || !regexp.MustCompile(`^\s*($|\[\s*\]|\[\s*\{(?s:.*)"(severity|verbosity)":)`).MatchString(text)
}

func (r *run) statInput(path string) (info fs.FileInfo, ok bool) {
	err := fs.ErrInvalid
	if path != options.Stream {
		info, err = os.Stat(path)
	} else if stdin, ok := r.streams.In.(*os.File); ok {
		info, err = stdin.Stat()
	}
	return info, err == nil
}
