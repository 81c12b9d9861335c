package cli

import (
	"os"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// guardFiles notes every file that the run reads, documents and others, and
// refuses a log or an output that would overwrite one.
func (j Job) guardFiles(documents []string) error {
	if j.Output == options.Stream && j.OutputDir == "" && j.Log == "" && j.DumpDir == "" {
		return nil
	}
	for _, path := range slices.Concat(documents, j.SupportFiles()) {
		if path != options.Stream {
			j.run.inputs.Add(path)
		} else if stdin, ok := j.run.streams.In.(*os.File); ok {
			if info, err := stdin.Stat(); err == nil {
				j.run.inputs.AddInfo(stdinName, info)
			}
		}
	}
	if j.Log != "" {
		if err := j.MayWrite(j.Log); err != nil {
			return err
		}
		if j.Output != options.Stream && files.SameOutput(j.Output, j.Log) {
			return report.Usagef("-o and --log both name %s", j.Log)
		}
		j.run.mayLog = true
	}
	return j.MayWrite(j.Output)
}

// MayWrite returns an error if path leads to one of the run's inputs.
func (j Job) MayWrite(path string) error {
	name, found := j.run.inputs.Find(path)
	if !found || path == options.Stream {
		return nil
	}
	failure := report.Usagef("refusing to overwrite the input %s", name)
	failure.File = path
	return failure
}
