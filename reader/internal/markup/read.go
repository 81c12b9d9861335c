package markup

import (
	"fmt"
	"maps"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
)

// Source has the fields of reader.Source.
type Source struct {
	Name string
	Text string
}

// Read makes one document of sources.
func Read(format Format, limits Limits, sources []Source) (*ast.Document, []*Warning, *Failure) {
	j := newJob(format, limits, sources)
	doc := &ast.Document{Meta: ast.MetaMap{}}
	bodies := make([][]ast.Block, len(j.files))
	frontMatter := make([]string, len(j.files))
	for i, file := range j.files {
		if j.Has(YAMLMetadataBlock) {
			frontMatter[i] = j.cutFrontMatter(file)
		}
	}
	for i, file := range j.files {
		if !j.Failed() && frontMatter[i] != "" {
			maps.Copy(doc.Meta, j.readYAML(file, frontMatter[i]))
		}
		if !j.Failed() {
			bodies[i] = j.parser.Blocks(file)
		}
	}
	return j.finish(doc, bodies)
}

// ReadMetadata makes a document with no blocks from a file of YAML.
func ReadMetadata(format Format, limits Limits, source Source) (*ast.Document, []*Warning, *Failure) {
	j := newJob(format, limits, []Source{source})
	doc := &ast.Document{Meta: ast.MetaMap{}}
	if !j.Failed() {
		maps.Copy(doc.Meta, j.readYAML(j.files[0], j.files[0].Text))
	}
	return j.finish(doc, make([][]ast.Block, len(j.files)))
}

func newJob(format Format, limits Limits, sources []Source) *Job {
	j := &Job{Format: format, Limits: limits}
	var size int64
	for _, source := range sources {
		if size += int64(len(source.Text)); size > limits.MaxSize {
			j.failAt(source.Name, 0, 0, &LimitError{"MaxSize", limits.MaxSize, "the input is larger than the size limit of " + byteSize(limits.MaxSize)})
			break
		}
		j.addFile(source)
	}
	j.parser = format.newParser(j)
	return j
}

func (j *Job) addFile(source Source) {
	text, firstGuess, err := charset.Decode(source.Text)
	if err != nil {
		j.failAt(source.Name, 0, 0, err)
		return
	}
	file := &File{Name: source.Name, Text: withFinalNewline(text), order: len(j.files)}
	file.input = file
	j.files = append(j.files, file)
	if firstGuess != charset.NoGuess {
		guess := fmt.Sprintf("%.1s", text[firstGuess:])
		j.Warn(Place{file, firstGuess}, CodeEncoding, guess,
			fmt.Sprintf("the file is not UTF-8; reading such bytes as Windows-1252, starting with %q here", guess))
	}
}

func withFinalNewline(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// finish connects what was read. Footnotes come after links because they are
// copied, and a copy must have its links complete.
func (j *Job) finish(doc *ast.Document, bodies [][]ast.Block) (*ast.Document, []*Warning, *Failure) {
	if !j.Failed() {
		j.assignIdentifiers()
		j.parser.Resolve()
		j.resolveLinks(bodies)
		for _, body := range bodies {
			doc.Blocks = append(doc.Blocks, body...)
		}
		j.placeNotes(doc)
	}
	if j.Failed() {
		return nil, nil, j.failure
	}
	if j.hasCites {
		numberCitations(doc)
	}
	return doc, j.warnings.sorted(), nil
}
