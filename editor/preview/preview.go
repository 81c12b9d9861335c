// Package preview shows pages in a browser, and tells when to build them again. It
// is the server behind djot-serve, and builds nothing itself. A caller repeats four
// steps: [Preview.Watch], its own build, [Preview.Show] and [Preview.Wait].
package preview

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// A Preview watches the files of a project and serves its pages. Make one with [New].
type Preview struct {
	scratch  string
	project  Project
	watcher  *watcher
	schedule schedule
	server   *server
}

// A Result is the outcome of a build.
type Result struct {
	// Files has the content of the pages and of all else that the build made, by the
	// path of its URL.
	Files map[string][]byte
	// Assets has the files that are published as they are, by the path of their URL.
	Assets map[string]string
	// Pages are in reading order.
	Pages    []Page
	Messages []Message
	// Failed has the messages shown over the pages of the last good build.
	Failed bool
}

// A Page is an HTML file that a build made.
type Page struct {
	// URL is a path that starts with a slash.
	URL, Title string
	// Source is the File of the messages that concern only this page.
	Source string
	// Folders are searched, in order, for the files that the page refers to.
	Folders []string
}

// A Message is a warning, an error, or what a program printed, in whole lines.
type Message struct{ File, Text string }

// New returns a preview that has no pages yet. It writes its own warnings to terminal,
// which may be nil.
func New(terminal io.Writer) (*Preview, error) {
	terminal = cmp.Or(terminal, io.Discard)
	scratch, err := os.MkdirTemp("", "djot-serve-")
	if err != nil {
		return nil, err
	}
	w, err := newWatcher(terminal, files.Absolute(scratch))
	if err != nil {
		os.Remove(scratch)
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	return &Preview{scratch: scratch, watcher: w, schedule: schedule{terminal: terminal}, server: newServer(w.addFile)}, nil
}

// Close stops watching, and removes the scratch folder.
func (p *Preview) Close() {
	p.watcher.close()
	os.RemoveAll(p.scratch)
}

// Scratch returns a temporary folder for pages that have no other place.
func (p *Preview) Scratch() string { return p.scratch }

// Watch says what the next build reads and writes. Call it before the build, so
// that no change during it is missed.
func (p *Preview) Watch(project Project) {
	p.project = project
	p.watcher.addProject(project)
}

// WatchFile also watches a file, which need not exist. A build may call it from many
// goroutines.
func (p *Preview) WatchFile(path string) { p.watcher.addFile(path) }

// WatchURL also watches the files that a URL in a document may mean, from any of
// the folders. A build may call it from many goroutines.
func (p *Preview) WatchURL(url string, folders []string) {
	for _, path := range candidates(url, folders) {
		p.watcher.addFile(path)
	}
}

// Show serves the result of a build, and reloads the pages that browsers have open.
func (p *Preview) Show(result Result) { p.server.publish(p.project, result) }

// Wait returns when another build is due, or ctx has ended.
func (p *Preview) Wait(ctx context.Context) { p.schedule.wait(ctx, p.watcher) }

// ServeHTTP serves the pages and their files. It answers only to localhost.
func (p *Preview) ServeHTTP(w http.ResponseWriter, r *http.Request) { p.server.ServeHTTP(w, r) }
