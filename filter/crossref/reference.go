package crossref

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// A reference is a citation of ours.
type reference struct {
	ast.Citation
	*target // nil if it is undefined
}

// references returns what a citation reads, or nil if it has no reference. The keys of
// works stay a citation, after it.
func (r *rewriter) references(cite *ast.Cite) []ast.Inline {
	var ours []reference
	var others []ast.Citation
	for _, citation := range cite.Citations {
		id, runOn := r.index.resolve(citation.ID)
		if id == "" {
			others = append(others, citation)
			continue
		}
		if runOn != "" {
			citation.Suffix = slices.Concat(ast.Words(runOn), suffix(citation))
		}
		ours = append(ours, reference{citation, r.target(id)})
	}
	if ours == nil {
		return nil
	}
	var groups [][]ast.Inline
	for len(ours) > 0 && r.err == nil {
		n := leading(ours, sharesName)
		groups, ours = append(groups, r.group(ours[:n])), ours[n:]
	}
	text := r.joined(groups)
	if len(others) > 0 {
		text = append(text, &ast.Space{}, &ast.Cite{Citations: others, Inlines: citationText(others)})
	}
	return text
}

// target returns what has an identifier, or nil. The page's own comes first, since each
// page of a site may have a fig:1.
func (r *rewriter) target(id string) *target {
	if all := r.index.targets[id]; r.own[id] == nil && all != nil {
		return all[0]
	}
	return r.own[id]
}

// leading returns how many references at the start each go with the one before.
func leading(refs []reference, goTogether func(a, b reference) bool) int {
	n := 1
	for n < len(refs) && goTogether(refs[n-1], refs[n]) {
		n++
	}
	return n
}

// sharesName reports whether b can follow a as in "Figures 1 and 2".
func sharesName(a, b reference) bool {
	return a.target != nil && b.target != nil && a.role == b.role && a.number.last != "" && b.number.last != "" &&
		len(b.Prefix) == 0 && (a.Mode == ast.SuppressAuthor) == (b.Mode == ast.SuppressAuthor)
}

func (r *rewriter) group(refs []reference) []ast.Inline {
	first := refs[0]
	var text []ast.Inline
	if len(first.Prefix) > 0 {
		text = append(slices.Clone(first.Prefix), &ast.Space{})
	}
	switch {
	case first.target == nil:
		return slices.Concat(text, []ast.Inline{&ast.Strong{Inlines: ast.Words("@" + first.ID + "?")}}, suffix(first.Citation))
	case first.number.last == "":
		return slices.Concat(text, r.link(first.target, r.resolved(first.text)), suffix(first.Citation))
	}
	var word []ast.Inline
	if first.Mode != ast.SuppressAuthor {
		word = r.name(first.role, len(refs) > 1, first.ID[0] != first.id[0])
	}
	if len(refs) == 1 {
		return append(text, r.numberLink(first, word)...)
	}
	var numbers [][]ast.Inline
	for len(refs) > 0 && r.err == nil {
		number := r.numberLink(refs[0], nil)
		n := leading(refs, func(a, b reference) bool { return len(a.Suffix) == 0 && a.number.precedes(b.number) })
		if n < shortestRange {
			n = 1
		} else {
			number = slices.Concat(number, ast.Words("–"), r.numberLink(refs[n-1], nil))
		}
		numbers, refs = append(numbers, number), refs[n:]
	}
	return slices.Concat(text, word, r.joined(numbers))
}

const shortestRange = 3

// name returns the word before a number, with the gap after it.
func (r *rewriter) name(k *kind, plural, capital bool) []ast.Inline {
	word := r.words.nameOf(k).one
	if plural {
		word = r.words.nameOf(k).many
	}
	switch {
	case word == "":
		return nil
	case capital:
		word = capitalized(word)
	}
	if r.native != nil {
		return r.say(word + "\u00a0")
	}
	return r.say(word + " ")
}

func (r *rewriter) numberLink(ref reference, word []ast.Inline) []ast.Inline {
	return append(r.link(ref.target, append(word, r.numberText(ref.number)...)), suffix(ref.Citation)...)
}

// numberText allows for a tag such as $\ast$.
func (r *rewriter) numberText(n number) []ast.Inline {
	if tex := strings.Trim(n.last, "$"); len(tex) == len(n.last)-2 {
		math := &ast.Math{Type: ast.InlineMath, Text: tex}
		r.charge(math)
		return []ast.Inline{math}
	}
	return r.say(n.String())
}

// link gives only the text within another link.
func (r *rewriter) link(t *target, text []ast.Inline) []ast.Inline {
	if r.inLink {
		return text
	}
	url := "#" + t.id
	if t.anchor != "" && !r.isHTML && r.native != (latex{}) { // a formula has one anchor there
		url = "#" + t.anchor
	}
	if t.page != r.page {
		url = r.url(t.page) + url
	}
	r.charge(&ast.Link{Target: ast.Target{URL: url}})
	link := []ast.Inline{&ast.Link{Inlines: text, Target: ast.Target{URL: url}}}
	if r.bracesLinks {
		return []ast.Inline{&ast.Span{Inlines: link}}
	}
	return link
}

// resolved returns a copy of a caption or a heading, to be the text of a link. A
// heading that it refers to is left as typed, since that could be itself.
func (r *rewriter) resolved(text []ast.Inline) []ast.Inline {
	if r.charge(ast.MetaInlines(text)); r.inExcerpt {
		return ast.Words(ast.PlainText(text...))
	}
	outer := r.surroundings
	text, r.inLink, r.inExcerpt = ast.CloneAll(text), true, true
	r.inlines(&text)
	r.surroundings = outer
	return text
}

func (r *rewriter) joined(parts [][]ast.Inline) (text []ast.Inline) {
	for i, part := range parts {
		switch {
		case i == 0:
		case i == len(parts)-1 && r.words.named["and"].one != "":
			text = append(text, r.say(" "+r.words.named["and"].one+" ")...)
		default:
			text = append(text, ast.Words(", ")...)
		}
		text = append(text, part...)
	}
	return text
}

// suffix returns what follows a key, with a space if it needs one.
func suffix(citation ast.Citation) []ast.Inline {
	first, _ := utf8.DecodeRuneInString(ast.PlainText(citation.Suffix...))
	if len(citation.Suffix) == 0 || unicode.IsSpace(first) || djotchar.IsUnspaced(first) || strings.ContainsRune(",.;:!?)，。、；：）", first) {
		return citation.Suffix
	}
	return append([]ast.Inline{&ast.Space{}}, citation.Suffix...)
}

// citationText is what citations show until a processor replaces it.
func citationText(citations []ast.Citation) []ast.Inline {
	texts := make([]string, len(citations))
	for i, c := range citations {
		key := " @" + c.ID
		if c.Mode == ast.SuppressAuthor {
			key = " -@" + c.ID
		}
		texts[i] = strings.TrimSpace(ast.PlainText(c.Prefix...) + key + ast.PlainText(suffix(c)...))
	}
	return ast.Words("[" + strings.Join(texts, "; ") + "]")
}
