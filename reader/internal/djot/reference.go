package djot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// references connects reference links to definitions and headings, which may
// come later in the text or in another file.
type references struct {
	definitions markup.Labels[*referenceDefinition]
	headings    slab.List[labelledHeading]
	uses        slab.List[referenceUse]
}

type referenceDefinition struct {
	at markup.Place
	ast.Target
	items []ast.KeyValue
	item  *record.Item
}

type labelledHeading struct {
	at     markup.Place
	label  string
	header *ast.Header
}

type referenceUse struct {
	at     markup.Place
	label  string
	node   linkOrImage
	target *ast.Target
}

type linkOrImage interface {
	ast.Inline
	ast.Attributed
	SetUndefinedReference(label string)
}

// setTarget fills in the target of the link or image that starts with
// tokens[i], or notes it for later if it is a reference.
func (b *builder) setTarget(i int, node linkOrImage, target *ast.Target) {
	at := b.placeOf(b.tokens[i].start, b.tokens[b.tokens[i].closer].end)
	closing := b.tokens[b.tokens[i].closer].of(b.text)
	written := closing[2 : len(closing)-1]
	if closing[1] == '[' {
		if written == "" && !b.job.Failed() {
			written = b.labelText(inside(b.tokens, i))
			b.job.Expand(at, len(written), "the labels of links within links")
		}
		b.references.uses.Add(referenceUse{at, markup.NormalLabel(written), node, target})
		return
	}
	if target.URL = written; strings.IndexByte(written, '\\') >= 0 || strings.IndexByte(written, '\n') >= 0 {
		b.scratch = appendUnescaped(b.scratch[:0], written, "")
		target.URL = b.slabs.text.Copy(b.scratch)
	}
	if strings.HasSuffix(written, `"`) {
		b.warnOfMarkdownTitle(at, written)
	} else if end := b.tokens[b.tokens[i].closer].end - 1; isInAngles(written) {
		b.warnOfAngles(b.placeOf(end-len(written), end))
	}
	if b.tokens[i].kind == link {
		b.job.Link(at, target)
	} else {
		b.job.Image(at, target)
	}
}

// labelText returns the text of a region as labels and identifiers see it:
// without markup, footnotes or symbols, and with punctuation as it was typed.
func (b *builder) labelText(r region) string {
	if r.firstToken == r.endToken {
		return r.of(b.text)
	}
	var text strings.Builder
	position := r.start
	for i := r.firstToken; i < r.endToken; i++ {
		t := &b.tokens[i]
		text.WriteString(b.text[position:t.start])
		position = t.end
		switch t.kind {
		case escape:
			text.WriteString(b.replacement(t))
		case nonBreakingSpace, hardBreak:
			text.WriteByte(' ')
		case code, inlineMath, displayMath:
			text.WriteString(b.verbatimText(t))
		case urlAutolink, emailAutolink:
			text.WriteString(b.text[t.start+1 : t.end-1])
		case literal, nearMissBrace, dashes, ellipsis, leftSingleQuote, rightSingleQuote, leftDoubleQuote, rightDoubleQuote,
			citationKey, citationGroup, locatedCitation, citationCloser:
			text.WriteString(t.of(b.text))
		}
	}
	text.WriteString(b.text[position:r.end])
	return text.String()
}

func (p *parser) defineReference(label string, definition *referenceDefinition) {
	if p.whole != nil {
		p.job.Later(func() { p.whole.defineReference(label, definition) })
		return
	}
	p.habits.labels = slab.Append(p.habits.labels, label)
	if duplicate := p.references.definitions.Define(definition.at, label, definition); duplicate != "" {
		p.job.Warn(definition.at, markup.CodeDuplicateReference, label, fmt.Sprintf("the reference [%s] %s", label, duplicate))
	}
}

func (p *parser) resolveReferences() {
	if p.references.uses.IsEmpty() {
		return
	}
	var headings markup.Labels[*ast.Header]
	for heading := range p.references.headings.All() {
		if _, taken := headings.Own(heading.at.File, heading.label); !taken {
			headings.Define(heading.at, heading.label, heading.header)
		}
	}
	for use := range p.references.uses.All() {
		// A heading in the link's own file beats a definition in another.
		definition, defined := p.references.definitions.Own(use.at.File, use.label)
		if _, ownHeading := headings.Own(use.at.File, use.label); !defined && !ownHeading {
			definition, defined = p.references.definitions.Find(use.at.File, use.label)
		}
		header, found := headings.Find(use.at.File, use.label)
		if p.rec != nil {
			p.rec.recordTarget(*use, definition, header)
		}
		if defined {
			p.applyDefinition(use, definition)
		} else if found {
			if p.chargeReference(use, len(header.ID)) {
				use.target.URL = "#" + header.ID
			}
		} else if target, ok := p.job.DefinedElsewhere(use.label); ok {
			p.applyDefinition(use, &referenceDefinition{at: use.at, Target: target})
		} else {
			use.node.SetUndefinedReference(use.label)
			p.warnOfUndefined(use)
		}
		if p.job.Failed() {
			return
		}
	}
}

func (p *parser) warnOfUndefined(use *referenceUse) {
	source := use.at.File.Text[use.at.Offset:use.at.End]
	text, isNote := strings.CutSuffix(source, "]["+use.label+"]")
	if !isNote || !strings.HasPrefix(use.label, "^") {
		p.job.Warn(use.at, markup.CodeUndefinedReference, use.label, fmt.Sprintf("the reference [%s] is not defined", use.label))
		return
	}
	advice := fmt.Sprintf(`write %s\][%s]`, excerpt(strings.Replace(text, "[", `\[`, 1)), use.label)
	p.job.Advise(use.at, markup.CodeUndefinedReference, use.label,
		fmt.Sprintf("the footnote [%s] is lost: right after other brackets it is read as the label of a link", use.label), advice)
	p.job.OfferFix(use.at, advice, []record.Edit{inserting(use.at.Offset+strings.IndexByte(text, '['), `\`), inserting(use.at.Offset+len(text), `\`)})
}

func (p *parser) chargeReference(use *referenceUse, bytes int) bool {
	return p.job.Expand(use.at, bytes, "the targets of references that are used many times")
}

// applyDefinition gives a link the URL of a definition, and those of its
// attributes that the link does not set itself.
func (p *parser) applyDefinition(use *referenceUse, definition *referenceDefinition) {
	size := len(definition.URL) + len(definition.Title)
	for _, item := range definition.items {
		size += len(item.Key) + len(item.Value) + len(` =""`)
	}
	if !p.chargeReference(use, size) {
		return
	}
	use.target.URL = definition.URL
	if use.target.Title == "" {
		use.target.Title = definition.Title
	}
	if _, isLink := use.node.(*ast.Link); isLink {
		p.job.Link(definition.at, use.target)
	} else {
		p.job.Image(definition.at, use.target)
	}
	if len(definition.items) == 0 {
		return
	}
	attr := use.node.Attributes()
	var merged ast.Attr
	p.addAttributes(&merged, slices.Concat(definition.items, attr.KeyValues), definition.at)
	attr.KeyValues = merged.KeyValues
	if attr.ID == "" {
		attr.ID = merged.ID
	}
	if len(attr.Classes) == 0 {
		attr.Classes = merged.Classes
	}
}
