package preview

import (
	"strings"
)

// longestMessages bounds the text that a browser is sent; the terminal has all of it.
const longestMessages = 256 << 10

// state is what reload.js is told about its page after each build.
type state struct {
	// Version changes when a page may have.
	Version string `json:"version"`
	Failed  bool   `json:"failed"`
	// HasPages says that some build has succeeded.
	HasPages bool `json:"hasPages"`
	// Text has the Count messages that concern the page.
	Text      string     `json:"text"`
	Count     int        `json:"count"`
	Elsewhere []pageNote `json:"elsewhere"`
}

// pageNote counts the warnings of another page.
type pageNote struct {
	URL    string `json:"url"`
	Source string `json:"source"`
	Count  int    `json:"count"`
}

// stateOf gives a page its own warnings, those about files that are no pages, and
// whatever made the build fail.
func (v view) stateOf(url string) state {
	s := state{Version: v.version, Failed: v.failed, HasPages: len(v.pages) > 0, Elsewhere: []pageNote{}}
	others := map[string]int{}
	for _, page := range v.pages {
		if page.URL != url && page.Source != "" && !v.failed {
			others[page.Source] = 0
		}
	}
	var text strings.Builder
	for _, m := range v.messages {
		if _, isOther := others[m.File]; isOther {
			others[m.File]++
		} else if s.Count++; text.Len() < longestMessages {
			text.WriteString(m.Text[:min(len(m.Text), longestMessages)])
		}
	}
	if s.Text = text.String(); len(s.Text) >= longestMessages {
		s.Text += "\n… and more, on the terminal\n"
	}
	for _, page := range v.pages {
		if count := others[page.Source]; count > 0 {
			s.Elsewhere = append(s.Elsewhere, pageNote{escapePath(page.URL), page.Source, count})
		}
	}
	return s
}
