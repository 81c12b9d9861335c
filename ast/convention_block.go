package ast

import "slices"

const (
	uncheckedBox = "☐"
	checkedBox   = "☒"
)

// NewBlockWrapper gives attributes to a block that has no [Attr]: a Div with
// wrapper="1" around it.
func NewBlockWrapper(attr Attr, block Block) *Div {
	return &Div{Attr: attr.withFirstKey(wrapperKey, "1"), Blocks: []Block{block}}
}

// AsWrapper recognises the shape of [NewBlockWrapper].
func (d *Div) AsWrapper() (block Block, rest Attr, ok bool) {
	if len(d.Blocks) != 1 || d.Get(wrapperKey) != "1" {
		return nil, Attr{}, false
	}
	return d.Blocks[0], d.withoutKey(wrapperKey), true
}

// NewCodeBlock returns code in a language, which may be "". The language is
// the first class; a block with classes but no language gets no-language="1".
func NewCodeBlock(attr Attr, language, text string) *CodeBlock {
	switch {
	case language != "":
		attr.Classes = append([]string{language}, attr.Classes...)
	case len(attr.Classes) > 0:
		attr = attr.withFirstKey(noLanguageKey, "1")
	}
	return &CodeBlock{Attr: attr, Text: text}
}

// Language returns the language and the attributes given to [NewCodeBlock].
func (c *CodeBlock) Language() (language string, rest Attr) {
	switch {
	case c.Get(noLanguageKey) == "1":
		return "", c.withoutKey(noLanguageKey)
	case len(c.Classes) == 0:
		return "", c.Attr
	}
	return c.Classes[0], c.withoutFirstClass()
}

// SetLanguage gives the code a language, or with "" none. Its other classes stay.
func (c *CodeBlock) SetLanguage(language string) {
	_, rest := c.Language()
	c.Attr = NewCodeBlock(rest, language, "").Attr
}

// AddClass is [Attr.AddClass], but never makes class the language.
func (c *CodeBlock) AddClass(class string) {
	if language, rest := c.Language(); class != language {
		rest.AddClass(class)
		c.Attr = NewCodeBlock(rest, language, "").Attr
	}
}

// RemoveClass is [Attr.RemoveClass], but never makes another class the language.
func (c *CodeBlock) RemoveClass(class string) {
	language, rest := c.Language()
	if rest.RemoveClass(class); class == language {
		language = ""
	}
	c.Attr = NewCodeBlock(rest, language, "").Attr
}

// NewTaskItem returns a list item with a checkbox: its text starts with "☐" or
// "☒" and a Space. If the item does not start with text, the box gets a Plain
// of its own.
func NewTaskItem(checked bool, item []Block) []Block {
	box := []Inline{&Str{uncheckedBox}, &Space{}}
	if checked {
		box[0] = &Str{checkedBox}
	}
	if text, ok := leadingText(item); ok {
		return withLeadingText(item, append(box, text...))
	}
	return append([]Block{&Plain{box}}, item...)
}

// AsTaskItem recognises the shape of [NewTaskItem], and returns the item
// without its checkbox.
func AsTaskItem(item []Block) (checked bool, rest []Block, ok bool) {
	text, _ := leadingText(item)
	box, ok := only[*Str](text[:min(1, len(text))])
	if !ok || box.Text != uncheckedBox && box.Text != checkedBox {
		return false, nil, false
	}
	if len(text) > 1 {
		if _, ok := text[1].(*Space); !ok {
			return false, nil, false
		}
	}
	if len(text) <= 2 {
		return box.Text == checkedBox, item[1:], true
	}
	return box.Text == checkedBox, withLeadingText(item, text[2:]), true
}

func leadingText(item []Block) (text []Inline, ok bool) {
	if len(item) == 0 {
		return nil, false
	}
	if plain, _ := item[0].(*Plain); plain != nil {
		return plain.Inlines, true
	}
	if para, _ := item[0].(*Para); para != nil {
		return para.Inlines, true
	}
	return nil, false
}

func withLeadingText(item []Block, text []Inline) []Block {
	item = slices.Clone(item)
	if _, ok := item[0].(*Para); ok {
		item[0] = &Para{text}
	} else {
		item[0] = &Plain{text}
	}
	return item
}
