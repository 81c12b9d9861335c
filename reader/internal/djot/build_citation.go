package djot

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
)

// cite builds the Cite that starts with tokens[i]. Its text is built twice: as
// the prefixes and suffixes, and as the content, in which citations are text.
func (b *builder) cite(i int) *ast.Cite {
	t := &b.tokens[i]
	last := max(i, t.closer)
	whole := region{extent{t.start, b.tokens[last].end}, i, last + 1}
	cite := &ast.Cite{}
	b.job.FoundCitation()

	phrases := b.phrases
	b.phrases = false
	b.citationDepth++
	switch t.kind {
	case citationKey:
		cite.Citations = []ast.Citation{b.citation(t, ast.AuthorInText)}
	case citationGroup:
		cite.Citations = b.citations(nil, citationParts(b.text, b.tokens, inside(b.tokens, i)))
	case locatedCitation:
		brackets := region{extent{b.tokens[i+1].end, b.tokens[last].start}, i + 2, last}
		parts := citationParts(b.text, b.tokens, brackets)
		first := b.citation(t, ast.AuthorInText)
		if parts[0].key < 0 {
			first.Suffix, parts = b.affix(parts[0].region), parts[1:]
		}
		cite.Citations = b.citations([]ast.Citation{first}, parts)
	}
	if b.citationDepth--; b.job.Failed() {
		return cite
	}

	b.citationsAsText = true
	cite.Inlines = b.inlines(whole)
	b.citationsAsText, b.phrases = false, phrases
	if b.citationDepth > 0 {
		b.job.Expand(b.place(t.start), expansion.CopyCost(ast.MetaInlines(cite.Inlines), whole.end-whole.start), "citations within citations")
	}
	return cite
}

func (b *builder) citation(key *token, mode ast.CitationMode) ast.Citation {
	if b.recording() {
		b.recordCitationKey(key)
	}
	if b.text[key.start] == '-' {
		mode = ast.SuppressAuthor
	}
	return ast.Citation{ID: key.detail.of(b.text), Mode: mode}
}

func (b *builder) citations(list []ast.Citation, parts []citationPart) []ast.Citation {
	for _, part := range parts {
		key := &b.tokens[part.key]
		citation := b.citation(key, ast.NormalCitation)
		citation.Prefix = b.affix(region{extent{part.start, key.start}, part.firstToken, part.key})
		citation.Suffix = b.affix(region{extent{key.end, part.end}, part.key + 1, part.endToken})
		if len(citation.Suffix) > 0 && isSpace(b.text[key.end]) {
			citation.Suffix = slices.Insert(citation.Suffix, 0, ast.Inline(&ast.Space{}))
		}
		list = append(list, citation)
	}
	return list
}

// affix builds a region without the white space at its ends.
func (b *builder) affix(r region) []ast.Inline {
	r.extent = r.trimmed(b.text)
	if r.firstToken < r.endToken { // a token, such as a hard break, may hold spaces
		r.start, r.end = min(r.start, b.tokens[r.firstToken].start), max(r.end, b.tokens[r.endToken-1].end)
	}
	return b.inlines(r)
}
