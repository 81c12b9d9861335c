package command

import (
	"fmt"
	"io"
	"time"

	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// tick is how often messages and progress are shown. A shorter run shows no progress.
const tick = 200 * time.Millisecond

func (s *siteRun) progress(stage pipeline.Stage, done, all int) {
	verb := "read"
	if stage == pipeline.Writing {
		verb = "written"
	}
	if time.Since(s.status.shown) >= tick {
		s.status.show("")
		s.messages.Flush()
		s.status.text, s.status.shown = fmt.Sprintf("%d of %d files %s", done, all, verb), time.Now()
	}
	s.status.show(s.status.text)
}

// statusLine is the last line of a terminal, which is rewritten in place. It
// needs no escape sequences, which not every console knows.
type statusLine struct {
	terminal io.Writer // nil shows nothing
	text     string
	shown    time.Time // when text was last changed
	width    int
}

func (s *statusLine) show(text string) {
	if s.terminal != nil && s.width != len(text) {
		fmt.Fprintf(s.terminal, "\r%-*s\r", s.width, text)
		s.width = len(text)
	}
}
