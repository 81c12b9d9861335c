package site

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// A page needs the titles, numbers and identifiers of the others before it is written.
// So a build goes over the pages in passes. Each page is converted by a goroutine, which
// pauses at the end of each pass and keeps its tree meanwhile. So that memory does not
// grow with the site, a page that is cheap to read is put aside after the first pass once
// enough are held, and the last pass converts it anew.

// milestone is where a pass ends.
type milestone uint8

const (
	surveyed milestone = iota // its title and what it numbers are known
	filtered                  // its identifiers and files are known
	written
)

// mostHeld is the size of the sources whose trees are held when they need not be.
const mostHeld = 4 << 20

// errPutAside ends the first conversion of a page that is not held.
var errPutAside = errors.New("the page will be read again")

// schedule is how far a build is.
type schedule struct {
	goal milestone // of the pass under way
	held atomic.Int64
}

// course is how far a page is.
type course struct {
	// resume is nil unless a goroutine is converting the page. That sends on paused at
	// each pause, and closes it at its end.
	resume, paused chan struct{}
	isPutAside     bool
}

// isBefore reports whether pages have yet to pause at m.
func (s *schedule) isBefore(m milestone) bool { return s.goal <= m }

// holds decides whether a page keeps its tree. Filters never run twice.
func (b *build) holds(c *conversion) bool {
	c.isPutAside = len(b.Pipeline.Filters) == 0 && !b.RunAddsFilters && b.held.Add(c.size) > mostHeld
	return !c.isPutAside
}

// pause returns once every page has reached m or failed.
func (b *build) pause(ctx context.Context, c *conversion, m milestone) error {
	if b.goal == m {
		c.paused <- struct{}{}
		<-c.resume
	}
	return ctx.Err()
}

// pass takes every page to goal, on all cores. The last pass reports on them, in order.
func (b *build) pass(ctx context.Context, goal milestone) {
	b.goal = goal
	var (
		started  atomic.Int64
		workers  sync.WaitGroup
		finished = make(chan int, len(b.pages))
	)
	for range min(runtime.GOMAXPROCS(0), len(b.pages)) {
		workers.Go(func() {
			for i := int(started.Add(1)) - 1; i < len(b.pages); i = int(started.Add(1)) - 1 {
				b.advance(ctx, b.pages[i])
				finished <- i
			}
		})
	}
	isFinished, next := make([]bool, len(b.pages)+1), 0
	for count := range b.pages {
		for isFinished[<-finished] = true; goal == written && isFinished[next]; next++ {
			b.tell(ctx, b.pages[next])
		}
		if b.Progress != nil && goal == surveyed {
			b.Progress(pipeline.Reading, count+1)
		} else if b.Progress != nil && goal == written {
			b.Progress(pipeline.Writing, count+1)
		}
	}
	workers.Wait()
}

// advance has a page converted up to its next pause.
func (b *build) advance(ctx context.Context, c *conversion) {
	switch isDue := b.goal == surveyed || b.goal == written && c.isPutAside; {
	case c.resume != nil:
		c.resume <- struct{}{}
	case !isDue || c.err != nil:
		return
	case ctx.Err() != nil:
		c.err = ctx.Err()
		return
	default:
		c.course = course{resume: make(chan struct{}), paused: make(chan struct{})}
		go func() {
			defer close(c.paused)
			if err := b.convert(ctx, c); !c.isPutAside {
				c.err = err
			}
		}()
	}
	if _, isPaused := <-c.paused; !isPaused {
		c.resume = nil
	}
}
