package programs

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
)

// warnOfLostImages speaks for pandoc, whose LaTeX writer leaves out a data: URI
// in silence. That is what an image in a Lua filter's media bag has become.
func (p *programs) warnOfLostImages(doc *ast.Document) {
	job := p.job
	writesLaTeX := (job.To.Name == "latex" || job.To.Name == "beamer") && format.NameOf(job.Output) != "pdf"
	extracts := slices.ContainsFunc(pandocArgs(job.Options), func(arg string) bool { return strings.HasPrefix(arg, "--extract-media") })
	if !writesLaTeX || extracts {
		return
	}
	for image := range ast.All[*ast.Image](doc) {
		if strings.HasPrefix(image.URL, "data:") {
			job.Report.Warn(report.Message{File: p.page(), Code: report.CodeLostImage,
				Text: "LaTeX cannot hold an image that has no file, so it is left out; --extract-media DIR gives it one"})
			return
		}
	}
}
