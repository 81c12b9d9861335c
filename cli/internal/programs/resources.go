package programs

import (
	"path/filepath"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// resourcePath adds the folder of the inputs to pandoc's default, so that a document
// finds its pictures and bibliography wherever the command is run. Chapters in several
// folders add only their top: otherwise one could get another's picture, and the pipeline
// has found their own. A page of a site looks in its own folder first.
func resourcePath(opts *options.Options) []string {
	inputs := slices.DeleteFunc(slices.Clone(opts.Inputs), format.IsURL)
	if opts.ResourcePath != nil || len(inputs) == 0 {
		return opts.ResourcePath
	}
	folder := filepath.Dir(inputs[0])
	if files.AreScattered(inputs) {
		folder = files.Top(inputs)
	}
	switch {
	case folder == ".":
		return nil
	case opts.OutputDir != "":
		return []string{folder, "."}
	}
	return []string{".", folder}
}
