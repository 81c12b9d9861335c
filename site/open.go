package site

import (
	"cmp"
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// Open lists the pages in fsys, and reads no file but the summary. It skips hidden files
// and links to folders. An input that cannot be built is a page with an Err.
func Open(fsys fs.FS, opts Options) *Site {
	if fsys == nil {
		fsys = embed.FS{} // which is empty
	}
	l := lister{Site: &Site{opts: opts, fsys: fsys}, join: path.Join}
	l.nameOf = func(name string) string {
		if !path.IsAbs(name) {
			name = path.Join("/", opts.Dir, name)
		}
		return path.Clean("." + name)
	}
	if opts.OutputDir != "" {
		l.published, _ = fs.Sub(fsys, l.nameOf(opts.OutputDir)) // the name is clean
		l.isOutputDir = func(name string) bool { return name == l.nameOf(opts.OutputDir) }
	}
	l.list()
	l.Top = l.top
	return l.Site
}

// lister finds the pages of a site.
type lister struct {
	*Site
	join        func(...string) string // names that are spelt like those in the options
	isOutputDir func(name string) bool // may be nil
}

func (l *lister) list() {
	l.opts.Suffix, l.dir = cmp.Or(l.opts.Suffix, ".html"), cmp.Or(l.nameOf("."), ".")
	for _, folder := range orWorkingDirectory(l.opts.ResourcePath) {
		l.resourcePath = append(l.resourcePath, l.nameOf(folder))
	}
	for _, input := range orWorkingDirectory(l.opts.Inputs) {
		l.addInput(input)
	}
	l.top = cmp.Or(l.top, l.dir)
	l.definers = sync.OnceValue(l.findDefiners)
	l.place()
	l.refuseCollisions()
	l.findIndexes()
	l.followSummary()
	for i, page := range l.Pages {
		page.position = i
	}
	if l.madeHome != nil {
		l.madeHome.position = len(l.Pages)
	}
}

func orWorkingDirectory(names []string) []string {
	if len(names) == 0 {
		return []string{"."}
	}
	return names
}

func (l *lister) addFault(name string, err error) {
	l.Pages = append(l.Pages, &Page{Name: name, Err: err})
}

// addInput leaves the name in the file system in each Path, until the top is known.
func (l *lister) addInput(input string) {
	name := l.nameOf(input)
	info, err := fs.Stat(l.fsys, name)
	switch before := len(l.Pages); {
	case name == "":
		l.addFault(input, files.Fault(input, "the inputs must be on one drive"))
	case err != nil:
		l.addFault(input, files.Cannot("read", input, err))
	case info.IsDir():
		l.raiseTop(name)
		if l.addFolder(input, name); len(l.Pages) == before {
			l.addFault(input, files.Fault(input, "there is no document in this folder: no .dj, .djot, .md or .markdown file"))
		}
	default:
		l.raiseTop(path.Dir(name))
		l.Pages = append(l.Pages, &Page{Name: input, Path: name, size: info.Size()})
	}
}

func (l *lister) raiseTop(folder string) {
	for l.top = cmp.Or(l.top, folder); isOutside(relative(l.top, folder)); {
		l.top = path.Dir(l.top)
	}
}

func (l *lister) addFolder(input, folder string) {
	entries, err := fs.ReadDir(l.fsys, folder)
	if err != nil {
		l.addFault(input, files.Cannot("read", input, err))
	}
	keys := make(map[string]string, len(entries))
	for _, entry := range entries {
		keys[entry.Name()] = withPaddedNumbers(entry.Name())
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(keys[a.Name()], keys[b.Name()]))
	})
	for _, entry := range entries {
		page := &Page{Name: l.join(input, entry.Name()), Path: path.Join(folder, entry.Name())}
		switch {
		case files.IsSkipped(entry.Name()):
		case entry.IsDir():
			if l.isOutputDir == nil || !l.isOutputDir(page.Path) {
				l.addFolder(page.Name, page.Path)
			}
		case IsDocument(page.Path):
			info, err := fs.Stat(l.fsys, page.Path)
			if err == nil {
				page.size = info.Size()
			}
			if err != nil || info.Mode().IsRegular() { // the build reports a broken link
				l.Pages = append(l.Pages, page)
			}
		}
	}
}

// rank puts a folder's index and README before the rest.
func rank(entry fs.DirEntry) int {
	if entry.IsDir() {
		return indexRank("")
	}
	return indexRank(entry.Name())
}

// withPaddedNumbers returns a name as it sorts, so that 9 comes before 10.
func withPaddedNumbers(name string) (padded string) {
	for name != "" {
		rest := strings.TrimLeft(name, "0123456789")
		if digits := len(name) - len(rest); digits > 0 {
			padded += strings.Repeat("0", max(20-digits, 0)) + name[:digits]
		} else {
			padded, rest = padded+name[:1], name[1:]
		}
		name = rest
	}
	return padded
}

// place gives the pages their paths and outputs, and drops those named twice.
func (l *lister) place() {
	l.byPath, l.byOutput = map[string]*Page{}, map[string]*Page{}
	pages := l.Pages[:0]
	for _, page := range l.Pages {
		if page.Err == nil {
			if page.Path = relative(l.top, page.Path); l.byPath[page.Path] != nil {
				continue
			}
			page.Output = withoutSuffix(page.Path) + l.opts.Suffix
			l.byPath[page.Path], l.byOutput[page.Output] = page, page
		}
		pages = append(pages, page)
	}
	l.Pages = pages
}

// refuseCollisions ignores case on every system, since a site is often copied to
// one that does.
func (l *lister) refuseCollisions() {
	byOutput := map[string]*Page{}
	for _, page := range l.Pages {
		if page.Err != nil {
			continue
		}
		key := strings.ToLower(page.Output)
		if first := byOutput[key]; first != nil {
			first.Err, page.Err = l.collision(first, page), l.collision(page, first)
		} else {
			byOutput[key] = page
		}
	}
}

func (l *lister) collision(page, other *Page) error {
	output := l.join(l.opts.OutputDir, page.Output)
	if page.Output != other.Output {
		return files.Fault(page.Name, "not converted: its output %s differs only in case from that of %s", output, other.Name)
	}
	return files.Fault(page.Name, "not converted: %s would have the same output, %s", other.Name, output)
}
