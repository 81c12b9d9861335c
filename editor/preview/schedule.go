package preview

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
)

// mostRepeats bounds the builds in a row that a build's own files may have caused.
const mostRepeats = 10

// schedule tells when to build again. Any change between builds calls for one.
// But a file that changes during a build may be a filter's or pandoc's own, so
// it counts only if it did not during the last build, or if it has new bytes and
// is a source or one that the author is known to edit.
type schedule struct {
	terminal io.Writer

	last    changes // during the last build
	edited  changes // between builds
	repeats int
}

// wait is called after each build. It returns once another is due, or ctx has ended.
func (s *schedule) wait(ctx context.Context, w *watcher) {
	for due := s.afterBuild(w.take(ctx, false)); !due && ctx.Err() == nil; {
		due = s.betweenBuilds(w.take(ctx, true))
	}
}

func (s *schedule) betweenBuilds(changed changes) (due bool) {
	if len(changed) > 0 {
		s.edited, s.repeats = changed, 0
	}
	return len(changed) > 0
}

func (s *schedule) afterBuild(changed changes) (due bool) {
	last, cause := s.last, ""
	s.last = changed
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		if changed[path] == source {
			s.repeats = 0
			return true
		} else if last[path] == unrelated || s.edited[path] != unrelated && changed[path] != rewritten {
			cause = path
		}
	}
	if s.repeats++; cause != "" && s.repeats > mostRepeats {
		fmt.Fprintf(s.terminal, "djot-serve: warning: files change during every build, such as %q; waiting for the next save\n", cause)
		return false
	}
	return cause != ""
}
