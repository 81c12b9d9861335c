package inline

import (
	"fmt"
	"strings"
	"unicode/utf8"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// brackets is the stack of opening brackets. Links, images and spans share it,
// which is why goldmark's link parser cannot serve.
type brackets struct {
	open []*opener
	// aroundLink is how many of the first hold a link, and so cannot be one.
	aroundLink int
}

// opener is [ or ![. It is text if it is still in the tree at the end.
type opener struct {
	base
	image bool
	// delimiter is the last one before the bracket.
	delimiter *parser.Delimiter
	// key is the citation that only white space parts from the bracket.
	key *citeNode
}

func (o *opener) marks() string {
	if o.image {
		return "!["
	}
	return "["
}

func (o *opener) bracket() int { return o.Pos() + len(o.marks()) - 1 }

func (r *Reader) openBracket(at int) gold.Node {
	image := r.source.Content[at] == '!'
	if image && (syntax.At(r.source.Content, at+1) != '[' || r.startsFootnote(at+1)) {
		return nil
	}
	o := &opener{image: image, delimiter: r.context.LastDelimiter(), key: r.keyBefore(at)}
	o.Init(o)
	o.SetPos(at)
	r.advanceTo(o.bracket() + 1)
	r.brackets.open = append(r.brackets.open, o)
	return o
}

func (r *Reader) closeBracket(at int) gold.Node {
	b := &r.brackets
	last := len(b.open) - 1
	if last < 0 {
		return nil
	}
	o, holdsLink := b.open[last], last < b.aroundLink
	b.open, b.aroundLink = b.open[:last], min(b.aroundLink, last)

	n := r.span(o, at+1)
	if n == nil && (o.image || !holdsLink) && !r.startsCitationGroup(at+1) {
		if n = r.link(o, at+1); n != nil && !o.image {
			b.aroundLink = last
		}
	}
	if n == nil {
		return r.closeCitation(o, at)
	}
	parser.ProcessDelimiters(o.delimiter, r.context)
	for o.NextSibling() != nil {
		n.AppendChild(o.NextSibling())
	}
	parent := o.Parent()
	if _, isSpan := n.inline.(*ast.Span); isSpan && o.image {
		parent.AppendChild(newText(o.Pos(), o.bracket()))
	}
	parent.RemoveChild(o)
	return n
}

// span reads the attributes that make brackets a span.
func (r *Reader) span(o *opener, at int) *node {
	if !r.job.On.Has(syntax.BracketedSpans) {
		return nil
	}
	written, length := syntax.ScanAttributes(r.source.Content[at:])
	if length == 0 {
		return nil
	}
	span := &ast.Span{}
	r.job.Apply(r.source.Range(at, at+length), written, &span.Attr)
	n := r.finished(o.Pos(), at+length, span)
	n.content = &span.Inlines
	return n
}

// link reads what makes brackets a link or an image.
func (r *Reader) link(o *opener, at int) *node {
	place := r.source.Place(o.Pos())
	target, end := r.inlineTarget(at)
	var attr ast.Attr
	if end == 0 {
		var label string
		if label, end = r.label(o, at); label == "" {
			return nil
		}
		reference, defined := r.definition(place, label)
		if !defined {
			return r.linkToHeading(o, label, at, end)
		}
		if !r.job.Expand(place, reference.Cost(), "the targets of references that are used many times") {
			return nil
		}
		r.job.Apply(r.source.Range(o.Pos(), end), reference.Attributes, &attr)
		target, place = reference.Target, reference.At
	} else {
		place = r.source.Range(o.Pos(), end)
	}
	n := r.finished(o.Pos(), end, nil)
	if o.image {
		image := &ast.Image{Attr: attr, Target: target}
		n.inline, n.content = image, &image.Inlines
		r.job.Image(place, &image.Target)
	} else {
		link := &ast.Link{Attr: attr, Target: target}
		n.inline, n.content = link, &link.Inlines
		r.job.Link(place, &link.Target)
	}
	return n
}

// inlineTarget reads (url "title"). The end is 0 if it is not there.
func (r *Reader) inlineTarget(at int) (_ ast.Target, end int) {
	s := r.source.Content
	if syntax.At(s, at) != '(' {
		return ast.Target{}, 0
	}
	at = syntax.Skip(s, at+1, syntax.Whitespace)
	url, urlLength := syntax.ScanDestination(s[at:])
	title, titleLength := syntax.ScanTitle(s[at+urlLength:])
	if at = syntax.Skip(s, at+urlLength+titleLength, syntax.Whitespace); syntax.At(s, at) != ')' {
		return ast.Target{}, 0
	}
	return ast.Target{URL: url, Title: title}, at + 1
}

// label returns the label that follows the brackets, or else their text, or "".
func (r *Reader) label(o *opener, at int) (_ string, end int) {
	s := r.source.Content
	label, length := syntax.ScanLabel(s[at:])
	if label == "" {
		var textLength int
		if label, textLength = syntax.ScanLabel(s[o.bracket():at]); o.bracket()+textLength != at {
			return "", 0
		}
	}
	return label, at + length
}

// definition prefers a heading of the document to what another page defines.
func (r *Reader) definition(place markup.Place, label string) (*syntax.Reference, bool) {
	key := syntax.LabelKey(label)
	reference, defined := r.job.References.Find(place.File, key)
	if _, isHeading := r.job.Headings.Find(place.File, key); defined || isHeading {
		return reference, defined
	}
	if target, ok := r.job.DefinedElsewhere(label); ok {
		return &syntax.Reference{At: place, Target: target, Size: len(target.URL) + len(target.Title)}, true
	}
	return nil, false
}

// linkToHeading is for a label that has no definition.
func (r *Reader) linkToHeading(o *opener, label string, at, end int) *node {
	place := r.source.Range(o.Pos(), end)
	if isIndexing(r.source.Content[:o.Pos()]) {
		return nil
	}
	if heading, found := r.job.Headings.Find(place.File, syntax.LabelKey(label)); found && !o.image {
		link := &ast.Link{}
		heading.Links = append(heading.Links, link)
		n := r.finished(o.Pos(), end, link)
		n.content = &link.Inlines
		return n
	}
	if end > at && !strings.HasPrefix(label, "^") {
		label = markup.NormalLabel(label)
		r.job.Warn(place, markup.CodeUndefinedReference, label, fmt.Sprintf("the reference [%s] is not defined, so this is read as text", label))
	}
	return nil
}

// isIndexing reports whether brackets after before are like those of a[i][j].
func isIndexing(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return syntax.IsAlphanumeric(last) || last == ']'
}

// footnoteAt reads [^label], and finds how its definition, if any, spells it.
func (r *Reader) footnoteAt(at int) (label string, length int, defined bool) {
	if label, length = syntax.ScanFootnoteLabel(r.source.Content[at:]); length == 0 {
		return "", 0, false
	}
	if spelling, ok := r.job.Footnotes.Find(r.source.Place(at).File, syntax.LabelKey(label)); ok {
		return spelling, length, true
	}
	return label, length, false
}

func (r *Reader) startsFootnote(at int) bool {
	_, _, defined := r.footnoteAt(at)
	return defined
}

func (r *Reader) footnote(at int) gold.Node {
	label, length, defined := r.footnoteAt(at)
	if defined {
		return r.finished(at, at+length, r.job.UseNote(r.source.Range(at, at+length), label))
	}
	if next := syntax.At(r.source.Content, at+length); length > 0 && next != '(' && next != '{' {
		r.job.Warn(r.source.Range(at, at+length), markup.CodeUndefinedFootnote, label, fmt.Sprintf("the footnote [^%s] is not defined, so this is read as text", label))
	}
	return nil
}
