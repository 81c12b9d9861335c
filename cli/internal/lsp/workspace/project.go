package workspace

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// project is how a file would be converted: with the defaults file that lists
// it, or alone.
type project struct {
	// dir stands for the working directory of the conversion.
	dir    string
	inputs []string
	// site is nil unless each input is a document by itself. Links go by
	// [Workspace.siteOf] instead.
	site     *siteLayout
	format   reader.Format
	from     string // as the defaults file has it
	defaults *defaults.Defaults
	// broken is the fault of a defaults file that seems to list the file, and
	// brokenText the text of that.
	broken     error
	brokenText string
}

func (p project) key() string {
	if len(p.defaults.Files) > 0 && p.site == nil {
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
	for _, p := range w.projectsAround(alone.dir) {
		if slices.Contains(p.inputs, path) {
			if p.site != nil {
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
	for _, name := range slices.Concat(yamlFilesIn(dir), yamlFilesIn(filepath.Join(dir, "defaults"))) {
		if text, _ := w.read(name); strings.Contains(text, "input-file") || strings.Contains("\n"+text, "\ndefaults:") {
			p, err := w.loadProject(name, dir)
			if err != nil {
				p = project{broken: err, brokenText: text}
			}
			if p.site == nil {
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

func yamlFilesIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if suffix := filepath.Ext(entry.Name()); suffix == ".yaml" || suffix == ".yml" {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

func (w *Workspace) loadProject(name, dir string) (project, error) {
	loaded, err := defaults.Load(name, defaults.Options{Dir: dir})
	if err != nil {
		return project{}, err
	}
	p := project{dir: dir, format: w.Format, from: strings.Join(loaded.Last("from").Values, ""), defaults: loaded}
	if strings.HasPrefix(p.from, "djot") {
		input, err := format.ParseInput(p.from)
		if err != nil {
			fault := loaded.Last("from").Diagnostic("%v", err)
			return project{}, &fault
		}
		p.format = input.Markup
	}
	var inputs []string
	for _, written := range loaded.All(defaults.Inputs) {
		if path := p.path(written); !slices.Contains(inputs, path) {
			inputs = append(inputs, path)
		}
	}
	if out := loaded.Last("output-dir").Values; out != nil || slices.ContainsFunc(inputs, files.IsFolder) {
		p.site = newSiteLayout(inputs, p.path(cmp.Or(strings.Join(out, ""), ".output")))
		inputs = p.site.pages
	}
	p.inputs = djotAmong(inputs)
	return p, nil
}

// djotAmong takes a file with no known suffix for Djot.
func djotAmong(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return cmp.Or(format.NameOf(path), "djot") != "djot" })
}
