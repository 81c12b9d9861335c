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
	name := p.Template
	if filepath.Ext(name) == "" {
		name += "." + p.To.Name
	}
	found, _ := pandoc.Find(name, p.DataDir, "templates")
	return found != "" || format.IsURL(name) || strings.HasPrefix(name, "default.")
}
