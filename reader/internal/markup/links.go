package markup

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

type link struct {
	at      Place
	written string
	url     *string
}

// Link records a link whose URL is as the author wrote it in the file of at. If
// it names another input it becomes internal, and an internal link that reaches
// nothing gets a warning.
func (j *Job) Link(at Place, target *ast.Target) {
	if strings.HasPrefix(target.URL, "#") || j.HasSeveralFiles() {
		j.links.Add(link{at, target.URL, &target.URL})
	}
	j.rebase(at, target)
}

// DefinedElsewhere returns the target for a label that no file defines, if the options
// know one.
func (j *Job) DefinedElsewhere(label string) (_ ast.Target, found bool) {
	if j.Reference == nil {
		return ast.Target{}, false
	}
	return j.Reference(label)
}

// resolveLinks may add an anchor to the front of a file's body.
func (j *Job) resolveLinks(bodies [][]ast.Block) {
	if j.HasSeveralFiles() {
		j.joinFiles(bodies)
	}
	for link := range j.links.All() {
		if url := *link.url; ident.Dangles(url, j.identifiers.exists) {
			j.Advise(link.at, CodeMissingTarget, url, `the link to "`+url+`" has no target`, j.identifiers.suggest(ident.Unescape(url[1:])))
		}
	}
}

func (j *Job) joinFiles(bodies [][]ast.Block) {
	paths := make([]string, len(j.files))
	byPath := map[string]*File{}
	for i, file := range slices.Backward(j.files) {
		if paths[i], _ = filepath.Abs(file.Name); file.Name != "" {
			byPath[paths[i]] = file
		}
	}
	for link := range j.links.All() {
		path, fragment, _ := strings.Cut(link.written, "#")
		file := link.at.File.input
		if path != "" {
			file = byPath[filepath.Join(filepath.Dir(paths[file.order]), ident.Unescape(path))]
		}
		switch {
		case file == nil || strings.HasPrefix(path, "/"):
		case fragment != "":
			if id, ok := j.identifiers.renamed[fileLabel{file, ident.Unescape(fragment)}]; ok {
				fragment = id
			} else if path != "" {
				j.warnIfElsewhere(link, file, ident.Unescape(fragment))
			}
			*link.url = "#" + fragment
		case path != "":
			*link.url = "#" + j.anchor(file, &bodies[file.order])
		}
	}
}

// warnIfElsewhere tells of a link that works only while the files are one document.
func (j *Job) warnIfElsewhere(link *link, file *File, id string) {
	if home := j.identifiers.home(id); home != nil && home != file && !j.identifiers.inFile(file).Has(id) {
		j.Warn(link.at, CodeMissingTarget, link.written, `the link to "`+link.written+`" has no target in that file; #`+id+" is in "+home.Name)
	}
}

// anchor returns the identifier at the start of a file, adding one if need be.
func (j *Job) anchor(file *File, body *[]ast.Block) string {
	if len(*body) > 0 {
		if first, ok := (*body)[0].(ast.Attributed); ok && first.Attributes().ID != "" {
			return first.Attributes().ID
		}
	}
	name := strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
	anchor := &ast.Div{Attr: ast.Attr{ID: j.identifiers.unique(ident.FromHeading(strings.ToValidUTF8(name, " ")))}}
	*body = slices.Insert(*body, 0, ast.Block(anchor))
	return anchor.ID
}
