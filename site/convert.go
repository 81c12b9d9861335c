package site

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// conversion is the work on one page. Apart from its citations, it keeps no tree alive.
type conversion struct {
	*Page
	worker
	err         error
	diagnostics []diag.Diagnostic

	// These are what the other pages need to know of it.
	isSurveyed      bool
	stated, heading caption // its title in the metadata, and its first heading
	headers         []*ast.Header
	isOneSection    bool // its first heading counts, and is above all its others
	outline         *crossref.Outline
	macros          []string // of TeX
	footnotes       int      // of its own, which matter only to citeproc
	citeSettings    ast.MetaMap
	cited           *citations      // nil if it has none
	ids             map[string]bool // nil for a page that did not get so far
	assets          []*asset
	namedFiles      []string // in its metadata
	layoutURLs      []string // of the files that the template and the includes refer to

	// These are settled for it between the passes.
	title        string
	place        writer.HTMLSite
	notesBefore  int // in the pages before it, if each citation is a note
	bibliography *bibliography
	citeWarnings []diag.Diagnostic

	searchEntry []byte // nil unless it shows the search box
}

// convert takes a page from its source to its output, and pauses on the way.
func (b *build) convert(ctx context.Context, c *conversion) (err error) {
	task := b.task(ctx, c)
	var output bytes.Buffer
	if b.isBuffered(c) {
		task.Job.Output = &output
	}
	switch {
	case c.Page == b.site.madeHome:
		task.Pipeline.Reader, task.Pipeline.Filters, task.Job.Inputs[0].Reader = pipeline.Markup{}, nil, io.MultiReader()
	case !b.site.isOnDisk():
		file, err := b.site.fsys.Open(b.site.file(c.Path))
		if err != nil {
			return files.Cannot("read", c.Name, err)
		}
		defer file.Close()
		task.Job.Inputs[0].Reader = file
		task.Job.Progress = func(stage pipeline.Stage) {
			if stage == pipeline.Filtering {
				file.Close() // before the page pauses
			}
		}
	}
	if b.Run != nil && c.Page != b.site.madeHome {
		err = b.Run(ctx, task)
	} else {
		err = task.Pipeline.Run(ctx, task.Job)
	}
	if err == nil && b.assets != nil {
		err = b.assets.noteLayout(c, output.Bytes())
	}
	if err != nil || !b.isBuffered(c) {
		return err
	}
	if c.isStandIn {
		output.WriteString(standInMark + "\n")
	}
	return b.publish(c.Output, output.Bytes())
}

// isBuffered reports whether the build writes a page, and not its pipeline.
func (b *build) isBuffered(c *conversion) bool {
	return b.Write != nil || b.Wrote != nil || c.isStandIn
}

func (b *build) task(ctx context.Context, c *conversion) Task {
	task := Task{Page: c.Page, Pipeline: b.Pipeline, Wants: func(d diag.Diagnostic) bool { return !b.isSharedFault(d) }}
	task.Pipeline.Metadata = b.pageMetadata(c)
	if b.html != nil {
		html := *b.html
		html.Site, html.MathURL, html.CSS = &c.place, c.FromTop(html.MathURL), make([]string, len(html.CSS))
		for i, url := range b.html.CSS {
			html.CSS[i] = c.FromTop(url)
		}
		for _, markup := range []*string{&html.HeaderIncludes, &html.IncludeBefore, &html.IncludeAfter} {
			*markup = weburl.ReplaceInHTML(*markup, func(_, url string) string {
				if file, _ := ident.SplitURL(url); weburl.IsResource(file) {
					url = b.place(c, url, true)
				}
				c.layoutURLs = append(c.layoutURLs, url)
				return url
			})
		}
		task.Pipeline.Writer = html
	}
	task.Job = pipeline.Job{Inputs: pipeline.Files(c.Name), OutputFile: b.outputFile(c.Output)}
	task.Job.Reference = func(label string) (ast.Target, bool) { return b.site.reference(c.Path, label, b.checkSource) }
	c.diagnostics = nil
	task.Job.Report = func(d diag.Diagnostic) {
		if task.Wants(d) {
			d.File, d.Nodes = cmp.Or(d.File, c.Name), nil
			c.diagnostics = append(c.diagnostics, d)
		}
	}

	// These filters go by ctx, since the time that they wait is not theirs.
	isNumbered := false
	task.Numbering = filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		isNumbered, env.Format = true, cmp.Or(b.Pipeline.Target, env.Format)
		return b.numberAndCite(ctx, c, doc, env)
	})
	task.Job.RelinkTakesPhrases = b.takesPhrases(c)
	task.Job.Relink = filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		if !isNumbered {
			if err := task.Numbering.Apply(ctx, doc, env); err != nil {
				return err
			}
		}
		return b.relink(ctx, c, doc, env)
	})
	return task
}

// takesPhrases reports whether a page may be read in phrases, which is faster than in words.
func (b *build) takesPhrases(c *conversion) bool {
	return b.html != nil && !b.hasFilters() && pipeline.FormatOf(c.Path) == "djot"
}

// splitPhrases restores the words where numbering and citeproc look at them: beside
// citations, pictures and formulas.
func splitPhrases(doc *ast.Document) {
	split := func(list *[]ast.Inline) {
		if !slices.ContainsFunc(*list, func(inline ast.Inline) bool {
			switch inline.(type) {
			case *ast.Cite, *ast.Image, *ast.Math:
				return true
			}
			return false
		}) {
			return
		}
		var words []ast.Inline
		for _, inline := range *list {
			if phrase, ok := inline.(*ast.Str); ok && strings.ContainsAny(phrase.Text, " \n") {
				words = append(words, ast.Words(phrase.Text)...)
			} else {
				words = append(words, inline)
			}
		}
		*list = words
	}
	skim.Each(doc, func(node ast.Node) { ast.VisitChildren(node, split, func(*[]ast.Block) {}) })
}

// numberAndCite has the first steps that pages take together.
func (b *build) numberAndCite(ctx context.Context, c *conversion, doc *ast.Document, env filter.Env) error {
	if b.dropBookTitle(c, doc.Meta); b.takesPhrases(c) && (b.Crossref != nil || b.Citeproc != nil) {
		splitPhrases(doc)
	}
	if b.goal == surveyed {
		if err := b.survey(c, doc); err != nil {
			return err
		}
	}
	if err := b.pause(ctx, c, surveyed); err != nil {
		return err
	}
	b.addBookSettings(doc)
	if err := b.number(ctx, c, doc, env); err != nil {
		return err
	}
	b.listPages(c, doc)
	if b.goal == numbered && b.Citeproc != nil {
		c.cited = citationsIn(doc)
	}
	if err := b.pause(ctx, c, numbered); err != nil || c.bibliography == nil {
		return err
	}
	return c.bibliography.apply(c, doc, env)
}

func (b *build) survey(c *conversion, doc *ast.Document) error {
	if err := b.noteNumbered(c, doc); err != nil {
		return err
	}
	c.noteCaptions(doc)
	b.noteBookSettings(c, doc.Meta)
	if b.html != nil {
		c.macros = writer.TeXDefinitions(doc)
	}
	if c.isSurveyed = true; b.Citeproc != nil {
		b.noteCiteSettings(c, doc.Meta)
		for range ast.All[*ast.Note](doc) {
			c.footnotes++
		}
	}
	if b.keepsTree(c, doc) {
		return nil
	}
	found := b.takeInventory(doc)
	b.placeFiles(c, found)
	b.noteTargets(c, found)
	return errPutAside
}

// relink is the last step that pages take together, after all their filters.
func (b *build) relink(ctx context.Context, c *conversion, doc *ast.Document, env filter.Env) error {
	found := b.takeInventory(doc)
	if b.placeFiles(c, found); b.goal == filtered {
		b.noteTargets(c, found)
	}
	if err := b.pause(ctx, c, filtered); err != nil {
		return err
	}
	if b.pointAtOutputs(c, found, env); b.Write != nil {
		return nil
	}
	return b.reads.Guard(b.outputFile(c.Output))
}
