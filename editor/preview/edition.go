package preview

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
)

// An edition is the output of one good build. It is held in memory, so that a later
// build that fails half way leaves it whole.
type edition struct {
	version string
	project Project
	pages   []Page
	files   map[string][]byte
	assets  map[string]string

	readPage sync.Once
	mutex    sync.Mutex
	// referred has the files that each URL in a page or stylesheet may mean.
	referred map[address][]string
}

// address is the path of a URL, and by how many folders a link to it climbed above
// the top. A browser drops those steps, so that img/a.png and ../img/a.png would be one.
type address struct{ path, climbed string }

const climbedParameter = "djot-serve-up"

func newEdition(project Project, r Result) *edition {
	version := strconv.FormatInt(time.Now().UnixNano(), 36)
	return &edition{version: version, project: project, pages: r.Pages, files: r.Files, assets: r.Assets, referred: map[address][]string{}}
}

func (e *edition) pageAt(url string) (_ Page, found bool) {
	if i := slices.IndexFunc(e.pages, func(p Page) bool { return p.URL == url }); i >= 0 {
		return e.pages[i], true
	}
	return Page{}, false
}

// html returns a page as it is sent, and notes what it refers to.
func (e *edition) html(page Page) string {
	return weburl.ReplaceInHTML(string(e.files[page.URL]), func(_, link string) string {
		return e.noteReference(page.URL, link, page.Folders...)
	})
}

// noteReference records which files a link in the page or stylesheet at from may mean,
// and returns the link to send. They need not lie where their URLs say, since a page is
// in no folder of the project.
func (e *edition) noteReference(from, link string, folders ...string) string {
	target, err := (&url.URL{Path: from}).Parse(link)
	if err != nil || candidates(link, []string{"."}) == nil {
		return link
	}
	at, paths := address{path: target.Path}, candidates(link, folders)
	file, _ := ident.SplitURL(link)
	if fromTop := path.Join("."+path.Dir(from), file); strings.HasPrefix(fromTop, "../") {
		at.climbed = strconv.Itoa(strings.Count(fromTop, "../"))
		target.RawQuery = strings.TrimPrefix(target.RawQuery+"&"+climbedParameter+"="+at.climbed, "&")
		link = target.String()
	} else {
		paths = append(paths, e.project.filesAt(at.path)...)
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.referred[at] = paths
	return link
}

// filesAt returns the files that may be served at an address, the likeliest first.
func (e *edition) filesAt(at address) (paths []string, isReferred bool) {
	if file, ok := e.assets[at.path]; ok && at.climbed == "" {
		return []string{file}, true
	}
	if len(e.pages) == 1 { // a site has its assets, but a lone page may not have been asked for yet
		e.readPage.Do(func() { e.html(e.pages[0]) })
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if paths = e.referred[at]; paths != nil {
		return paths, true
	}
	return e.project.filesAt(at.path), false
}

func escapePath(name string) string { return (&url.URL{Path: name}).EscapedPath() }
