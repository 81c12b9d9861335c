package ast

import "strings"

// The names that the conventions reserve.
const (
	wrapperKey    = "wrapper"
	noLanguageKey = "no-language"
	aliasKey      = "alias"
	referenceKey  = "reference"
	footnoteKey   = "footnote"
	markClass     = "mark"
	insertedClass = "inserted"
	deletedClass  = "deleted"
	symbolClass   = "symbol"
	uriClass      = "uri"
	emailClass    = "email"
)

// NewInlineWrapper gives attributes to an inline that has no [Attr]: a Span
// with wrapper="1" around it.
func NewInlineWrapper(attr Attr, inline Inline) *Span {
	return &Span{Attr: attr.withFirstKey(wrapperKey, "1"), Inlines: []Inline{inline}}
}

// AsWrapper recognises the shape of [NewInlineWrapper].
func (s *Span) AsWrapper() (inline Inline, rest Attr, ok bool) {
	if len(s.Inlines) != 1 || s.Get(wrapperKey) != "1" {
		return nil, Attr{}, false
	}
	return s.Inlines[0], s.withoutKey(wrapperKey), true
}

// NewMark returns highlighted text, {=a=}: a Span whose first class is "mark".
func NewMark(inlines []Inline) *Span {
	return &Span{Attr: Attr{Classes: []string{markClass}}, Inlines: inlines}
}

// AsMark recognises the shape of [NewMark].
func (s *Span) AsMark() (inlines []Inline, rest Attr, ok bool) {
	if !s.hasFirstClass(markClass) {
		return nil, Attr{}, false
	}
	return s.Inlines, s.withoutFirstClass(), true
}

// NewInserted returns inserted text, {+a+}: a Span whose first class is
// "inserted" around an Underline.
func NewInserted(inlines []Inline) *Span {
	return &Span{Attr: Attr{Classes: []string{insertedClass}}, Inlines: []Inline{&Underline{inlines}}}
}

// AsInserted recognises the shape of [NewInserted].
func (s *Span) AsInserted() (inlines []Inline, rest Attr, ok bool) {
	if underline, ok := only[*Underline](s.Inlines); ok && s.hasFirstClass(insertedClass) {
		return underline.Inlines, s.withoutFirstClass(), true
	}
	return nil, Attr{}, false
}

// NewDeleted returns deleted text, {-a-}: a Span whose first class is
// "deleted" around a Strikeout.
func NewDeleted(inlines []Inline) *Span {
	return &Span{Attr: Attr{Classes: []string{deletedClass}}, Inlines: []Inline{&Strikeout{inlines}}}
}

// AsDeleted recognises the shape of [NewDeleted].
func (s *Span) AsDeleted() (inlines []Inline, rest Attr, ok bool) {
	if strikeout, ok := only[*Strikeout](s.Inlines); ok && s.hasFirstClass(deletedClass) {
		return strikeout.Inlines, s.withoutFirstClass(), true
	}
	return nil, Attr{}, false
}

// NewSymbol returns the symbol :name: as a Span whose first class is "symbol",
// with alias="name", around that text.
func NewSymbol(name string) *Span {
	return &Span{
		Attr:    Attr{Classes: []string{symbolClass}, KeyValues: []KeyValue{{aliasKey, name}}},
		Inlines: []Inline{&Str{":" + name + ":"}},
	}
}

// AsSymbol recognises the shape of [NewSymbol].
func (s *Span) AsSymbol() (name string, rest Attr, ok bool) {
	if !s.hasFirstClass(symbolClass) {
		return "", Attr{}, false
	}
	name = s.Get(aliasKey)
	if text, ok := only[*Str](s.Inlines); !ok || name == "" || text.Text != ":"+name+":" {
		return "", Attr{}, false
	}
	rest = s.withoutFirstClass()
	return name, rest.withoutKey(aliasKey), true
}

// NewSharedNote returns one use of a footnote that is used more than once: a
// Span with footnote="label" around the use's own copy of the note. The note is
// nil, and the Span empty, for a use within the note itself.
func NewSharedNote(label string, note *Note) *Span {
	span := &Span{Attr: Attr{KeyValues: []KeyValue{{footnoteKey, label}}}}
	if note != nil {
		span.Inlines = []Inline{note}
	}
	return span
}

// AsSharedNote recognises the shape of [NewSharedNote], which has no other
// attributes.
func (s *Span) AsSharedNote() (label string, note *Note, ok bool) {
	if len(s.KeyValues) != 1 || s.KeyValues[0].Key != footnoteKey || s.ID != "" || len(s.Classes) > 0 {
		return "", nil, false
	}
	if note, ok = only[*Note](s.Inlines); !ok && len(s.Inlines) > 0 {
		return "", nil, false
	}
	return s.KeyValues[0].Value, note, true
}

// NewAutolink returns <url>: a Link whose first class is "uri" and whose text
// is its URL.
func NewAutolink(url string) *Link {
	return &Link{Attr: Attr{Classes: []string{uriClass}}, Inlines: []Inline{&Str{url}}, Target: Target{URL: url}}
}

// NewEmailAutolink returns <address>: a mailto: Link whose first class is
// "email" and whose text is the address.
func NewEmailAutolink(address string) *Link {
	return &Link{Attr: Attr{Classes: []string{emailClass}}, Inlines: []Inline{&Str{address}}, Target: Target{URL: "mailto:" + address}}
}

// AsAutolink recognises the shapes of [NewAutolink] and [NewEmailAutolink].
func (l *Link) AsAutolink() (text string, rest Attr, ok bool) {
	word, ok := only[*Str](l.Inlines)
	if !ok {
		return "", Attr{}, false
	}
	address, isMail := strings.CutPrefix(l.URL, "mailto:")
	if l.hasFirstClass(uriClass) && l.URL == word.Text || l.hasFirstClass(emailClass) && isMail && address == word.Text {
		return word.Text, l.withoutFirstClass(), true
	}
	return "", Attr{}, false
}

// SetUndefinedReference records that the link refers to a label that nothing
// defines: an empty URL and reference="label".
func (l *Link) SetUndefinedReference(label string) {
	l.URL, l.Attr = "", l.withFirstKey(referenceKey, label)
}

// AsUndefinedReference recognises the shape of [Link.SetUndefinedReference].
func (l *Link) AsUndefinedReference() (label string, rest Attr, ok bool) {
	return undefinedReference(&l.Attr, l.URL)
}

// SetUndefinedReference is [Link.SetUndefinedReference] for an image.
func (i *Image) SetUndefinedReference(label string) {
	i.URL, i.Attr = "", i.withFirstKey(referenceKey, label)
}

// AsUndefinedReference recognises the shape of [Image.SetUndefinedReference].
func (i *Image) AsUndefinedReference() (label string, rest Attr, ok bool) {
	return undefinedReference(&i.Attr, i.URL)
}

func undefinedReference(attr *Attr, url string) (label string, rest Attr, ok bool) {
	if url != "" {
		return "", Attr{}, false
	}
	if label, ok = attr.Lookup(referenceKey); !ok {
		return "", Attr{}, false
	}
	return label, attr.withoutKey(referenceKey), true
}

// only returns the one element of inlines if it is a T.
func only[T interface {
	Inline
	comparable
}](inlines []Inline) (inline T, ok bool) {
	var none T
	if len(inlines) == 1 {
		inline, _ = inlines[0].(T)
	}
	return inline, inline != none
}
