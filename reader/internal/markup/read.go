package markup

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/footnote"
)

// Source has the fields of reader.Source.
type Source struct {
	Name string
	Text string
}

// Read makes one document of sources. An error is that of ctx or a
// *diag.Diagnostic.
func Read(ctx context.Context, opts Options, sources []Source) (*ast.Document, []diag.Diagnostic, error) {
	j := newJob(ctx, opts, sources)
	doc := &ast.Document{Meta: ast.MetaMap{}}
	bodies := make([][]ast.Block, len(j.files))
	frontMatter := make([]metadata, len(j.files))
	for i, file := range j.files {
		frontMatter[i] = j.cutFrontMatter(file)
	}
	j.startParser(frontMatter...)
	j.startRecord(sources)
	for i, file := range j.files {
		if !j.Failed() {
			file.meta = j.readMetadata(frontMatter[i])
			maps.Copy(doc.Meta, file.meta)
			frontMatter[i] = metadata{}
			j.surviveFrontMatter()
		}
		if !j.Failed() {
			bodies[i] = j.parser.Blocks(file)
		}
	}
	return j.finish(doc, bodies)
}

// ReadMetadata makes a document with no blocks from a file of YAML or,
// if its name says so, of TOML.
func ReadMetadata(ctx context.Context, opts Options, source Source) (*ast.Document, []diag.Diagnostic, error) {
	j := newJob(ctx, opts, []Source{source})
	doc := &ast.Document{Meta: ast.MetaMap{}}
	if j.Failed() {
		return nil, nil, j.failure
	}
	file, decode := j.files[0], j.decodeYAML
	start, end := 0, len(file.Text)
	if f, ok := fencedAt(file, 0); ok && f.opening == "+++" && f.after > 0 {
		start, end, decode = f.start, f.end, j.decodeTOML
	} else if strings.EqualFold(filepath.Ext(file.Name), ".toml") {
		decode = j.decodeTOML
	}
	found := decode(file, start, end)
	file.Start = len(file.Text) // none of it is a body
	j.startParser(found)
	j.startRecord([]Source{source})
	maps.Copy(doc.Meta, j.readMetadata(found))
	return j.finish(doc, make([][]ast.Block, 1))
}

// FrontMatter returns the front matter of source with its fences, or "".
func FrontMatter(opts Options, source Source) string {
	j := newJob(context.Background(), opts, []Source{source})
	if j.Failed() {
		return ""
	}
	file := j.files[0]
	j.cutFrontMatter(file)
	return file.Text[:file.Start]
}

func (j *Job) startParser(decoded ...metadata) {
	j.Citations = j.Citations || slices.ContainsFunc(decoded, metadata.hasBibliography)
	j.joinsLines = j.wantsJoinedLines(decoded)
	j.Phrases = j.Phrases && !j.joinsLines // a phrase would hide its line breaks
	j.parser = j.newParser(j)
}

func newJob(ctx context.Context, opts Options, sources []Source) *Job {
	j := &Job{Options: opts, ctx: ctx, rebases: opts.Has(RebaseRelativePaths)}
	for _, source := range sources {
		if j.size += int64(len(source.Text)); j.size > j.MaxSize {
			j.fail(diag.Diagnostic{File: source.Name}, &LimitError{"MaxSize", j.MaxSize, "the input is larger than the size limit of " + files.FormatSize(j.MaxSize)})
			break
		}
		j.addFile(source)
	}
	return j
}

func (j *Job) addFile(source Source) {
	text, err := charset.Decode(source.Name, source.Text)
	if err != nil {
		j.failure = cmp.Or(j.failure, err)
		return
	}
	file := &File{Name: source.Name, Text: withFinalNewline(text), order: len(j.files)}
	file.input = file
	j.files = append(j.files, file)
}

func withFinalNewline(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// finish connects what was read. Footnotes come after links because they are
// copied, and a copy must have its links complete.
func (j *Job) finish(doc *ast.Document, bodies [][]ast.Block) (*ast.Document, []diag.Diagnostic, error) {
	if !j.Failed() {
		j.assignIdentifiers()
		j.parser.Resolve()
		j.resolveLinks(bodies)
		j.settleOtherPictures(bodies)
		for _, body := range bodies {
			doc.Blocks = append(doc.Blocks, body...)
		}
		j.placeNotes(doc)
	}
	if j.Failed() {
		return nil, nil, j.failure
	}
	if j.joinsLines {
		joinEastAsianLines(doc, j.followsPandoc())
	}
	if j.hasCites {
		footnote.NumberCitations(doc)
	}
	return j.finishRecord(doc, j.diagnostics())
}
