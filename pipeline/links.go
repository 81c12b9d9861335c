package pipeline

import (
	"fmt"
	"iter"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// checkLinks warns of the #links that have no target in the document as it is
// now. Those that the reader found keep their positions; the others are the
// work of filters, or came as JSON.
func (r *run) checkLinks() {
	if len(r.Filters) == 0 && len(r.heldBack) == 0 {
		return // the reader has reported them all
	}
	broken := danglingLinks(r.doc)
	placed := map[string]bool{}
	for _, link := range broken {
		placed[link.URL] = false
	}
	for _, warning := range r.heldBack {
		if _, isBroken := placed[warning.Subject]; isBroken {
			r.warn(warning)
			placed[warning.Subject] = true
		}
	}
	for _, link := range broken {
		if !placed[link.URL] && len(r.Filters) > 0 {
			message := fmt.Sprintf("the link to %q has no target", link.URL)
			if r.foreign == nil { // or else no reader has checked it before
				message = "after filtering, " + message
			}
			r.warn(diag.Diagnostic{Code: reader.CodeMissingTarget, Subject: link.URL, Nodes: []ast.Node{link}, Message: message})
		}
	}
}

// danglingLinks returns each #link that reaches nothing.
func danglingLinks(doc *ast.Document) []*ast.Link {
	var links []*ast.Link
	var raw []ast.RawInline
	skim.Each(doc, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			if strings.HasPrefix(node.URL, "#") {
				links = append(links, node)
			}
		case *ast.RawInline:
			raw = append(raw, *node)
		case *ast.RawBlock:
			raw = append(raw, ast.RawInline(*node))
		}
	})
	if len(links) == 0 {
		return nil
	}
	var targets ident.Set
	for attr := range ast.Attrs(doc) {
		if attr.ID != "" {
			targets.Add(attr.ID)
		}
	}
	for _, content := range raw {
		for id := range rawTargets(content) {
			targets.Add(id)
		}
	}
	dangling := links[:0]
	for _, link := range links {
		if ident.Dangles(link.URL, targets.Has) {
			dangling = append(dangling, link)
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
