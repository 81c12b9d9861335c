package programs

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

func (p *programs) dumpInput(doc *ast.Document) error {
	return p.dump("input", func(w io.Writer) error { return pandocjson.Encode(w, doc, pandocjson.EncodeOptions{}) })
}

func (p *programs) dumpStage(stage external.Stage) error {
	return p.dump(filepath.Base(stage.Name), func(w io.Writer) error {
		json, err := stage.JSON()
		if err == nil {
			_, err = w.Write(json)
		}
		return err
	})
}

// dump writes a file such as 01-a.py.json, if --dump-dir asks for it.
func (p *programs) dump(stage string, write func(io.Writer) error) error {
	if p.job.DumpDir == "" {
		return nil
	}
	path := filepath.Join(p.job.DumpDir, fmt.Sprintf("%02d-%s.json", p.stages, stage))
	if err := p.job.MayWrite(path); err != nil {
		return err
	}
	err := os.MkdirAll(p.job.DumpDir, 0o777)
	if err == nil {
		err = files.Write(path, write)
	}
	if err != nil {
		return report.Cannot("write", path, err)
	}
	return nil
}
