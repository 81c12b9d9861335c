package site

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync/atomic"

	"github.com/djot2pandoc/djot2pandoc/ast"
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
	numbered                  // its citations are known
	filtered                  // its identifiers and files are known
	written
)

// mostHeld is the size of the sources whose trees are held when they need not be.
const mostHeld = 1500 << 10

// errPutAside ends the first conversion of a page that is not held.
var errPutAside = errors.New("the page will be read again")

// schedule is how far a build is.
type schedule struct {
	goal milestone // of the pass under way
	held atomic.Int64
}

// worker is the goroutine that converts a page.
type worker struct {
	// resume is nil unless it is running. It sends on paused at each pause, and closes
	// that at its end.
	resume, paused chan struct{}
	isPutAside     bool
}

// keepsTree decides whether a page stays in memory. Filters never run twice, and citeproc needs
// the page as it is numbered.
func (b *build) keepsTree(c *conversion, doc *ast.Document) bool {
	size := c.size
	if b.takesPhrases(c) {
		size /= 3 // its tree is that much smaller
	}
	c.isPutAside = !b.hasFilters() && b.held.Add(size) > mostHeld && (b.Citeproc == nil || !mayCite(doc))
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

// pass takes every page to goal. The last pass reports on them, in order.
func (b *build) pass(ctx context.Context, goal milestone) {
	b.goal = goal
	for i := range inParallel(len(b.pages), func(i int) { b.advance(ctx, b.pages[i]) }) {
		stage := pipeline.Reading
		if goal == written {
			stage = pipeline.Writing
			b.reportPage(ctx, b.pages[i])
		}
		if b.Progress != nil && (goal == surveyed || goal == written) {
			b.Progress(stage, min(i+1, len(b.site.Pages)))
		}
	}
}

// inParallel calls work with each number below n, on all cores. It yields the numbers in
// order, as their work is done. The loop must not be left early.
func inParallel(n int, work func(int)) iter.Seq[int] {
	return func(yield func(int) bool) {
		var started atomic.Int64
		finished := make(chan int, n)
		for range min(runtime.GOMAXPROCS(0), n) {
			go func() {
				for i := int(started.Add(1)) - 1; i < n; i = int(started.Add(1)) - 1 {
					work(i)
					finished <- i
				}
			}()
		}
		isFinished := make([]bool, n+1)
		for next := 0; next < n; {
			for isFinished[<-finished] = true; isFinished[next]; next++ {
				yield(next)
			}
		}
	}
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
		c.worker = worker{resume: make(chan struct{}), paused: make(chan struct{})}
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
