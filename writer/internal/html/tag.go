package html

import (
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// attrs is a chain of the attributes that go on one element: a node's own,
// then those of each wrapper around it. Nil is the empty chain.
type attrs struct {
	ast.Attr
	outer *attrs
}

// chain adds a wrapper's attributes to a chain, in a link that is reused once
// the caller has lowered r.wrappers again.
func (r *Renderer) chain(attr ast.Attr, outer *attrs) *attrs {
	if len(r.links) == r.wrappers {
		r.links = append(r.links, new(attrs))
	}
	link := r.links[r.wrappers]
	*link = attrs{attr, outer}
	r.wrappers++
	return link
}

func (a *attrs) isEmpty() bool {
	for ; a != nil; a = a.outer {
		if a.HasAttributes() {
			return false
		}
	}
	return true
}

func (a *attrs) id() string {
	for ; a != nil; a = a.outer {
		if a.ID != "" {
			return a.ID
		}
	}
	return ""
}

func (a *attrs) has(key string) bool {
	for ; a != nil; a = a.outer {
		for _, pair := range a.KeyValues {
			if sameName(pair.Key, key) {
				return true
			}
		}
	}
	return false
}

func (a *attrs) flatten() ast.Attr {
	flat := ast.Attr{ID: a.id()}
	for ; a != nil; a = a.outer {
		flat.Classes = append(flat.Classes, a.Classes...)
		flat.KeyValues = append(flat.KeyValues, a.KeyValues...)
	}
	return flat
}

// sameName ignores case, as HTML does.
func sameName(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// nameSet holds the attribute names of the tag being written.
type nameSet struct {
	few  []string
	many map[string]struct{}
}

// fewest is how many names are searched one by one.
const fewest = 16

// expect makes room for count more names.
func (s *nameSet) expect(count int) {
	if count > fewest && s.many == nil {
		s.many = make(map[string]struct{}, count)
	}
}

// add reports whether name is new.
func (s *nameSet) add(name string) bool {
	for _, known := range s.few {
		if sameName(known, name) {
			return false
		}
	}
	if len(s.few) < fewest {
		s.few = append(s.few, name)
		return true
	}
	if s.many == nil {
		s.many = map[string]struct{}{}
	}
	before := len(s.many)
	s.many[strings.ToLower(name)] = struct{}{}
	return len(s.many) > before
}

// StartTag writes a start tag with the given attributes.
func (r *Renderer) StartTag(name string, attr ast.Attr) {
	r.tag(validName(name), &attrs{Attr: attr})
}

// EndTag writes an end tag.
func (r *Renderer) EndTag(name string) { r.endTag(validName(name)) }

// tag writes the start tag of an element that has no attributes of its own.
func (r *Renderer) tag(name string, a *attrs) {
	if a.isEmpty() {
		r.buf = append(append(append(r.buf, '<'), name...), '>')
		return
	}
	r.beginTag(name)
	r.finishTag("", "", a)
}

func (r *Renderer) endTag(name string) {
	r.buf = append(append(append(r.buf, "</"...), name...), '>')
}

// beginTag is followed by the element's own attributes and then by finishTag.
func (r *Renderer) beginTag(name string) {
	r.buf = append(append(r.buf, '<'), name...)
	r.names.few, r.names.many = r.names.few[:0], nil
}

// beginValue writes name=" unless the tag has that attribute already.
func (r *Renderer) beginValue(name string) bool {
	if !r.names.add(name) {
		return false
	}
	r.buf = append(append(append(r.buf, ' '), name...), '=', '"')
	return true
}

func (r *Renderer) attribute(name, value string) {
	if r.beginValue(name) {
		r.Value(value)
		r.Raw(`"`)
	}
}

// defaultAttribute yields to a key of the same name.
func (r *Renderer) defaultAttribute(name, value string, a *attrs) {
	if value != "" && !a.has(name) {
		r.attribute(name, value)
	}
}

// phoneColumns is how many characters surely fit across a phone.
const phoneColumns = 32

// mayScroll lets the keyboard reach an element of a page that may be too wide for it.
func (r *Renderer) mayScroll(isWide bool, a *attrs) {
	if r.config.Page && isWide {
		r.defaultAttribute("tabindex", "0", a)
	}
}

func (r *Renderer) numberAttribute(name string, value int) {
	if r.beginValue(name) {
		r.number(value)
		r.Raw(`"`)
	}
}

func (r *Renderer) number(n int) { r.buf = strconv.AppendInt(r.buf, int64(n), 10) }

// finishTag writes the chain's attributes, merged with the element's own class
// and style, which may be empty. Of other values for one name, the first wins.
func (r *Renderer) finishTag(class, style string, a *attrs) {
	if id := a.id(); id != "" {
		r.attribute("id", id)
	}
	r.classes(class, a)
	if a != nil {
		r.names.expect(len(a.KeyValues))
	}
	for link := a; link != nil; link = link.outer {
		for _, pair := range link.KeyValues {
			switch {
			case pair.Key == "" || sameName(pair.Key, "class"):
			case style != "" && sameName(pair.Key, "style"):
				r.attribute("style", style+" "+pair.Value)
			default:
				r.attribute(validName(pair.Key), pair.Value)
			}
		}
	}
	if style != "" {
		r.attribute("style", style)
	}
	r.buf = append(r.buf, '>')
}

func (r *Renderer) classes(own string, a *attrs) {
	const opening = ` class="`
	separator := opening
	add := func(class string) {
		r.Raw(separator)
		r.Value(class)
		separator = " "
	}
	if own != "" {
		add(own)
	}
	for ; a != nil; a = a.outer {
		for _, class := range a.Classes {
			if class != own {
				add(class)
			}
		}
		for _, pair := range a.KeyValues {
			if sameName(pair.Key, "class") {
				add(pair.Value)
			}
		}
	}
	if separator != opening {
		r.buf = append(r.buf, '"')
	}
}

// asData returns attr with "data-" before the given keys, which filters set
// and HTML does not have.
func asData(attr ast.Attr, keys ...string) ast.Attr {
	attr.KeyValues = slices.Clone(attr.KeyValues)
	for i, pair := range attr.KeyValues {
		if slices.Contains(keys, pair.Key) {
			attr.KeyValues[i].Key = "data-" + pair.Key
		}
	}
	return attr
}

// sharesElement reports whether a wrapper's attributes can go on the element of
// the node within. An element has room for only one identifier.
func sharesElement(wrapper *ast.Attr, node ast.Node) bool {
	if wrapper.ID == "" {
		return true
	}
	inner, ok := node.(ast.Attributed)
	return !ok || inner.Attributes().ID == ""
}
