package pipeline

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// replacesFile reports whether the job has an output file that is there already.
func (r *run) replacesFile() bool { return r.Output == nil && files.IsRegular(r.OutputFile) }

// guardInputs refuses an output file that is an input or a metadata file.
func (r *run) guardInputs() error {
	if !r.replacesFile() {
		return nil
	}
	var read files.Set
	for _, in := range r.Inputs {
		if in.Reader == nil {
			read.Add(in.Name)
		} else if file, ok := in.Reader.(fs.File); ok {
			if info, err := file.Stat(); err == nil {
				read.AddInfo(in.label(), info)
			}
		}
	}
	for _, source := range r.MetadataFiles {
		read.Add(source.Name)
	}
	return read.Guard(r.OutputFile)
}

// mayNameOutput reports whether Markdown for another program has the name of the file to
// be replaced in its text. It must then be read first, for [run.guardNamedFiles].
func (r *run) mayNameOutput() bool {
	name := strings.TrimSuffix(filepath.Base(r.OutputFile), ".csl") // which a style's name may lack
	return r.replacesFile() && slices.ContainsFunc(r.foreign, func(in foreignInput) bool { return strings.Contains(in.text, name) })
}

// guardNamedFiles refuses an output file that the document names, such as its
// bibliography.
func (r *run) guardNamedFiles() error {
	if !r.replacesFile() {
		return nil
	}
	paths := metavalue.Files(r.doc.Meta)
	switch r.Writer.(type) {
	case HTML, JSON, Djot: // these read no picture
	default:
		for image := range ast.All[*ast.Image](r.doc) {
			if file, _ := ident.SplitURL(image.URL); !ident.IsRemote(file) {
				paths = append(paths, filepath.FromSlash(ident.Unescape(file)))
			}
		}
	}
	folders := map[string]bool{".": true}
	for _, in := range r.Inputs {
		folders[filepath.Dir(in.Name)] = true
	}
	var read files.Set
	for _, path := range paths {
		if read.Add(path); filepath.Base(path) == filepath.Base(r.OutputFile) {
			for folder := range folders {
				read.Add(filepath.Join(folder, path))
			}
		}
	}
	return read.Guard(r.OutputFile)
}
