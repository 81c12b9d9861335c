// Package formatter tidies the white space and list numbers of Djot source, as the
// command djot-format does.
//
// Only blanks, line breaks, list numbers and the rules of tables change. Comments,
// front matter, reference definitions and all other text stay as they are written.
// The result is parsed again, and returned only if it is the same document.
package formatter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Wrap says where the lines of a paragraph end.
type Wrap uint8

// The kinds of wrapping.
const (
	WrapPreserve Wrap = iota // where they do now
	WrapAuto                 // at Options.Columns
	WrapNone                 // at the end of the paragraph
	WrapSentence             // after each sentence
)

// DefaultColumns is the width for [WrapAuto] if none is given.
const DefaultColumns = 72

// Options says how to format. The zero value keeps line breaks.
type Options struct {
	// Format is Djot, with any extensions.
	Format reader.Format
	Wrap   Wrap
	// Columns is the width for [WrapAuto], in terminal columns. Zero means
	// [DefaultColumns].
	Columns int
}

// ErrChanged means that the formatter has a fault.
var ErrChanged = errors.New("formatting would change the document, so it is left as it is")

// Source formats text, the content of a file. The name is for messages. The result
// has the same encoding, byte order mark and line endings, and formatting it again
// changes nothing.
//
// Unless opts is invalid, an error is that of [reader.Parse], or a *[diag.Diagnostic]
// whose cause is [ErrChanged].
func Source(ctx context.Context, name, text string, opts Options) (string, error) {
	switch {
	case !strings.HasPrefix(opts.Format.Name(), "djot"):
		return "", fmt.Errorf("cannot format %s, only Djot", opts.Format.Name())
	case opts.Wrap > WrapSentence:
		return "", fmt.Errorf("cannot format: invalid Wrap(%d)", opts.Wrap)
	case opts.Columns < 0:
		return "", fmt.Errorf("cannot format: invalid line width %d", opts.Columns)
	}
	format, err := opts.Format.With("-sourcepos")
	if err != nil {
		return "", err
	}
	opts.Format, opts.Columns = format, cmp.Or(opts.Columns, DefaultColumns)
	before, err := read(ctx, format, name, text)
	if err != nil {
		return "", err
	}
	f := &printer{ctx: ctx, opts: opts, text: before.Text}
	f.document(before)
	result := f.out.saved(before.File)
	if result == text {
		return text, nil
	}
	if err := check(ctx, opts, before, result); err != nil {
		return "", err
	}
	return result, nil
}

// reading is a parsed file, with its record and warnings.
type reading struct {
	*record.File
	record   record.Record
	warnings []diag.Diagnostic
}

func read(ctx context.Context, format reader.Format, name, text string) (*reading, error) {
	r := &reading{}
	_, warnings, err := reader.Parse(ctx, reader.Options{Format: format, Record: &r.record}, reader.Source{Name: name, Text: text})
	if err != nil {
		return nil, err
	}
	r.File, r.warnings = r.record.Files[0], warnings
	return r, nil
}

// printer lays out one file from its record. Each line of the result is a new prefix
// of markers and indentation, then ranges of the source.
type printer struct {
	ctx  context.Context
	opts Options
	text string
	out  output
}
