package crossref

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/suggest"
)

func (r *rewriter) checkReferences(env filter.Env) {
	for _, use := range r.uses {
		for _, citation := range use.cite.Citations {
			id, _ := r.index.resolve(citation.ID)
			d := diag.Diagnostic{Subject: citation.ID, Nodes: use.nodes}
			switch others := r.index.targets[id]; {
			case id == "" || r.own[id] != nil || len(others) == 1:
				continue
			case len(others) > 1:
				d.Code, d.Hint = CodeAmbiguous, "give them different identifiers"
				d.Message = fmt.Sprintf("the reference @%s leads to %s, but %s has that identifier too",
					citation.ID, r.index.pages[others[0].page].name, r.index.pages[others[1].page].name)
			default:
				d.Code, d.Message, d.Hint = CodeUndefined, "the reference @"+citation.ID+" is not defined", r.hint(id)
			}
			env.Report(d)
		}
	}
}

// fits says what each form can be on.
var fits = [...]string{figure: "a block of its own", table: "a block of its own", listing: "a block of its own",
	equation: "one display formula", section: "a heading", statement: "a div other than a proof"}

func (r *rewriter) hint(id string) string {
	if r.unfit[id] {
		return "#" + id + " has no number, since it is not on " + fits[r.kinds.of(id).form]
	}
	if meant := r.index.nearest[id]; meant != "" {
		return "the nearest is @" + meant
	}
	return ""
}

// The search for suggestions compares each byte of one name with each of the others.
const (
	longestSuggestion = 100
	mostComparisons   = 20_000_000 // for a whole site
)

// suggest finds, for the first of the undefined identifiers, one that is a slip or two
// away, or else has the same name after another prefix.
func (x *Index) suggest(undefined []string) {
	if undefined == nil {
		return
	}
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(x.targets)), func(id string) bool { return len(id) > longestSuggestion })
	folded, size := make([]string, len(ids)), 0
	for i, id := range ids {
		folded[i], size = strings.ToLower(id), size+len(id)
	}
	x.nearest = map[string]string{}
	comparisons := 0
	for _, id := range undefined {
		if _, seen := x.nearest[id]; seen || len(id) > longestSuggestion || comparisons > mostComparisons {
			continue
		}
		comparisons += len(id) * size
		at, name := slices.Index(folded, suggest.Closest(id, folded)), id[len(prefixOf(id)):]
		if at < 0 {
			at = slices.IndexFunc(ids, func(other string) bool { return strings.HasSuffix(other, name) })
		}
		if x.nearest[id] = ""; at >= 0 {
			x.nearest[id] = ids[at]
		}
	}
}

// checkAttributes warns of a reference in a title or a caption that is an attribute,
// and so has no markup.
func (r *rewriter) checkAttributes(env filter.Env) {
	for _, it := range r.items {
		key, hint := captionKey, "put the identifier on a div, with the caption as its last paragraph"
		if it.kind.form == statement {
			key, hint = titleKey(it.labelled), "start the div with a ::: title div instead"
		}
		text := it.labelled.Get(key)
		if slices.ContainsFunc(strings.Split(text, "@")[1:], func(after string) bool { return r.kinds.of(identifierOf(after)) != nil }) {
			env.Report(diag.Diagnostic{Code: codeInvalidAttribute, Subject: key, Nodes: []ast.Node{it.node},
				Message: fmt.Sprintf("the reference in %s=%q is read as text", key, text), Hint: hint})
		}
	}
}
