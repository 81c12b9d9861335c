package programs

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// inputStage names a filter that does nothing, so that what it gets is dumped.
const inputStage = "input"

// numberingStage names the filter for cross-references.
const numberingStage = "crossref"

// observe shows a stage's time, and writes a file such as 01-a.py.json, if the
// options ask for those.
func (c *conversion) observe(stage external.Stage) error {
	opts := c.Options
	if stage.Name == numberingStage && !opts.Crossref { // nobody has asked for it
		return nil
	}
	if opts.DumpDir == "" || c.stages > 0 {
		c.Messages.Timing(opts.StageName(stage.Name), stage.Duration)
	}
	if opts.DumpDir == "" || len(opts.Filters) == 0 {
		return nil
	}
	path := filepath.Join(opts.DumpDir, fmt.Sprintf("%02d-%s.json", c.stages, filepath.Base(stage.Name)))
	c.stages++
	if err := c.Inputs.Guard(path); err != nil {
		return err
	}
	json, err := stage.JSON()
	if err != nil {
		return err
	}
	if err = os.MkdirAll(opts.DumpDir, 0o777); err == nil {
		err = files.WriteFrom(path, bytes.NewReader(json))
	}
	if err != nil {
		return report.Cannot("write", path, err)
	}
	return nil
}
