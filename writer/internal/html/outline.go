package html

import (
	"bytes"
	"cmp"
	"html"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/htmltag"
)

// A Section is the part of a rendered page from one heading to the next, or a footnote.
type Section struct {
	ID    string // "" before the first heading
	Level int    // 0 if it has no heading
	// Markup is the heading as HTML that can stand within a link.
	Markup string
	// Heading and Text are plain, and on one line.
	Heading, Text string
}

// Sections cuts up a page. It reads the output and not the tree, so that it finds what a
// reader sees, with raw HTML and the work of hooks, under the identifiers that links need.
func Sections(page string) []Section {
	var s sectioner
	for page != "" {
		text, tag, rest := htmltag.Cut(page)
		if s.addText(text); isUnseen(tag) {
			page = afterElement(page[len(text):])
		} else {
			s.addTag(tag)
			page = rest
		}
	}
	s.start("", 0)
	return s.sections
}

type sectioner struct {
	sections              []Section
	current               Section
	markup, heading, text bytes.Buffer
	// sectionID is that of the <section> that has just begun.
	sectionID                  string
	inHeading, inMath, inNotes bool
}

func (s *sectioner) start(id string, level int) {
	done := s.current
	done.Markup, done.Heading, done.Text = s.markup.String(), plainLine(s.heading.String()), plainLine(s.text.String())
	if done.Heading != "" || done.Text != "" {
		s.sections = append(s.sections, done)
	}
	s.markup.Reset()
	s.heading.Reset()
	s.text.Reset()
	s.current, s.inHeading = Section{ID: id, Level: level}, level > 0
}

func plainLine(escaped string) string {
	var line strings.Builder
	line.Grow(len(escaped))
	for word := range strings.FieldsSeq(html.UnescapeString(escaped)) {
		line.WriteByte(' ')
		line.WriteString(word)
	}
	return strings.TrimPrefix(line.String(), " ")
}

func (s *sectioner) addText(text string) {
	if s.inHeading {
		s.markup.WriteString(text)
		s.heading.WriteString(text)
	} else {
		s.text.WriteString(text)
	}
}

func (s *sectioner) addTag(tag htmltag.Tag) {
	if tag.Text == "<" {
		s.addText("&lt;")
	}
	name, outerID := tag.Name, s.sectionID
	switch s.sectionID = ""; name {
	case "section":
		s.sectionID, s.inNotes = tag.Get("id"), s.inNotes || tag.Get("role") == "doc-endnotes"
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if id := cmp.Or(tag.Get("id"), outerID); !tag.IsEnd && id != "" {
			s.start(id, int(name[1]-'0'))
		} else {
			s.inHeading = false
			s.addText(" ")
		}
	case "li", "p", "div", "td", "th", "dt", "dd", "br", "mtd", "ul", "ol", "pre", "blockquote", "summary", "caption", "figcaption":
		if s.addText(" "); s.inNotes && name == "li" && tag.Get("id") != "" {
			s.start(tag.Get("id"), 0)
		}
	case "math":
		s.inMath = !tag.IsEnd
	}
	if s.inHeading && (s.inMath || name == "math") {
		s.markup.WriteString(tag.Text)
	} else if s.inHeading && (name == "code" || name == "sub" || name == "sup" || name == "em") {
		s.markup.WriteString(strings.TrimSuffix(strings.Fields(tag.Text)[0], ">") + ">")
	}
}

// isUnseen reports whether a tag starts what is no part of the text that a reader sees: it is
// hidden, or a fallback, or the mark of a footnote.
func isUnseen(tag htmltag.Tag) bool {
	switch tag.Name {
	case "template", "noscript", "iframe", "video", "audio", "canvas", "datalist", "rp",
		"title", "desc", "metadata", "annotation", "annotation-xml", "mphantom":
		return !tag.IsEnd
	}
	isOpen := false
	for a := range tag.Attributes() {
		switch isOpen = isOpen || a.Name == "open"; {
		case a.Name == "hidden" && !strings.EqualFold(a.Value, "until-found"),
			a.Name == "role" && (a.Value == "doc-noteref" || a.Value == "doc-backlink"):
			return true
		case a.Name == "style":
			style := ";" + strings.ToLower(strings.Join(strings.Fields(a.Value), ""))
			if strings.Contains(style, ";display:none") || strings.Contains(style, ";visibility:hidden") {
				return true
			}
		}
	}
	return tag.Name == "dialog" && !isOpen && !tag.IsEnd
}

// afterElement returns what follows the element that page starts with. If that has no end
// tag, it ends with its parent, or as in <li>a<li>b at the next of its kind.
func afterElement(page string) string {
	const void, loose = " area base br col embed hr img input link meta source track wbr ", " p li dt dd tr td th option rp "
	for open := []string(nil); ; {
		text, tag, rest := htmltag.Cut(page)
		isAmong := func(names string) bool { return strings.Contains(names, " "+tag.Name+" ") }
		switch {
		case tag.IsEnd:
			for closed := "?"; closed != tag.Name; open, closed = open[:len(open)-1], open[len(open)-1] {
				if len(open) == 0 {
					return page[len(text):]
				}
			}
		case len(open) == 1 && open[0] == tag.Name && isAmong(loose):
			return page[len(text):]
		case tag.Name != "" && !strings.HasSuffix(tag.Text, "/>") && !isAmong(void):
			open = append(open, tag.Name)
		}
		if page = rest; len(open) == 0 || page == "" {
			return page
		}
	}
}
