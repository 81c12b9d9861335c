package pandoc

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// Reader is pandoc as a [pipeline.Reader]. An input may be a URL.
type Reader struct {
	// Runner is nil for one with the default options.
	Runner *external.Runner
	// From is pandoc's format, such as "docx" or "markdown-smart". If it is "",
	// pandoc chooses it by the suffix.
	From string
	// Sandbox keeps a document from including other files.
	Sandbox bool
}

// Format returns From.
func (r Reader) Format() string { return r.From }

// Sandboxed returns r with Sandbox set. A pipeline with Transforms.Safe reads with that.
func (r Reader) Sandboxed() pipeline.Reader {
	r.Sandbox = true
	return r
}

// Read implements [pipeline.Reader].
func (r Reader) Read(ctx context.Context, inputs []pipeline.Input, env filter.Env) (*ast.Document, error) {
	dir, err := os.MkdirTemp("", "djot2pandoc-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	inputs, trueNames, err := saveStreams(inputs, dir)
	if err != nil {
		return nil, err
	}
	source, err := r.source(inputs)
	if err != nil {
		return nil, err
	}
	doc, err := orDefault(r.Runner).Read(ctx, source, env.WithReporter(func(d diag.Diagnostic) {
		d.Message = trueNames.Replace(d.Message)
		env.Report(d)
	}))
	if err == nil && strings.Contains(r.From, "+rebase_relative_paths") {
		for node := range ast.All[ast.Inline](doc) {
			switch node := node.(type) {
			case *ast.Link:
				node.URL = trueNames.Replace(node.URL)
			case *ast.Image:
				node.URL = trueNames.Replace(node.URL)
			}
		}
	}
	return doc, err
}

func isNamedStream(in pipeline.Input) bool { return in.Reader != nil && in.Name != "" }

// saveStreams makes a file in dir of each stream that has a name, since pandoc has only
// one standard input. TrueNames turns the paths in dir back.
func saveStreams(inputs []pipeline.Input, dir string) (saved []pipeline.Input, trueNames *strings.Replacer, err error) {
	var folders []string
	for i, in := range inputs {
		if isNamedStream(in) {
			trueFolder, name := filepath.Split(in.Name)
			folder := filepath.Join(dir, strconv.Itoa(i)) + "/"
			if err := errors.Join(os.Mkdir(folder, 0o700), files.WriteFrom(folder+name, in.Reader)); err != nil {
				return nil, nil, files.Cannot("read", in.Name, err)
			}
			in, folders = pipeline.Input{Name: folder + name}, append(folders, folder, trueFolder)
		}
		saved = append(saved, in)
	}
	return saved, strings.NewReplacer(folders...), nil
}

func (r Reader) source(inputs []pipeline.Input) (external.Source, error) {
	source := external.Source{Format: r.From, Sandbox: r.Sandbox}
	for _, in := range inputs {
		name := in.Name
		switch {
		case in.Reader != nil && source.Text != nil:
			return source, errors.New("pandoc can read only one stream that has no name")
		case in.Reader != nil:
			name, source.Text = "-", in.Reader
		case !strings.Contains(name, "://"):
			info, err := os.Stat(name)
			if err == nil && info.IsDir() {
				err = files.ErrFolder
			}
			if err != nil {
				return source, files.Cannot("read", name, err)
			}
		}
		source.Files = append(source.Files, name)
	}
	return source, nil
}
