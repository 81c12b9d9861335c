package programs

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/pipeline/inplace"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Edit implements [command.Programs].
func (Programs) Edit(ctx context.Context, p pipeline.Pipeline, file reader.Source, with command.Conversion) (string, error) {
	(&conversion{Conversion: with}).addTo(&p, with.Messages)
	result, err := inplace.Source(ctx, file.Name, file.Text, filter.Chain(p.Filters), inplace.Options{
		Format: with.Options.InputFormat().Markup, MaxSize: p.MaxSize, MaxExpansion: p.MaxExpansion,
		Metadata: p.Metadata, MetadataFiles: p.MetadataFiles, Target: p.Target, Report: with.Messages.Warn,
	})
	return result, explain(err, with.Options)
}
