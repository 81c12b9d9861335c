package options

import (
	"cmp"
	"errors"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// MetadataFile is a file of fields, of which a later one wins.
type MetadataFile struct {
	Path string
	// IsMarkdown says that it was named for pandoc, in a defaults file or after "--", and
	// so is Markdown whatever the input is.
	IsMarkdown bool
}

// OwnMetadataFiles returns the paths of those that are in the input's format.
func (o *Options) OwnMetadataFiles() []string { return o.metadataPaths(false) }

// MarkdownMetadataFiles returns the paths of the others.
func (o *Options) MarkdownMetadataFiles() []string { return o.metadataPaths(true) }

func (o *Options) metadataPaths(isMarkdown bool) (paths []string) {
	for _, file := range o.MetadataFiles {
		if file.IsMarkdown == isMarkdown {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

func (p *parser) addMetadataFile(path string) error {
	if path == "" {
		return errEmpty
	}
	p.MetadataFiles = append(p.MetadataFiles, MetadataFile{Path: path})
	return nil
}

// addMetadata does as pandoc: a value is a boolean or else a string, never
// markup, and a key that comes again makes a list.
func (p *parser) addMetadata(field string) error {
	key, value := field, ast.MetaValue(ast.MetaBool(true))
	if i := strings.IndexAny(field, "=:"); i >= 0 {
		switch key = field[:i]; field[i+1:] {
		case "true", "True", "TRUE":
		case "false", "False", "FALSE":
			value = ast.MetaBool(false)
		default:
			value = ast.MetaString(strings.ToValidUTF8(field[i+1:], "\uFFFD"))
		}
	}
	if key == "" {
		return errors.New("want KEY or KEY=VALUE")
	}
	if earlier := p.Metadata.List(key); len(earlier) > 0 {
		value = append(earlier, value)
	}
	p.setMetadata(key, value)
	p.MetadataArgs = append(p.MetadataArgs, "--metadata="+field)
	return nil
}

func (p *parser) setMetadata(key string, value ast.MetaValue) {
	if p.Metadata == nil {
		p.Metadata = ast.MetaMap{}
	}
	p.Metadata[key] = value
}

// style sets a field that names a file for citeproc.
func (p *parser) style(key string) setter {
	return func(path string) error {
		if path == "" {
			return errEmpty
		}
		if p.styles == nil {
			p.styles = map[string]string{}
		}
		p.styles[key] = path
		return nil
	}
}

func (p *parser) settleMetadata() {
	var files ast.MetaList
	for _, file := range p.bibliographies {
		files = append(files, ast.MetaString(file))
		p.MetadataArgs = append(p.MetadataArgs, "--bibliography="+file)
	}
	if files != nil {
		p.setMetadata("bibliography", files)
	}
	for key, path := range p.styles {
		p.setMetadata(key, ast.MetaString(path))
		p.MetadataArgs = append(p.MetadataArgs, "--"+key+"="+path)
	}
	for i, file := range p.MetadataFiles {
		found, _ := pandoc.Find(file.Path, p.DataDir, "metadata")
		p.MetadataFiles[i].Path = cmp.Or(found, file.Path)
	}
}
