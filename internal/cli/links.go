package cli

import (
	"fmt"
	"iter"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/nodeattr"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// checkLinks warns of the #links that have no target in the document as it is
// now. Those that the reader found keep their positions; the others are the
// work of filters, or came as JSON.
func (j Job) checkLinks(in *input) {
	broken := danglingLinks(in.doc)
	placed := map[string]bool{}
	for _, url := range broken {
		placed[url] = false
	}
	for _, warning := range in.heldBack {
		if _, isBroken := placed[warning.Subject]; isBroken {
			j.Report.Warn(messageOf(warning))
			placed[warning.Subject] = true
		}
	}
	for _, url := range broken {
		if !placed[url] && len(j.Filters) > 0 {
			j.Report.Warn(report.Message{File: j.name(), Code: reader.CodeMissingTarget, Subject: url,
				Text: fmt.Sprintf("after filtering, the link to %q has no target", url)})
			placed[url] = true
		}
	}
}

// danglingLinks returns the URL of each #link that reaches nothing.
func danglingLinks(doc *ast.Document) []string {
	var links []string
	var targets ident.Set
	var raw []ast.RawInline
	add := func(attr *ast.Attr) {
		if attr.ID != "" {
			targets.Add(attr.ID)
		}
	}
	for node := range ast.All[ast.Node](doc) {
		switch node := node.(type) {
		case *ast.Str, *ast.Space:
		case *ast.Link:
			if add(&node.Attr); strings.HasPrefix(node.URL, "#") {
				links = append(links, node.URL)
			}
		case ast.Attributed:
			nodeattr.Visit(node, add)
		case *ast.RawInline:
			raw = append(raw, *node)
		case *ast.RawBlock:
			raw = append(raw, ast.RawInline(*node))
		}
	}
	if len(links) == 0 {
		return nil
	}
	for _, content := range raw {
		for id := range rawTargets(content) {
			targets.Add(id)
		}
	}
	dangling := links[:0]
	for _, url := range links {
		if ident.Dangles(url, targets.Has) {
			dangling = append(dangling, url)
		}
	}
	return dangling
}

// rawTargets yields what may be a target in raw content. Filters often turn an
// identifier into one, such as LaTeX's \label{fig:a} or Typst's <fig:a>.
func rawTargets(raw ast.RawInline) iter.Seq[string] {
	if strings.HasPrefix(raw.Format, "html") {
		return ident.InRawHTML(raw.Text)
	}
	return strings.FieldsFuncSeq(raw.Text, func(r rune) bool { return strings.ContainsRune("{}[]<>=,\"' \n", r) })
}
