package html

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Body writes the document's blocks in their sections.
func (r *Renderer) Body() {
	if !r.runHook(r.doc, nil, 0) {
		r.defaultBody(r.doc.Blocks)
	}
}

func (r *Renderer) defaultBody(blocks []ast.Block) {
	for _, block := range blocks {
		r.topLevel = block
		r.block(block, nil)
	}
	r.closeSections(0)
}

// section writes a top-level header, whose section takes its attributes and
// lasts until a header of the same or a higher level.
func (r *Renderer) section(header *ast.Header, outer *attrs) {
	if r.config.FlatHeadings {
		r.Raw(r.heading(header, outer))
		return
	}
	level := max(header.Level, 1)
	r.closeSections(level)
	r.sections = append(r.sections, level)
	r.sectionHeader = header
	if a := (attrs{headerAttr(header), outer}); len(r.config.Hooks) > 0 || header == r.Title {
		r.hookedSection(header, &a)
	} else {
		r.tagLine("section", &a)
		r.header(header, nil)
	}
	r.sectionHeader = nil
}

// heading returns the markup of a top-level header.
func (r *Renderer) heading(header *ast.Header, outer *attrs) string {
	markup := r.Capture(func() {
		if !r.runHook(header, outer, 0) {
			r.header(header, outer)
		}
	})
	if header == r.Title {
		r.TitleMarkup = markup
	}
	return markup
}

// hookedSection leaves the identifier to the heading, if a hook writes it there.
func (r *Renderer) hookedSection(header *ast.Header, a *attrs) {
	heading := r.heading(header, nil)
	start := len(r.buf)
	r.tagLine("section", a)
	if id := r.Capture(func() { r.Value(a.id()) }); id != "" && hasIdentifier(heading, id) {
		start += len("<section")
		r.buf = slices.Delete(r.buf, start, start+len(` id=""`)+len(id))
	}
	r.Raw(heading)
}

// hasIdentifier reports whether a tag in markup has id, which is escaped.
func hasIdentifier(markup, id string) bool {
	for _, rest := range strings.Split(markup, "<")[1:] {
		tag, _, _ := strings.Cut(rest, ">")
		if strings.Contains(tag, ` id="`+id+`"`) || strings.Contains(tag, ` id='`+id+`'`) {
			return true
		}
	}
	return false
}

func (r *Renderer) closeSections(level int) {
	for last := len(r.sections) - 1; last >= 0 && r.sections[last] >= level; last-- {
		r.sections = r.sections[:last]
		r.Raw("</section>\n")
	}
}

// header writes a heading. HTML has six, so deeper ones state their level.
func (r *Renderer) header(header *ast.Header, outer *attrs) {
	const names = "h1h2h3h4h5h6"
	level := min(max(header.Level, 1), 6)
	name := names[2*level-2 : 2*level]
	r.beginTag(name)
	if header.Level > level {
		r.numberAttribute("aria-level", header.Level)
	}
	a := attrs{outer: outer}
	if header != r.sectionHeader {
		a.Attr = headerAttr(header)
	}
	r.finishTag("", "", &a)
	r.Inlines(header.Inlines)
	r.endTagLine(name)
}

// headerAttr spells the number of a numbered heading as valid HTML.
func headerAttr(header *ast.Header) ast.Attr {
	if len(WithoutSectionNumber(header.Inlines)) < len(header.Inlines) {
		return asData(header.Attr, "number")
	}
	return header.Attr
}

// WithoutSectionNumber returns a heading's text after the number that a filter
// put in front of it, if any.
func WithoutSectionNumber(inlines []ast.Inline) []ast.Inline {
	if len(inlines) > 0 {
		if span, _ := inlines[0].(*ast.Span); span != nil && span.HasClass("header-section-number") {
			return inlines[1:]
		}
	}
	return inlines
}
