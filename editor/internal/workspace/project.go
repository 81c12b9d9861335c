package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// project is how a file would be converted: with the defaults file that lists
// it, or alone.
type project struct {
	// dir stands for the working directory of the conversion.
	dir    string
	inputs []string
	// layout is nil for a file that is read alone. Links go by [Workspace.layoutOf].
	layout   *layout
	format   reader.Format
	from     string // as the defaults file has it
	defaults *defaults.Defaults
	// broken is the fault of a defaults file that seems to list the file, and
	// brokenText the text of that.
	broken     error
	brokenText string
}

// isSite reports whether each input is a document by itself.
func (p project) isSite() bool { return p.layout != nil && p.layout.isSite }

func (p project) key() string {
	if len(p.defaults.Files) > 0 && !p.isSite() {
		return p.defaults.Files[0]
	}
	return p.inputs[0]
}

func (p project) path(written string) string {
	if filepath.IsAbs(written) {
		return filepath.Clean(written)
	}
	return filepath.Join(p.dir, written)
}

// projectOf returns the first project around a file that lists it.
func (w *Workspace) projectOf(path string) project {
	alone := project{dir: filepath.Dir(path), inputs: []string{path}, format: w.Format, defaults: &defaults.Defaults{}}
	if isMarkdown(path) {
		alone.format = markdownFormat()
	}
	for _, p := range w.projectsAround(alone.dir) {
		if slices.Contains(p.inputs, path) {
			if p.isSite() {
				p.inputs = alone.inputs
			}
			return p
		}
		if alone.broken == nil && strings.Contains(p.brokenText, filepath.Base(path)) {
			alone.broken = p.broken
		}
	}
	return alone
}

// projectsAround returns those of a folder and of the folders above it, up to the
// top of the workspace or repository.
func (w *Workspace) projectsAround(dir string) []project {
	found, known := w.projects[dir]
	if known || !filepath.IsAbs(dir) {
		return found
	}
	found = w.projectsIn(dir)
	if !slices.Contains(w.Roots, dir) && !w.exists(filepath.Join(dir, ".git")) && dir != filepath.Dir(dir) {
		found = append(found, w.projectsAround(filepath.Dir(dir))...)
	}
	w.projects[dir] = found
	return found
}

// projectsIn returns those of a folder and of its folder "defaults". The largest is
// first, since another may be for a draft of one chapter. Of equals a book is first,
// since its files share more than pages do.
func (w *Workspace) projectsIn(dir string) []project {
	var books, sites []project
	for _, name := range slices.Concat(w.yamlFilesIn(dir), w.yamlFilesIn(filepath.Join(dir, "defaults"))) {
		if text, _ := w.read(name); strings.Contains(text, "input-file") || strings.Contains("\n"+text, "\ndefaults:") {
			p, err := w.loadProject(name, dir)
			if err != nil {
				p = project{broken: err, brokenText: text}
			}
			if !p.isSite() {
				books = append(books, p)
			} else {
				sites = append(sites, p)
			}
		}
	}
	found := slices.Concat(books, sites)
	slices.SortStableFunc(found, func(a, b project) int { return len(b.inputs) - len(a.inputs) })
	return found
}

func (w *Workspace) yamlFilesIn(dir string) (paths []string) {
	for _, entry := range w.list(dir) {
		if suffix := filepath.Ext(entry.Name()); suffix == ".yaml" || suffix == ".yml" {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// loadProject reads the defaults file as it is saved. In a trial it takes the entries of
// input-files to be mended.
func (w *Workspace) loadProject(name, dir string) (project, error) {
	savedDir := w.moves.origin(dir)
	loaded, err := defaults.Load(w.moves.origin(name), defaults.Options{Dir: savedDir})
	if err != nil {
		return project{}, err
	}
	p := project{dir: dir, format: w.Format, from: strings.Join(loaded.Last("from").Values, ""), defaults: loaded}
	if strings.HasPrefix(p.from, "djot") {
		input, err := pipeline.ReaderNamed(p.from)
		if err != nil {
			fault := defaults.Warning(loaded.Last("from"), "%v", err)
			return project{}, &fault
		}
		p.format = input.(pipeline.Markup).Format
	}
	if p.layout = w.layoutFor(savedDir, loaded); p.layout != nil {
		p.inputs = djotAmong(p.layout.pagePaths())
	}
	return p, nil
}

// layoutFor returns that of a defaults file in a folder, or nil if it lists no inputs.
func (w *Workspace) layoutFor(savedDir string, loaded *defaults.Defaults) *layout {
	dir := w.moves.of(savedDir)
	paths := func(written []string) (found []string) {
		for _, name := range written {
			found = append(found, w.moves.of(project{dir: savedDir}.path(name)))
		}
		return found
	}
	inputs, opts := paths(loaded.All(defaults.Inputs)), site.Options{}
	if len(inputs) == 0 {
		return nil
	}
	for _, folder := range paths(loaded.Last("output-dir").Values) {
		opts.OutputDir = relativePath(dir, folder)
	}
	for _, folder := range paths(loaded.All("resource-path")) {
		opts.ResourcePath = append(opts.ResourcePath, relativePath(dir, folder))
	}
	isSite := opts.OutputDir != "" || slices.ContainsFunc(inputs, w.isFolder)
	// A site with no output-dir is for djot-serve, which makes complete pages.
	opts.Standalone = isSite && (opts.OutputDir == "" || loaded.On("standalone") || loaded.Given("template"))
	l := w.openLayout(dir, inputs, opts)
	l.isSite = isSite
	return l
}

// djotAmong takes a file with no known suffix for Djot.
func djotAmong(paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool { return cmp.Or(pipeline.FormatOf(path), pandoc.InputOf(path), "djot") != "djot" })
}
