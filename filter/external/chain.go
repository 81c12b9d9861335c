package external

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// Stage reports on a filter that has just run.
type Stage struct {
	// Name is the filter's String, or "#" and its number in the chain.
	Name     string
	Duration time.Duration

	job *job
}

// JSON returns the document as the filter left it, in API version 1.23. Call it
// before the observer returns, and do not change the result.
func (s Stage) JSON() ([]byte, error) {
	if s.job == nil {
		return nil, errNilDocument
	}
	return s.job.json(pandocjson.API123)
}

var errNilDocument = errors.New("the document is nil")

// job is a document on its way through a chain.
type job struct {
	doc    *ast.Document
	format string
	media  mediaBag

	// encoded is doc in encodedAs, or nil if doc has changed since.
	encoded   []byte
	encodedAs pandocjson.Version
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

// accept takes a program's answer to the last result of json. An answer that
// differs is decoded at once, so that no later filter is blamed for it, and is
// encoded anew for the next, which sees the same spelling as under pandoc.
func (j *job) accept(answer []byte) error {
	if bytes.Equal(answer, j.encoded) {
		return nil
	}
	doc, err := decodeAnswer(answer, j.encodedAs)
	if err != nil {
		return err
	}
	*j.doc, j.encoded = *doc, nil
	return nil
}

// step is a filter that another program carries out.
type step struct {
	runner   *Runner
	name     string
	run      func(ctx context.Context, name string, j *job) error
	inPandoc bool
}

func (s *step) String() string { return s.name }

func (s *step) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	return s.runner.Chain(s).Apply(ctx, doc, env)
}

type chain struct {
	runner  *Runner
	filters []filter.Filter
}

func flatten(filters []filter.Filter) []filter.Filter {
	var flat []filter.Filter
	for _, f := range filters {
		if inner, ok := f.(filter.Chain); ok {
			flat = append(flat, flatten(inner)...)
		} else {
			flat = append(flat, f)
		}
	}
	return flat
}

func (c *chain) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	if doc == nil {
		return errNilDocument
	}
	j := &job{doc: doc, format: formatName(env.Format)}
	for i, f := range c.filters {
		name := "#" + strconv.Itoa(i+1)
		if named, ok := f.(fmt.Stringer); ok {
			name = fmt.Sprint(named)
		}
		start := time.Now()
		if err := c.runner.limited(ctx, func(ctx context.Context) error { return c.apply(ctx, i, j, env) }); err != nil {
			return blame(name, err)
		}
		if observe := c.runner.opts.Observe; observe != nil {
			if err := observe(Stage{Name: name, Duration: time.Since(start), job: j}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *chain) apply(ctx context.Context, i int, j *job, env filter.Env) error {
	s, ok := c.filters[i].(*step)
	if !ok {
		j.encoded = nil
		return filter.Chain{c.filters[i]}.Apply(ctx, j.doc, env)
	}
	if err := s.run(ctx, s.name, j); err != nil {
		return err
	}
	// Only pandoc can look into the media bag.
	if !s.inPandoc || len(j.media) == 0 || c.runsInPandoc(i+1) {
		return nil
	}
	j.encoded = nil
	return j.media.attach(j.doc, s.runner.opts.MediaDir)
}

func (c *chain) runsInPandoc(i int) bool {
	if i == len(c.filters) {
		return false
	}
	s, ok := c.filters[i].(*step)
	return ok && s.inPandoc
}
