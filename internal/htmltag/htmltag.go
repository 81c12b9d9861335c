// Package htmltag reads the tags in HTML text, quickly and without building a tree.
package htmltag

import (
	"html"
	"iter"
	"strings"
)

const gaps = " \t\r\n\f"

// A Tag is a start tag, an end tag, a comment, or a "<" that starts none of these.
type Tag struct {
	Text string
	// Name is in lower case. It is empty for a comment or a lone "<".
	Name  string
	IsEnd bool
	// Code is the content of a script or style element, which follows Text and is no markup.
	Code string
}

// Cut returns the text before the first tag, that tag, and what follows its Text and Code. If
// there is none, Text is empty.
func Cut(page string) (before string, tag Tag, after string) {
	start := strings.IndexByte(page, '<')
	if start < 0 {
		return page, Tag{}, ""
	}
	before, page = page[:start], page[start:]
	tag.Text = page[:length(page)]
	name, isEnd := strings.CutPrefix(tag.Text[1:], "/")
	if after = page[len(tag.Text):]; !strings.HasPrefix(name, "!") {
		name, _ = cutAt(name, gaps+"/>")
		tag.Name, tag.IsEnd = strings.ToLower(name), isEnd
	}
	if !isEnd && (tag.Name == "script" || tag.Name == "style") {
		end, closing := 0, "</"+tag.Name
		for end < len(after) && (after[end] != '<' || !strings.EqualFold(after[end:min(end+len(closing), len(after))], closing)) {
			end++
		}
		tag.Code, after = after[:end], after[end:]
	}
	return before, tag, after
}

func length(page string) int {
	if strings.HasPrefix(page, "<!--") {
		return through(page, 2, "-->")
	}
	if len(page) < 2 || page[1] != '/' && page[1] != '!' && (page[1]|0x20)-'a' >= 26 {
		return 1
	}
	for i, isValue := 1, false; i < len(page); i++ {
		switch c := page[i]; {
		case c == '>':
			return i + 1
		case isValue && (c == '"' || c == '\''):
			i, isValue = through(page, i+1, page[i:i+1])-1, false
		case c > ' ':
			isValue = c == '='
		}
	}
	return len(page)
}

// through returns the offset after the first end in text[from:], or else the length of text.
func through(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func cutAt(text, stops string) (before, from string) {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// An Attribute has its Name in lower case, and its Value as it is spelt at an Offset in the tag.
type Attribute struct {
	Name, Value string
	Offset      int
}

// Attributes yields those of a start tag.
func (t Tag) Attributes() iter.Seq[Attribute] {
	return func(yield func(Attribute) bool) {
		for _, rest := cutAt(t.Text, gaps); t.Name != "" && !t.IsEnd; {
			var a Attribute
			if rest = strings.TrimLeft(rest, gaps+"/>"); rest == "" {
				return
			}
			a.Name, rest = cutAt(rest, gaps+"=/>")
			if spelt, ok := strings.CutPrefix(strings.TrimLeft(rest, gaps), "="); ok {
				spelt = strings.TrimLeft(spelt, gaps)
				if a.Offset = len(t.Text) - len(spelt); strings.HasPrefix(spelt, `"`) || strings.HasPrefix(spelt, "'") {
					a.Value, rest, _ = strings.Cut(spelt[1:], spelt[:1])
					a.Offset++
				} else {
					a.Value, rest = cutAt(spelt, gaps+">")
				}
			}
			if a.Name = strings.ToLower(a.Name); !yield(a) {
				return
			}
		}
	}
}

// Get returns the decoded value of an attribute, or "".
func (t Tag) Get(name string) string {
	for a := range t.Attributes() {
		if a.Name == name {
			return html.UnescapeString(a.Value)
		}
	}
	return ""
}
