package programs

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// pandocArgs returns the command's flags that pandoc has too, and then the
// arguments after "--", which therefore win. Metadata is in the tree already.
func pandocArgs(opts *options.Options) []string {
	var args []string
	toggle := func(flag string, on bool) {
		if on {
			args = append(args, flag)
		}
	}
	text := func(flag, value string) { toggle(flag+"="+value, value != "") }
	number := func(flag string, value int) { toggle(flag+"="+strconv.Itoa(value), value != 0) }

	toggle("--standalone", opts.Standalone)
	toggle("--toc", opts.TOC)
	number("--toc-depth", opts.TOCDepth)
	toggle("--number-sections", opts.NumberSections)
	number("--shift-heading-level-by", opts.ShiftHeadingLevelBy)
	text("--id-prefix", opts.IDPrefix)
	text("--template", opts.Template)
	text("--extract-media", opts.ExtractMedia)
	for _, url := range opts.CSS {
		text("--css", url)
	}
	toggle(strings.TrimSuffix("--mathjax="+opts.MathURL, "="), opts.Math == writer.MathJax)
	toggle(strings.TrimSuffix("--katex="+opts.MathURL, "="), opts.Math == writer.KaTeX)
	toggle("--wrap="+opts.Wrap.String(), opts.Wrap != writer.WrapAuto)
	number("--columns", opts.Columns)
	toggle("--fail-if-warnings", opts.FailIfWarnings)
	return append(args, opts.PandocArgs...)
}

// resourcePath adds the folders of the inputs to pandoc's default, so that a
// document finds its images and bibliography wherever the command is run. A
// page of a site looks in its own folder first.
func resourcePath(opts *options.Options) []string {
	if opts.ResourcePath != nil {
		return opts.ResourcePath
	}
	dirs := []string{"."}
	for _, input := range opts.Inputs {
		if dir := filepath.Dir(input); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if opts.OutputDir != "" {
		slices.Reverse(dirs)
	}
	return dirs
}

// target returns the format that filters are told, as pandoc would tell them.
// For a PDF it is the one that the engine reads.
func target(opts *options.Options) string {
	switch {
	case opts.Target != "":
		return opts.Target
	case opts.To.Name != "pdf":
		return opts.To.Name
	}
	switch pdfEngine(opts.PandocArgs) {
	case "wkhtmltopdf", "weasyprint", "prince", "pagedjs-cli":
		return "html"
	case "typst":
		return "typst"
	case "context":
		return "context"
	case "pdfroff", "groff":
		return "ms"
	}
	return "latex"
}

func pdfEngine(args []string) (engine string) {
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--pdf-engine="); ok {
			engine = value
		} else if arg == "--pdf-engine" && i+1 < len(args) {
			engine = args[i+1]
		}
	}
	return strings.TrimSuffix(filepath.Base(engine), ".exe")
}
