package command

import (
	"html/template"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

func (r *run) htmlWriter() (html pipeline.HTML, err error) {
	html = pipeline.HTML{Standalone: r.Standalone, CSS: r.CSS, Math: r.Math, MathURL: r.MathURL, FlatHeadings: r.FlatHeadings}
	if html.HeaderIncludes, err = r.readIncludes(r.HeaderIncludes); err != nil {
		return html, err
	}
	if html.IncludeBefore, err = r.readIncludes(r.IncludeBefore); err != nil {
		return html, err
	}
	if html.IncludeAfter, err = r.readIncludes(r.IncludeAfter); err != nil {
		return html, err
	}
	if r.Template != "" {
		html.Template, err = readTemplate(r.Template)
	}
	return html, err
}

// readIncludes joins the files of -H, -B or -A.
func (r *run) readIncludes(paths []string) (string, error) {
	var parts []string
	for _, path := range paths {
		text, err := readPagePart(r.Resource(path))
		if err != nil {
			return "", err
		}
		parts = append(parts, strings.TrimSuffix(text, "\n"))
	}
	return strings.Join(parts, "\n"), nil
}

// readPagePart reads a template, an included file or a theme.
func readPagePart(path string) (string, error) {
	data, err := readSmallFile(path)
	if err != nil {
		return "", err
	}
	text, failure := charset.Decode(path, data)
	if failure != nil {
		return "", failure
	}
	return text, nil
}

func readTemplate(path string) (*template.Template, error) {
	text, err := readPagePart(path)
	if err != nil {
		return nil, err
	}
	if options.IsPandocTemplate(text) {
		return nil, report.Filef(path, "this is a template for pandoc; want one for Go's html/template").
			WithHint("filter-runner has pandoc fill such a file. For one of ours, start from what --print-default-template prints.")
	}
	layout, err := template.New(path).Parse(text)
	if err != nil {
		return nil, report.Filef("", "%v", err) // it names the file and the line
	}
	return layout, nil
}

// highlighter returns nil if the code stays plain.
func (r *run) highlighter() (pipeline.Highlighter, error) {
	style, isAsked := r.Highlighting, r.Highlighting != ""
	switch {
	case r.To.Writer != format.HTML || style == options.NoHighlighting:
		return nil, nil
	case isAsked && r.command.Highlighter == nil:
		return nil, report.Usagef("%s does not colour code", r.command.Name).WithHint("Run filter-runner with the same arguments.")
	case r.command.Highlighter == nil || !isAsked && !r.Standalone:
		return nil, nil
	case !strings.EqualFold(filepath.Ext(style), ".theme"):
		h, err := r.command.Highlighter(style, "")
		if err != nil {
			return nil, report.Usagef("cannot colour code: %v", err)
		}
		return h, nil
	}
	theme, err := readPagePart(style)
	if err != nil {
		return nil, err
	}
	h, err := r.command.Highlighter(style, theme+"\n") // an empty text would mean no theme
	if err != nil {
		return nil, report.Filef(style, "%v", err)
	}
	return h, nil
}
