package pipeline

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// replacesFile reports whether the job has an output file that is there already.
func (r *run) replacesFile() bool { return r.Output == nil && files.IsRegular(r.OutputFile) }

// guardInputs refuses an output file that is an input, a file that one includes, or a
// metadata file.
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
		if _, isPandoc := r.Reader.(namedReader); isPandoc && r.Transforms.Safe == nil {
			read.Add(pandoc.Includes(in.Name)...)
		}
	}
	for _, source := range r.MetadataFiles {
		read.Add(source.Name)
	}
	return read.Guard(r.OutputFile)
}

// mayNameOutput reports whether the file to be replaced could, by its suffix, be a
// bibliography, a style or a picture.
func (r *run) mayNameOutput() bool {
	return r.replacesFile() && slices.Contains([]string{"", "biblatex", "json", "xml", "pdf"}, pandoc.OutputOf(r.OutputFile))
}

// guardNamedFiles refuses an output file that the document names, such as its
// bibliography.
func (r *run) guardNamedFiles() error {
	if !r.replacesFile() || r.doc == nil {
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
	folders := r.folders()
	var read files.Set
	for _, path := range paths {
		if read.Add(path); filepath.Base(path) == filepath.Base(r.OutputFile) {
			for _, folder := range folders {
				read.Add(filepath.Join(folder, path))
			}
		}
	}
	return read.Guard(r.OutputFile)
}
