package cli

import (
	"maps"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// addMetadata gives the sources of metadata pandoc's precedence, key by key:
// the command line, then the document, then the files from last to first.
func (j Job) addMetadata(in *input) error {
	if len(j.run.metadataFiles) == 0 && len(j.Metadata) == 0 {
		return nil
	}
	meta := ast.MetaMap{}
	for _, source := range j.run.metadataFiles {
		fields, warnings, err := reader.ReadMetadata(reader.Options{Format: in.format.Markup}, source)
		if err != nil {
			return readerFailure(err)
		}
		if j.OutputDir == "" { // a site has reported them, once
			j.warn(in, warnings, true)
		}
		maps.Copy(meta, fields)
	}
	maps.Copy(meta, in.doc.Meta)
	maps.Copy(meta, ast.Clone(j.Metadata)) // the pages of a site must share no node
	in.doc.Meta = meta
	return nil
}

// checkMetadataFiles reports the faults of the files that all pages of a site
// share, but for #links, which have their targets in the pages.
func (j Job) checkMetadataFiles() error {
	var opts reader.Options
	if j.From != nil {
		opts.Format = j.From.Markup
	}
	for _, source := range j.run.metadataFiles {
		_, warnings, err := reader.ReadMetadata(opts, source)
		if err != nil {
			return readerFailure(err)
		}
		j.warn(&input{}, warnings, true)
	}
	return nil
}
