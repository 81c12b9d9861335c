package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// A namedReader is a [Reader], such as pandoc, that can say what format it reads.
type namedReader interface {
	Format() string
	// Sandboxed returns a reader that lets a document include no other file.
	Sandboxed() Reader
}

// loadForeign reads the inputs' text, if they are Markdown for another program to parse.
// That program then gets what our own readers do for Markdown: UTF-16, TOML front matter,
// and pictures beside their chapters.
func (r *run) loadForeign(ctx context.Context) error {
	named, ok := r.Reader.(namedReader)
	if ok && r.Transforms.Safe != nil {
		r.Reader = named.Sandboxed()
	}
	isURL := func(in Input) bool { return in.Reader == nil && strings.Contains(in.Name, "://") }
	if !ok || !pandoc.Is(named.Format(), pandoc.Markdown) || slices.ContainsFunc(r.Inputs, isURL) {
		return nil
	}
	r.options.Format = markdown.Markdown() // for front matter and metadata files
	for _, in := range r.Inputs {
		saved, err := r.loadInput(ctx, in)
		if err != nil {
			return err
		}
		text, err := charset.Decode(in.label(), saved)
		if err != nil {
			return err
		}
		source := reader.Source{Name: in.label(), Text: text}
		if text, err = r.withoutTOML(ctx, source); err != nil {
			return err
		}
		isAsSaved := text == source.Text && utf8.ValidString(saved) && in.Reader == nil && files.CanReread(in.Name)
		r.foreign = append(r.foreign, foreignInput{source, text, isAsSaved})
	}
	if !strings.Contains(named.Format(), "+rebase_relative_paths") {
		r.findChapters()
	}
	return nil
}

// canLeaveReading reports whether a converter may read the inputs, since the
// pipeline has nothing to do before the filters.
func (r *run) canLeaveReading() bool {
	return r.chapters == nil && r.Transforms.Safe == nil && len(r.Metadata) == 0 && len(r.MetadataFiles) == 0
}

// A foreignInput is an input of Markdown, and the text that another program is to parse.
type foreignInput struct {
	reader.Source
	text string
	// isAsSaved says that the program can read the file itself.
	isAsSaved bool
}

func (r *run) loadInput(ctx context.Context, in Input) (string, error) {
	file, err := in.open(ctx)
	if err != nil {
		return "", files.Cannot("read", in.label(), err)
	}
	defer file.Close()
	return r.readText(in.label(), file)
}

// withoutTOML returns the text of source with any TOML front matter turned into YAML.
func (r *run) withoutTOML(ctx context.Context, source reader.Source) (string, error) {
	opts := r.options
	opts.Format, _ = opts.Format.With("-yaml_metadata_block") // it is one of the format's own
	typed := reader.FrontMatter(opts, source)
	if typed == "" {
		return source.Text, nil
	}
	opts.Record = &record.Record{}
	if _, _, err := reader.Parse(ctx, opts, reader.Source{Name: source.Name, Text: typed}); err != nil {
		return "", err
	}
	fields, err := yaml.Marshal(cmp.Or(opts.Record.Files[0].FrontMatter, &yaml.Node{Kind: yaml.MappingNode}))
	front := "---\n" + string(fields) + "---\n"
	padding := max(strings.Count(typed, "\n")-strings.Count(front, "\n"), 0) // keeps the numbers of lines
	return front + strings.Repeat("\n", padding) + source.Text[min(len(typed), len(source.Text)):], err
}

// chapterMark is a paragraph that tells where the next chapter starts.
const chapterMark = "djot2pandocchaptermark"

// foreignInputs returns the inputs for a reader that is not ours.
func (r *run) foreignInputs(withMarks bool) (inputs []Input) {
	if r.foreign == nil {
		return r.Inputs
	}
	for i, in := range r.Inputs {
		if i > 0 && withMarks {
			inputs = append(inputs, Input{Name: "mark.md", Reader: strings.NewReader("\n\n" + chapterMark + "\n\n")})
		}
		if !r.foreign[i].isAsSaved {
			in.Reader = strings.NewReader(r.foreign[i].text)
		}
		inputs = append(inputs, in)
	}
	return inputs
}

// readForeign has a reader that is not ours read the inputs.
func (r *run) readForeign(ctx context.Context) error {
	if r.chapters != nil {
		if err := r.readWith(ctx, r.foreignInputs(true)); err != nil || r.settleChapters(ctx) {
			return err
		}
		// A mark was lost, in code or a comment that runs on into the next chapter.
	}
	return r.readWith(ctx, r.foreignInputs(false))
}

// settleChapters takes out the marks, and finds each picture beside the chapter that it
// is in. It reports whether all marks were there.
func (r *run) settleChapters(ctx context.Context) bool {
	chapter := 0
	settle := func(url string) string {
		name := r.foreign[chapter].Name
		url, warning := r.picturePath(name, url)
		if warning != nil {
			placed := *warning
			placed.File = name
			r.warn(placed)
		}
		return url
	}
	marks := map[ast.Node]bool{}
	for node := range ast.All[ast.Node](&ast.Document{Blocks: r.doc.Blocks}) {
		if image, ok := node.(*ast.Image); ok {
			image.URL = settle(image.URL)
		} else if para, ok := node.(*ast.Para); ok && len(para.Inlines) <= 2 && ast.PlainText(para) == chapterMark {
			marks[node], chapter = true, min(chapter+1, len(r.foreign)-1)
		}
		weburl.ReplaceOtherPictures(node, settle)
	}
	err := filter.Walk{Para: func(c *filter.BlockCursor, para *ast.Para) error {
		if marks[para] {
			c.Delete()
		}
		return nil
	}}.Apply(ctx, r.doc, filter.Env{})
	return err == nil && len(marks) == len(r.foreign)-1
}

// texts returns the inputs that are markup, whoever has parsed them.
func (r *run) texts() []reader.Source {
	sources := slices.Clip(r.sources)
	for _, in := range r.foreign {
		sources = append(sources, in.Source)
	}
	return sources
}
