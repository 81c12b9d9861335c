package djot

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/textstyle"
)

func (r *renderer) inlines(inlines []ast.Inline) {
	outer := r.warnings.inline
	for _, inline := range inlines {
		r.warnings.inline = inline
		r.inline(inline)
	}
	r.warnings.inline = outer
}

func (r *renderer) inline(inline ast.Inline) {
	switch inline := inline.(type) {
	case *ast.Str:
		r.text(inline.Text)
	case *ast.Space:
		r.draft.gap()
	case *ast.SoftBreak:
		r.softBreak()
	case *ast.LineBreak:
		r.lineBreak()
	case *ast.Emph:
		r.delimited('_', inline.Inlines)
	case *ast.Strong:
		r.delimited('*', inline.Inlines)
	case *ast.Superscript:
		r.delimited('^', inline.Inlines)
	case *ast.Subscript:
		r.delimited('~', inline.Inlines)
	case *ast.Quoted:
		r.delimited(`'"`[inline.Type], inline.Inlines)
	case *ast.Strikeout:
		r.braced("-", inline.Inlines)
	case *ast.Underline:
		r.styled("underline", inline.Inlines)
	case *ast.SmallCaps:
		r.styled("smallcaps", inline.Inlines)
	case *ast.Code:
		r.code(inline)
	case *ast.Math:
		r.math(inline)
	case *ast.RawInline:
		r.rawInline(inline)
	case *ast.Link:
		r.link(inline)
	case *ast.Image:
		r.image(inline)
	case *ast.Note:
		r.noteReference(r.queueNote("", inline))
	case *ast.Cite:
		r.cite(inline)
	case *ast.Span:
		r.span(textstyle.Without(inline))
	}
}

// content writes what is between two delimiters, which cannot be nothing.
func (r *renderer) content(inlines []ast.Inline) (empty bool) {
	d := &r.draft
	start, outer := len(d.text), d.nesting
	d.inAffix, d.beforeKey = false, false
	r.inlines(inlines)
	if d.nesting, empty = outer, len(d.text) == start; empty {
		d.markup(separator)
	}
	return empty
}

// delimited writes inlines between delimiters that get braces only if need be.
func (r *renderer) delimited(delimiter byte, inlines []ast.Inline) {
	d := &r.draft
	d.countDelimiter(delimiter)
	opener, outer, urls := len(d.marks), d.inSingleQuotes, d.pairUse(delimiter).inURLs
	d.mark(openerMark)
	d.text = append(d.text, delimiter)
	d.inSingleQuotes = outer || delimiter == '\''
	empty := r.content(inlines)
	d.inSingleQuotes = outer
	d.marks[opener].closer, d.marks[opener].braced = len(d.marks), empty || d.pairUse(delimiter).inURLs > urls
	d.mark(closerMark)
	d.text = append(d.text, delimiter)
}

// countDelimiter notes a character of markup that one of the text could pair with.
func (d *draft) countDelimiter(c byte) {
	use := d.pairUse(c)
	use.count++
	use.closers++
}

func (r *renderer) braced(delimiter string, inlines []ast.Inline) {
	d := &r.draft
	if delimiter == "=" {
		d.endVerbatim() // or it would name a raw format
	}
	d.markup("{" + delimiter)
	r.content(inlines)
	d.markup(delimiter + "}")
}

// bracketed writes the text of a link or span.
func (r *renderer) bracketed(inlines []ast.Inline) {
	d := &r.draft
	outer := d.nesting
	d.markup("[")
	d.nesting = nesting{inBrackets: true, inSingleQuotes: outer.inSingleQuotes}
	r.inlines(inlines)
	d.nesting = outer
	d.markup("]")
}

// styled writes a style that Djot lacks as the class that pandoc has for it.
func (r *renderer) styled(class string, inlines []ast.Inline) {
	r.warn(codeTextStyle, "Djot has no "+strings.Replace(class, "smallcaps", "small caps", 1)+"; a span of class "+class+" is written")
	r.plainSpan(inlines, ast.Attr{Classes: []string{class}})
}

func (r *renderer) plainSpan(inlines []ast.Inline, attr ast.Attr) {
	r.bracketed(inlines)
	r.draft.text = r.appendAttributes(r.draft.text, attr, r.draft.space)
}

// attributes writes those of the element just written, if it has any.
func (r *renderer) attributes(attr ast.Attr) {
	if !attr.HasAttributes() {
		return
	}
	d := &r.draft
	start := len(d.text)
	if d.text = r.appendAttributes(d.text, attr, d.space); string(d.text[start:]) == separator {
		d.text = d.text[:start]
	}
}

func (r *renderer) span(span *ast.Span) {
	if rest, ok := r.convention(span); ok {
		r.attributes(rest)
	} else {
		r.plainSpan(span.Inlines, span.Attr)
	}
}

// convention writes a span that stands for other syntax in that syntax, and
// returns its other attributes.
func (r *renderer) convention(span *ast.Span) (rest ast.Attr, ok bool) {
	if label, ok := r.sharedNoteLabel(span); ok {
		r.noteReference(label)
		return ast.Attr{}, true
	}
	if inner, rest, ok := span.AsWrapper(); ok && rest.HasAttributes() && lacksFirstKey(rest, span.Attr) && r.takesWrapper(inner) {
		r.inlines([]ast.Inline{inner})
		return rest, true
	}
	if inlines, rest, ok := span.AsMark(); ok {
		r.braced("=", inlines)
		return rest, true
	}
	if inlines, rest, ok := span.AsInserted(); ok {
		r.braced("+", inlines)
		return rest, true
	}
	if inlines, rest, ok := span.AsDeleted(); ok {
		r.braced("-", inlines)
		return rest, true
	}
	if name, rest, ok := span.AsSymbol(); ok && consistsOf(name, djotchar.IsSymbolByte) && lacksFirstKey(rest, span.Attr) {
		r.draft.markup(":" + name + ":")
		return rest, true
	}
	return ast.Attr{}, false
}

// takesWrapper reports whether attributes after inline are read as a wrapper.
func (r *renderer) takesWrapper(inline ast.Inline) bool {
	switch inline := inline.(type) {
	case *ast.Emph, *ast.Strong, *ast.Superscript, *ast.Subscript, *ast.Quoted, *ast.Math, *ast.RawInline, *ast.Note:
		return true
	case *ast.Span:
		return r.sharedNoteOf(inline) != nil
	default:
		return false
	}
}

// trim returns inlines without those at either end that are unwanted.
func trim(inlines []ast.Inline, unwanted func(ast.Inline) bool) []ast.Inline {
	for len(inlines) > 0 && unwanted(inlines[0]) {
		inlines = inlines[1:]
	}
	for len(inlines) > 0 && unwanted(inlines[len(inlines)-1]) {
		inlines = inlines[:len(inlines)-1]
	}
	return inlines
}

func isEmptyWord(inline ast.Inline) bool {
	word, ok := inline.(*ast.Str)
	return ok && word.Text == ""
}

// isEmpty reports whether writing inlines gives nothing.
func isEmpty(inlines []ast.Inline) bool {
	return !slices.ContainsFunc(inlines, func(inline ast.Inline) bool { return !isEmptyWord(inline) })
}

// isUnformatted reports whether inlines are only words and the gaps between.
func isUnformatted(inlines []ast.Inline) bool {
	return !slices.ContainsFunc(inlines, func(inline ast.Inline) bool {
		_, isWord := inline.(*ast.Str)
		return !isWord && !skim.IsGap(inline)
	})
}
