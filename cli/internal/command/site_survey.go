package command

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/site"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// A site holds no tree longer than it takes to write it. What pages must know of
// each other comes from reading them an extra time, and only if it is needed.

// stage is how far such a reading goes.
type stage uint8

const (
	opening stage = iota // as read, and only up to the first heading
	asRead
	beforeNumbering
	afterFilters
)

// survey gathers titles and numbers. If a page with a broken link must not be
// written, it gathers identifiers too.
func (s *siteRun) survey(ctx context.Context) {
	var numbering *crossref.Options
	until := asRead
	if s.Crossref {
		numbering, until = new(s.crossrefOptions()), beforeNumbering
	}
	s.contents = site.NewContents(s.plan, numbering)
	if s.Crossref || s.Standalone && s.To.Writer == format.HTML {
		s.eachPage(ctx, func(page *site.Page, _ *report.Report) {
			add := filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error { return s.contents.Add(page, doc) })
			if !s.Crossref {
				if s.peek(ctx, page, opening, nil, add); s.contents.HasHeading(page) {
					return
				}
			}
			s.peek(ctx, page, until, nil, add)
		})
	}
	s.contents.Finish(ctx)

	if s.linker.Start(s.FailIfWarnings); s.FailIfWarnings {
		s.eachPage(ctx, func(page *site.Page, _ *report.Report) {
			s.peek(ctx, page, afterFilters, nil, filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
				s.linker.Note(page, doc)
				return nil
			}))
		})
	}
}

// reportBrokenLinks reads the pages that have some again, for their lines.
func (s *siteRun) reportBrokenLinks(ctx context.Context) {
	s.eachPage(ctx, func(page *site.Page, messages *report.Report) {
		if tell := s.linker.Broken(page); tell != nil {
			s.peek(ctx, page, asRead, messages, tell)
		}
	})
}

// peek gives a page to look, and writes nothing. Only the warnings of look reach
// messages, which may be nil; the page's own faults are told when it is converted.
func (s *siteRun) peek(ctx context.Context, page *site.Page, until stage, messages *report.Report, look filter.Filter) {
	if page.Err != nil {
		return
	}
	opts, p, unheard := s.pageOptions(page), s.pipeline, s.messages.Part()
	opts.DumpDir, opts.FailIfWarnings = "", false
	if opts.To.Writer == format.Pandoc { // which is now not to write
		opts.To.Writer, p.Filters = format.JSON, slices.Clip(slices.Concat(s.markdownMetadata, p.Filters))
	}
	viewer := &viewer{look: look, format: pandoc.FormatForFilters(opts.To.Spec, opts.PandocArgs)}
	p.Transforms, p.Writer = pipeline.Transforms{}, viewer
	job := s.job(opts, unheard)
	if job.Output, job.Report = io.Discard, nil; messages != nil {
		job.Report = func(d diag.Diagnostic) {
			if viewer.isLooking {
				d.File = cmp.Or(d.File, page.Input)
				messages.Warn(d)
			}
		}
	}
	var numbering filter.Filter
	switch until {
	case opening:
		text, ok := site.Opening(page.Input)
		if !ok {
			return
		}
		job.Inputs[0].Reader = strings.NewReader(text)
		fallthrough
	case asRead:
		opts.Filters, p.Filters = nil, nil
	case beforeNumbering:
		if i := slices.Index(opts.Filters, options.Filter{Kind: options.Citeproc}); i >= 0 {
			opts.Filters = opts.Filters[:i]
		}
	case afterFilters:
		numbering = s.contents.Numbering(page)
	}
	_ = s.convert(ctx, p, job, opts, unheard, numbering)
}

// viewer is a [pipeline.Writer] that only gives the document to look.
type viewer struct {
	look      filter.Filter
	format    string
	isLooking bool
}

func (v *viewer) Format() string { return v.format }

func (v *viewer) Write(ctx context.Context, _ io.Writer, doc *ast.Document, env filter.Env) error {
	v.isLooking = true
	return v.look.Apply(ctx, doc, env)
}
