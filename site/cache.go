package site

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// Cache is what a preview remembers from one build to the next. It lets a build do without
// citeproc if no citation, setting, bibliography or style has changed. It is for one build at a
// time. The zero value is empty.
type Cache struct {
	runs map[string]*citeprocRun
	// copied has the paths of the assets that have had a source.
	copied map[string]bool
}

// Citeproc returns citeproc, with the cache, for a single document that becomes HTML. The files
// that its metadata names may be in any of the folders.
func (c *Cache) Citeproc(citeproc filter.Filter, folders []string) filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		page := &conversion{cited: citationsIn(doc)}
		if page.cited == nil {
			return nil
		}
		g := &bibliography{settings: citeSettings(doc.Meta), pages: []*conversion{page}}
		result, err := c.cite(ctx, citeproc, g, env, func(name string) (contents []byte) {
			for _, folder := range slices.Concat(folders, []string{""}) {
				if file := filepath.Join(folder, name); files.IsRegular(file) {
					content, _ := os.ReadFile(file) // citeproc will say why not
					contents = append(contents, content...)
				}
			}
			return contents
		})
		if err != nil {
			return err
		}
		c.keepOnly([]*citeprocRun{result})
		g.share(result)
		return g.apply(page, doc, env)
	})
}

// citeprocRun is the outcome of a run. Pages take copies of its parts.
type citeprocRun struct {
	key      string
	doc      *ast.Document
	warnings []diag.Diagnostic
}

// cite runs citeproc for g, unless c has the outcome. The cache may be nil.
func (c *Cache) cite(ctx context.Context, citeproc filter.Filter, g *bibliography, env filter.Env, read func(file string) []byte) (*citeprocRun, error) {
	result := &citeprocRun{doc: g.document()}
	if c != nil {
		result.key = keyOf(result.doc)
		for _, name := range metavalue.Files(g.settings) {
			result.key += string(read(name))
		}
		if earlier := c.runs[result.key]; earlier != nil {
			return earlier, nil
		}
	}
	err := citeproc.Apply(ctx, result.doc, env.WithReporter(func(d diag.Diagnostic) {
		d.Nodes = nil // they are not the page's
		result.warnings = append(result.warnings, d)
	}))
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (c *Cache) noteCopied(s *asset) {
	if c == nil || s.fault != "" {
		return
	}
	if c.copied == nil {
		c.copied = map[string]bool{}
	}
	c.copied[s.path] = true
}

func (c *Cache) keepOnly(results []*citeprocRun) {
	if c == nil {
		return
	}
	c.runs = map[string]*citeprocRun{}
	for _, result := range results {
		if result != nil {
			c.runs[result.key] = result
		}
	}
}

// keyOf returns a text that differs if doc does.
func keyOf(doc *ast.Document) string {
	var key strings.Builder
	_ = pandocjson.Encode(&key, doc, pandocjson.EncodeOptions{}) // citeproc will refuse what is unsound
	return key.String()
}
