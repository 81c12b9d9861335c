package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

const stdinName = "<stdin>"

// input is the document that the inputs make.
type input struct {
	doc    *ast.Document
	format format.Input
	api    pandocjson.Version // of JSON inputs
	size   int64              // in bytes, so far
	// heldBack are warnings of #links whose targets may yet turn up.
	heldBack []reader.Warning
}

func inputName(path string) string {
	if path == options.Stream {
		return stdinName
	}
	return path
}

func (j Job) read() (*input, error) {
	stated, err := j.statedFormat()
	if err != nil {
		return nil, err
	}
	in := &input{}
	var sources []reader.Source
	for i, path := range j.Inputs {
		err := j.withInput(path, func(file *files.Input) error {
			found, err := formatOf(file, stated)
			switch {
			case err != nil:
				return report.Cannot("read", inputName(path), err)
			case i > 0 && found.JSON != in.format.JSON:
				return mixedFormats(j.Inputs[0], in.format, path, found)
			}
			if in.format = found; found.JSON {
				return j.readJSON(in, inputName(path), file)
			}
			text, err := j.readText(in, inputName(path), file)
			sources = append(sources, reader.Source{Name: inputName(path), Text: text})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if in.format.JSON {
		return in, nil
	}
	return in, j.readMarkup(in, sources)
}

// statedFormat returns the format that -f or the suffixes give, or nil.
func (j Job) statedFormat() (*format.Input, error) {
	if j.From != nil {
		return j.From, nil
	}
	var stated *format.Input
	var statedBy string
	for _, path := range j.Inputs {
		switch found, ok := format.InputOf(path); {
		case !ok:
		case stated == nil:
			stated, statedBy = &found, path
		case found.Name() != stated.Name():
			return nil, mixedFormats(statedBy, *stated, path, found)
		}
	}
	return stated, nil
}

func formatOf(file *files.Input, stated *format.Input) (format.Input, error) {
	if stated != nil {
		return *stated, nil
	}
	head, err := file.Head()
	return format.Input{JSON: format.StartsJSON(head)}, err
}

func mixedFormats(pathA string, a format.Input, pathB string, b format.Input) error {
	return report.Usagef("%s is %s and %s is %s, but one document has one input format", inputName(pathA), a.Name(), inputName(pathB), b.Name()).
		WithHint("Give -f to read them all alike, or convert each to JSON and join those.")
}

func (j Job) withInput(path string, use func(*files.Input) error) (err error) {
	var file *files.Input
	if path == options.Stream {
		if stdin, ok := j.run.streams.In.(*os.File); ok && isTerminal(stdin) && !j.Quiet {
			fmt.Fprintf(j.Report, "%s: reading a document from the terminal; to see the options, run %[1]s --help\n", j.run.command.Name)
		}
		file, err = files.NewInput(j.run.streams.In)
	} else {
		file, err = files.Open(path)
	}
	if err != nil {
		failure := report.Cannot("read", inputName(path), err)
		if errors.Is(err, files.ErrFolder) {
			failure.Hint = "To convert each document in it, add --output-dir DIR."
		}
		return failure
	}
	defer file.Close()
	return use(file)
}

// maxSize returns the limit on the inputs together.
func (j Job) maxSize(in *input) int64 {
	if in.format.JSON {
		return cmp.Or(j.MaxSize, pandocjson.DefaultMaxSize)
	}
	return cmp.Or(j.MaxSize, reader.DefaultMaxSize)
}

func (j Job) tooLarge(in *input, name string) error {
	return report.Filef(name, "the input is larger than the size limit of %s; --max-size raises it", options.FormatSize(j.maxSize(in)))
}

func (j Job) readText(in *input, name string, file *files.Input) (string, error) {
	j.run.process.expectInput(file.Size)
	text, err := file.Text(j.maxSize(in) - in.size)
	if errors.Is(err, files.ErrTooLarge) {
		return "", j.tooLarge(in, name)
	} else if err != nil {
		return "", report.Cannot("read", name, err)
	}
	in.size += int64(len(text))
	j.run.process.expectInput(in.size)
	return text, nil
}

func (j Job) readMarkup(in *input, sources []reader.Source) error {
	doc, warnings, err := reader.Read(reader.Options{Format: in.format.Markup, MaxSize: j.MaxSize}, sources...)
	if err != nil {
		failure := readerFailure(err)
		for _, source := range sources {
			if source.Name == failure.File && !isText(source.Text) {
				return j.hintAtPandoc(failure)
			}
		}
		return failure
	}
	in.doc = doc
	j.warnOfSuffixes(in)
	j.warn(in, warnings, len(j.Filters) > 0)
	return nil
}

// readSmallFile reads a file that is no document, such as a template.
func readSmallFile(path string) (string, error) {
	file, err := files.Open(path)
	if err != nil {
		return "", report.Cannot("read", path, err)
	}
	defer file.Close()
	text, err := file.Text(reader.DefaultMaxSize)
	if errors.Is(err, files.ErrTooLarge) {
		return "", report.Filef(path, "the file is larger than the size limit of %s", options.FormatSize(reader.DefaultMaxSize))
	} else if err != nil {
		return "", report.Cannot("read", path, err)
	}
	return text, nil
}
