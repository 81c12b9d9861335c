package djot

import (
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// builder makes the nodes of a passage from its tokens.
type builder struct {
	*parser
	passage
	tokens []token
	depth  int

	// out is a stack of the lists being built. A finished list is copied to a
	// slab, so that it takes no more room than it needs.
	out []ast.Inline
	// attachable says that the last node of the current list can take
	// attributes: there is one, and it is not white space.
	attachable bool
	word       word

	citationDepth   int
	citationsAsText bool

	scratch      []byte
	scratchItems []ast.KeyValue
}

func (b *builder) build(text passage, tokens []token, depth int) []ast.Inline {
	b.passage, b.tokens, b.depth = text, tokens, depth-1
	return b.inlines(b.whole())
}

func (b *builder) whole() region { return region{extent{0, len(b.text)}, 0, len(b.tokens)} }

// inlines builds the list for a region, one level deeper than the current one.
func (b *builder) inlines(r region) []ast.Inline {
	if b.depth >= b.job.MaxDepth {
		b.job.FailTooDeep(b.place(r.start))
		return nil
	}
	b.depth++
	b.attachable = false
	first, position := len(b.out), r.start
	for i := r.firstToken; i < r.endToken; i++ {
		t := &b.tokens[i]
		if t.kind <= nearMissBrace || t.kind >= citationKey && b.isCitationText(t.kind) {
			if t.kind == nearMissBrace {
				b.warnOfNearMiss(t)
			}
			continue
		}
		if position < t.start {
			b.addText(position, t.start)
		}
		switch {
		case t.kind == attributes:
			i = b.addAttributesAt(i, r.endToken)
		case t.kind < code && t.kind != hardBreak:
			b.addReplacement(t)
		default:
			b.endWord()
			node := b.node(i)
			i = max(i, t.closer)
			b.emit(node, t.start, b.tokens[i].end)
			b.attachable = t.kind != hardBreak
		}
		position = b.tokens[i].end
	}
	b.addText(position, r.end)
	b.endWord()
	b.depth--

	list := b.slabs.inlines.Copy(b.out[first:])
	b.out = b.out[:first]
	return list
}

func (b *builder) isCitationText(kind tokenKind) bool {
	return kind == citationCloser ||
		b.citationsAsText && (kind == citationKey || kind == citationGroup || kind == locatedCitation)
}

func (b *builder) emit(node ast.Inline, start, end int) {
	if b.ext.sourcepos {
		node = b.located(node, start, end)
	}
	b.out = slab.Append(b.out, node)
}

// node builds the node that starts with tokens[i].
func (b *builder) node(i int) ast.Inline {
	switch t := &b.tokens[i]; t.kind {
	case hardBreak:
		return &ast.LineBreak{}
	case code:
		node := b.slabs.codes.New()
		node.Text = b.verbatimText(t)
		return node
	case inlineMath:
		return &ast.Math{Type: ast.InlineMath, Text: b.verbatimText(t)}
	case displayMath:
		return &ast.Math{Type: ast.DisplayMath, Text: b.verbatimText(t)}
	case rawInline:
		raw := &ast.RawInline{Format: b.rawFormat(t), Text: b.verbatimText(t)}
		b.noteRaw(raw.Format, raw.Text)
		return raw
	case urlAutolink:
		return ast.NewAutolink(b.text[t.start+1 : t.end-1])
	case emailAutolink:
		return ast.NewEmailAutolink(b.text[t.start+1 : t.end-1])
	case symbol:
		return ast.NewSymbol(b.text[t.start+1 : t.end-1])
	case noteReference:
		return b.job.UseNote(b.place(t.start), markup.NormalLabel(b.text[t.start+2:t.end-1]))
	case citationKey, citationGroup, locatedCitation:
		return b.cite(i)
	default:
		return b.container(i, b.inlines(inside(b.tokens, i)))
	}
}

func (b *builder) container(i int, content []ast.Inline) ast.Inline {
	switch b.tokens[i].kind {
	case emphasis:
		node := b.slabs.emphs.New()
		node.Inlines = content
		return node
	case strong:
		return &ast.Strong{Inlines: content}
	case superscript:
		return &ast.Superscript{Inlines: content}
	case subscript:
		return &ast.Subscript{Inlines: content}
	case mark:
		return ast.NewMark(content)
	case insertion:
		return ast.NewInserted(content)
	case deletion:
		return ast.NewDeleted(content)
	case singleQuoted:
		return &ast.Quoted{Type: ast.SingleQuote, Inlines: content}
	case doubleQuoted:
		return &ast.Quoted{Type: ast.DoubleQuote, Inlines: content}
	case link:
		node := b.slabs.links.New()
		node.Inlines = content
		b.setTarget(i, node, &node.Target)
		return node
	case image:
		node := &ast.Image{Inlines: content}
		b.setTarget(i, node, &node.Target)
		return node
	default:
		node := b.slabs.spans.New()
		node.Inlines = content
		return node
	}
}

// addAttributesAt applies the specifiers stacked from tokens[i] on to the word
// or node before them, and returns the index of the last.
func (b *builder) addAttributesAt(i, endToken int) int {
	first := &b.tokens[i]
	for i+1 < endToken && b.tokens[i+1].kind == attributes && b.tokens[i+1].start == b.tokens[i].end {
		i++
	}
	items := b.scanner.attributes.items[first.detail.start:b.tokens[i].detail.end]
	if len(items) == 0 {
		return i
	}
	at := b.place(first.start)
	if !b.word.isEmpty() {
		b.endWordInSpan()
	} else if !b.attachable {
		b.warnUnattached(at, b.unattachedHint(extent{first.start, b.tokens[i].end}))
		return i
	}

	switch node := b.out[len(b.out)-1].(type) {
	case *ast.Span:
		b.addAttributes(&node.Attr, items, at)
	case *ast.Link:
		b.addAttributes(&node.Attr, takeTitle(&node.Target, items, &b.scratchItems), at)
	case *ast.Image:
		b.addAttributes(&node.Attr, takeTitle(&node.Target, items, &b.scratchItems), at)
	case *ast.Code:
		b.addAttributes(&node.Attr, items, at)
	default:
		var attr ast.Attr
		b.addAttributes(&attr, items, at)
		b.out[len(b.out)-1] = ast.NewInlineWrapper(attr, node)
	}
	return i
}

func (b *builder) warnOfNearMiss(t *token) {
	if specifier, hint := nearMiss(b.text, t.start, t.detail.start, attributeState(t.detail.end)); hint != "" {
		specifier = markup.NormalLabel(specifier)
		b.job.Warn(b.place(t.start), markup.CodeInvalidAttribute, specifier,
			fmt.Sprintf("%s is read as text, not as attributes; %s", specifier, hint))
	}
}
