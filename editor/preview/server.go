package preview

import (
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/goccy/go-json"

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

// server shows the last result.
type server struct {
	watch func(file string)

	mutex   sync.Mutex
	project Project
	pages   []Page
	state   state
	changed chan struct{} // closed when the state is replaced
	// referred has the files that each URL in a page or stylesheet that was served may mean.
	referred map[address][]string
}

// address is the path of a URL, and by how many folders a link to it climbed above
// the top. A browser drops those steps, so that img/a.png and ../img/a.png would be one.
type address struct{ path, climbed string }

const climbedParameter = "djot-serve-up"

// state is what reload.js is told after each build.
type state struct {
	// Version changes when a page may have.
	Version  string `json:"version"`
	Messages string `json:"messages"`
	Failed   bool   `json:"failed"`
}

func newServer(watch func(string)) *server {
	return &server{watch: watch, changed: make(chan struct{}), referred: map[address][]string{}}
}

func (s *server) setProject(p Project) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.project = p
}

func (s *server) publish(r Result) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r.Pages != nil || !r.Failed {
		s.pages = r.Pages
	}
	if !r.Failed || len(s.pages) > 1 || s.state.Version == "" { // a site's good pages are written anyway
		s.state.Version = fmt.Sprint(time.Now().UnixNano())
	}
	s.state.Messages, s.state.Failed = r.Messages, r.Failed
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *server) current() ([]Page, state, <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.pages, s.state, s.changed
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
		s.serveFile(w, r)
	}
}

func (s *server) sendEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for r.Method == http.MethodGet {
		_, now, changed := s.current()
		data, err := json.Marshal(now)
		if err == nil {
			_, err = fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
		}
		if err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (s *server) serveFile(w http.ResponseWriter, r *http.Request) {
	pages, now, _ := s.current()
	pageAt := func(url string) int { return slices.IndexFunc(pages, func(p Page) bool { return p.URL == url }) }
	name := r.URL.Path
	if strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if i := pageAt(name); i >= 0 {
		text, err := os.ReadFile(pages[i].File)
		if err != nil {
			sendPage(w, http.StatusServiceUnavailable, notice("This page has not been built yet."), now)
			return
		}
		sendPage(w, http.StatusOK, weburl.ReplaceInHTML(string(text), func(_, link string) string {
			return s.noteReference(name, link, pages[i].Folders...)
		}), now)
	} else if pageAt(path.Join(name, "index.html")) >= 0 {
		redirect(w, r, path.Clean(name)+"/")
	} else if r.URL.Path == "/" && len(pages) > 0 {
		redirect(w, r, pages[0].URL)
	} else if !s.sendFile(w, r, s.find(address{name, r.URL.Query().Get(climbedParameter)})) {
		sendPage(w, http.StatusNotFound, notice("There is no such file, or it is hidden or outside the project's folder."), now)
	}
}

func redirect(w http.ResponseWriter, r *http.Request, name string) {
	http.Redirect(w, r, (&url.URL{Path: name}).EscapedPath(), http.StatusFound)
}

// find returns the file to serve, or "". It has all that might be meant watched: one may
// be made later, and what is served may be a copy of another.
func (s *server) find(at address) string {
	s.mutex.Lock()
	p := s.project
	paths := slices.Concat(s.referred[at], p.filesAt(at.path))
	s.mutex.Unlock()
	for _, file := range paths {
		if shows(p.root(), absolute(file)) {
			s.watch(file)
		}
	}
	if i := slices.IndexFunc(paths, p.mayServe); i >= 0 {
		return paths[i]
	}
	return ""
}

func (s *server) sendFile(w http.ResponseWriter, r *http.Request, filename string) (sent bool) {
	file, err := os.Open(filename)
	if err != nil {
		return false
	}
	defer file.Close()
	var content io.ReadSeeker = file
	if path.Ext(r.URL.Path) == ".css" {
		text, err := io.ReadAll(file)
		if err != nil {
			return false
		}
		content = strings.NewReader(weburl.ReplaceInCSS(string(text), func(link string) string {
			return s.noteReference(r.URL.Path, link, filepath.Dir(filename))
		}))
	}
	http.ServeContent(w, r, filename, time.Time{}, content)
	return true
}

// noteReference records which files a link in a page or stylesheet may mean, and returns
// the link to send. They need not lie where their URLs say, since the page is in no
// folder of the project.
func (s *server) noteReference(name, link string, folders ...string) string {
	target, err := (&url.URL{Path: name}).Parse(link)
	paths := candidates(link, folders)
	if err != nil || paths == nil {
		return link
	}
	at := address{path: target.Path}
	file, _ := ident.SplitURL(link)
	if fromTop := path.Join("."+path.Dir(name), file); strings.HasPrefix(fromTop, "../") {
		at.climbed = strconv.Itoa(strings.Count(fromTop, "../"))
		target.RawQuery = strings.TrimPrefix(target.RawQuery+"&"+climbedParameter+"="+at.climbed, "&")
		link = target.String()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.referred[at] = paths
	return link
}

func notice(text string) string {
	return "<!DOCTYPE html>\n<title>djot-serve</title>\n<p>" + text + "</p>\n"
}

// sendPage puts the script last, where a browser still takes it for part of the body.
func sendPage(w http.ResponseWriter, status int, text string, now state) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintf(w, "%s<script src=%q data-version=%q></script>\n", text, scriptPath, now.Version)
}
