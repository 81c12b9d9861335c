package preview

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
)

// The server's own paths are hidden ones, which no file can have.
const (
	scriptPath = "/.djot-serve/reload.js"
	eventsPath = "/.djot-serve/events"
)

//go:embed reload.js
var reloadScript string

// server shows the last good build, and the messages of the last build.
type server struct {
	watch func(file string)

	mutex sync.Mutex
	view  view
}

// view is what the server shows between two builds.
type view struct {
	*edition
	messages []Message
	failed   bool
	ended    chan struct{} // closed by the next build
}

func newServer(watch func(string)) *server {
	return &server{watch: watch, view: view{edition: newEdition(Project{}, Result{}), ended: make(chan struct{})}}
}

func (s *server) publish(project Project, r Result) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	close(s.view.ended)
	s.view = view{s.view.edition, r.Messages, r.Failed, make(chan struct{})}
	if !r.Failed {
		s.view.edition = newEdition(project, r)
	}
}

func (s *server) current() view {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.view
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site could otherwise point a name of its own here, and read the files.
	if host := (&url.URL{Host: r.Host}).Hostname(); !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(host)) {
		http.Error(w, "djot-serve answers only to localhost", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "djot-serve only shows files", http.StatusMethodNotAllowed)
	case r.URL.Path == scriptPath:
		http.ServeContent(w, r, scriptPath, time.Time{}, strings.NewReader(reloadScript))
	case r.URL.Path == eventsPath:
		s.sendEvents(w, r)
	default:
		s.serveFile(w, r, s.current())
	}
}

func (s *server) sendEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for r.Method == http.MethodGet {
		v := s.current()
		data, err := json.Marshal(v.stateOf(withIndex(ident.Unescape(r.URL.Query().Get("page")))))
		if err == nil {
			_, err = fmt.Fprintf(w, "data: %s\n\n", data)
		}
		if err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-v.ended:
		case <-r.Context().Done():
			return
		}
	}
}

func withIndex(name string) string {
	if strings.HasSuffix(name, "/") {
		return name + "index.html"
	}
	return name
}

func (s *server) serveFile(w http.ResponseWriter, r *http.Request, v view) {
	name := withIndex(r.URL.Path)
	if page, ok := v.pageAt(name); ok {
		v.sendPage(w, http.StatusOK, v.html(page))
	} else if content, ok := v.files[name]; ok {
		v.sendContent(w, r, name, bytes.NewReader(content))
	} else if v.files[path.Join(name, "index.html")] != nil {
		http.Redirect(w, r, escapePath(path.Clean(name)+"/"), http.StatusFound)
	} else if len(v.pages) == 0 {
		v.sendPage(w, http.StatusServiceUnavailable, notice("Nothing has been built yet", "", nil))
	} else if file, err := os.Open(s.find(v, address{name, r.URL.Query().Get(climbedParameter)})); err == nil {
		defer file.Close()
		v.sendContent(w, r, name, file, filepath.Dir(file.Name()))
	} else if r.URL.Path == "/" {
		http.Redirect(w, r, escapePath(v.pages[0].URL), http.StatusFound)
	} else if suffix := path.Ext(name); suffix == ".html" || suffix == "" {
		v.sendPage(w, http.StatusNotFound, notice("This page is gone", "It was renamed or deleted, or never was a page. These are the pages now:", v.pages))
	} else {
		v.sendPage(w, http.StatusNotFound, notice("There is no such file", "Or it is hidden, outside the project's folder, or no page refers to it.", v.pages))
	}
}

// find returns the file to serve, or "". It has all that might be meant watched, since
// one may be made later.
func (s *server) find(v view, at address) (found string) {
	paths, isReferred := v.filesAt(at)
	root := v.project.root()
	for _, file := range paths {
		if !files.Shows(root, files.Absolute(file)) || !isReferred && !weburl.IsResource(file) {
			continue
		}
		s.watch(file)
		if target, ok := files.ShownFile(root, file); ok && found == "" && (isReferred || weburl.IsResource(target)) {
			found = file
		}
	}
	return found
}

// sendContent sends what is no page. The links of a stylesheet count from the folders.
func (v view) sendContent(w http.ResponseWriter, r *http.Request, name string, content io.ReadSeeker, folders ...string) {
	if suffix := path.Ext(name); suffix == ".css" || suffix == ".html" {
		text, err := io.ReadAll(content)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		if suffix == ".html" {
			v.sendPage(w, http.StatusOK, string(text))
			return
		}
		content = strings.NewReader(weburl.ReplaceInCSS(string(text), func(link string) string { return v.noteReference(name, link, folders...) }))
	}
	http.ServeContent(w, r, name, time.Time{}, content)
}

// sendPage puts the script last, where a browser still takes it for part of the body.
func (v view) sendPage(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintf(w, "%s<script src=%q data-version=%q></script>\n", text, scriptPath, v.version)
}

// notice returns a page of the server's own, which lists those of the project.
func notice(heading, text string, pages []Page) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<!DOCTYPE html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>:root { color-scheme: light dark } body { font: 1rem/1.7 system-ui, sans-serif; max-width: 40rem; margin: 2rem auto; padding: 0 1rem }</style>
<main>
<h1>%[1]s</h1>
<p>%s</p>
<ul>
`, heading, text)
	for _, page := range pages {
		fmt.Fprintf(&out, "<li><a href=\"%s\">%s</a></li>\n", html.EscapeString(escapePath(page.URL)), html.EscapeString(cmp.Or(page.Title, page.URL)))
	}
	return out.String() + "</ul>\n</main>\n"
}
