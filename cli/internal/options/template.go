package options

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// IsPandocTemplate reports whether text is a template for pandoc: it has a $, and lacks
// the {{.Field}} that any template for Go needs.
func IsPandocTemplate(text string) bool {
	return strings.Contains(text, "$") && !strings.Contains(strings.NewReplacer(" ", "", "-", "").Replace(text), "{{.")
}

// namesPandocTemplate reports whether the template is written for pandoc, or is one
// that only pandoc would find.
func (p *parser) namesPandocTemplate() bool {
	if _, err := os.Stat(p.Template); err == nil {
		if !files.IsRegular(p.Template) { // a pipe can be read only once
			return false
		}
		text, _ := os.ReadFile(p.Template) // the command will say why not
		return IsPandocTemplate(string(text))
	}
	return p.templateFile() != "" || format.IsURL(p.Template) || strings.HasPrefix(p.Template+".", "default.")
}

// templateFile returns the file in which pandoc would find the template, or "".
func (o *Options) templateFile() string {
	name := o.Template
	if filepath.Ext(name) == "" {
		name += "." + o.PandocOutput().Writer()
	}
	found, _ := pandoc.Find(name, o.DataDir, "templates")
	return found
}
