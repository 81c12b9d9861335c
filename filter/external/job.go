package external

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

var errNilDocument = errors.New("the document is nil")

// job is a document on its way through filters, and perhaps to pandoc's writer.
type job struct {
	runner *Runner
	env    filter.Env
	// conversion is nil unless pandoc writes the result.
	conversion *Conversion

	// doc is empty for as long as unread, its source, is set.
	doc    *ast.Document
	unread *Source
	media  mediaBag
	// encoded is doc in encodedAs, or nil if doc has changed since.
	encoded   []byte
	encodedAs pandocjson.Version

	// What the runs of pandoc so far have done.
	hasRun, hasCited bool
	warned           map[string]bool
}

func (r *Runner) newJob(doc *ast.Document, env filter.Env) *job {
	if env.InputFiles == nil {
		env.InputFiles = r.opts.InputFiles
	}
	if env.OutputFile == "" {
		env.OutputFile = r.opts.OutputFile
	}
	return &job{runner: r, env: env, doc: doc, warned: map[string]bool{}}
}

// pandoc returns a runner's pandoc, which is asked its version only if that decides
// how the filters are grouped.
func (j *job) pandoc(ctx context.Context, r *Runner) (installation, error) {
	if j.runner.opts.Observe != nil || r.opts.APIVersion != nil {
		return r.pandoc(ctx)
	}
	return r.presumedPandoc()
}

func (j *job) json(version pandocjson.Version) ([]byte, error) {
	if j.encoded == nil || j.encodedAs != version {
		var buffer chunks
		if err := pandocjson.Encode(&buffer, j.doc, pandocjson.EncodeOptions{Version: version}); err != nil {
			return nil, fmt.Errorf("encoding the document: %w", err)
		}
		j.encoded, j.encodedAs = buffer.bytes(), version
	}
	return j.encoded, nil
}

// accept takes a program's answer, which must be in version. One that differs from
// the last result of json is decoded at once, so that no later filter is blamed for
// it, and is encoded anew for the next, which sees the same spelling as under pandoc.
func (j *job) accept(answer []byte, version pandocjson.Version) error {
	if j.encoded != nil && bytes.Equal(answer, j.encoded) {
		return nil
	}
	doc, err := decodeAnswer(answer, version)
	if err != nil {
		return err
	}
	*j.doc, j.encoded, j.unread = *doc, nil, nil
	return nil
}
