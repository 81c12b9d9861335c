package html

import (
	"cmp"
	"html"
	"strings"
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
		start := strings.IndexByte(page, '<')
		if start < 0 {
			start = len(page)
		}
		s.addText(page[:start])
		if page = page[start:]; page != "" {
			page = s.readTag(page)
		}
	}
	s.start("", 0)
	return s.sections
}

type sectioner struct {
	sections              []Section
	current               Section
	markup, heading, text strings.Builder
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
	return strings.Join(strings.Fields(html.UnescapeString(escaped)), " ")
}

func (s *sectioner) addText(text string) {
	if s.inHeading {
		s.markup.WriteString(text)
		s.heading.WriteString(text)
	} else {
		s.text.WriteString(text)
	}
}

// readTag is given text that starts with a <, and returns what follows the tag.
func (s *sectioner) readTag(page string) (rest string) {
	if strings.HasPrefix(page, "<!--") {
		return after(page, "-->")
	}
	tag := page[:tagLength(page)]
	if rest = page[len(tag):]; tag == "<" {
		s.addText("&lt;")
	}
	name, isEnd := strings.CutPrefix(tag[1:], "/")
	name = strings.ToLower(name[:max(strings.IndexAny(name, " \t\n/>"), 0)])
	outerID := s.sectionID
	switch s.sectionID = ""; name {
	case "script", "style", "template", "annotation":
		if !isEnd {
			return after(rest, "</"+tag[1:1+len(name)]+">")
		}
	case "a":
		if role := attribute(tag, ` role="`); role == "doc-noteref" || role == "doc-backlink" {
			return after(rest, "</a>")
		}
	case "section":
		s.sectionID, s.inNotes = attribute(tag, ` id="`), s.inNotes || attribute(tag, ` role="`) == "doc-endnotes"
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if id := cmp.Or(attribute(tag, ` id="`), outerID); !isEnd && id != "" {
			s.start(id, int(name[1]-'0'))
		} else {
			s.inHeading = false
		}
	case "li", "p", "div", "td", "th", "dt", "dd", "br", "mtd":
		if s.addText(" "); s.inNotes && name == "li" && attribute(tag, ` id="`) != "" {
			s.start(attribute(tag, ` id="`), 0)
		}
	case "math":
		s.inMath = !isEnd
	}
	if s.inHeading && (s.inMath || name == "math") {
		s.markup.WriteString(tag)
	} else if s.inHeading && (name == "code" || name == "sub" || name == "sup" || name == "em") {
		s.markup.WriteString(strings.TrimSuffix(strings.Fields(tag)[0], ">") + ">")
	}
	return rest
}

// tagLength is 1 for a < that starts no tag.
func tagLength(page string) int {
	if len(page) < 2 || page[1] != '/' && page[1] != '!' && (page[1]|0x20)-'a' >= 26 {
		return 1
	}
	for i := 1; i < len(page); i++ {
		if c := page[i]; c == '>' {
			return i + 1
		} else if (c == '"' || c == '\'') && page[i-1] == '=' {
			i = len(page) - len(after(page[i+1:], page[i:i+1])) - 1
		}
	}
	return len(page)
}

// attribute returns the value that follows opening, which ends in a double quote.
func attribute(tag, opening string) string {
	value, _, _ := strings.Cut(after(tag, opening), `"`)
	return html.UnescapeString(value)
}

// after returns "" if there is no end.
func after(text, end string) string {
	_, rest, _ := strings.Cut(text, end)
	return rest
}
