package site

import (
	"io/fs"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// Cache lets a build do without citeproc if no citation, setting, bibliography or style has
// changed since the last. It is for one build at a time. The zero value is empty.
type Cache struct {
	runs map[string]*citeprocRun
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

// citeFiles returns the content of the local files in the settings of citeproc.
func (b *build) citeFiles(settings ast.MetaMap) (contents string) {
	for _, name := range metavalue.Files(settings) {
		if file := b.site.nameOf(name); isRegular(b.site.fsys, file) {
			content, _ := fs.ReadFile(b.site.fsys, file) // citeproc will say why not
			contents += string(content)
		}
	}
	return contents
}
