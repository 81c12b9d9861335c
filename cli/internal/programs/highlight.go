package programs

import (
	"github.com/djot2pandoc/djot2pandoc/filter/highlight"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// Highlighters returns a value for command.Command.Highlighter. For the same style it
// gives the same highlighter again, which remembers the code of a preview's last build.
func Highlighters() func(style, theme string) (pipeline.Highlighter, error) {
	last := &highlight.Highlighter{}
	return func(style, theme string) (pipeline.Highlighter, error) {
		if last.Style != style || last.Theme != theme {
			last = &highlight.Highlighter{Style: style, Theme: theme}
		}
		return last, last.Check()
	}
}
