// Package charset converts between a text file as it is saved and clean UTF-8.
package charset

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// The codes of the errors of [Decode].
const (
	CodeEncoding = "encoding"
	CodeNotText  = "not-text"
)

// utf16Of returns the UTF-16 that the byte order mark of saved names, or nil.
func utf16Of(saved string) encoding.Encoding {
	switch {
	case strings.HasPrefix(saved, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(saved, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// BOM returns the byte order mark that saved starts with, or "". A mark that a
// converter has doubled counts as one.
func BOM(saved string) string {
	mark, end := Encode("\ufeff", saved), 0
	for strings.HasPrefix(saved[end:], mark) {
		end += len(mark)
	}
	return saved[:end]
}

// Encode returns text in the encoding of saved. It adds no byte order mark.
func Encode(text, saved string) string {
	if utf16 := utf16Of(saved); utf16 != nil {
		text, _ = utf16.NewEncoder().String(text) // every character has a form
	}
	return text
}

// Decode returns the content of the file name as UTF-8, without a byte order mark
// and with "\n" for every line ending. Clean text is not copied.
//
// The file must be UTF-8, or UTF-16 with a byte order mark. Otherwise the error is
// a *[diag.Diagnostic], and comes with the text before the fault.
func Decode(name, saved string) (string, error) {
	text := saved[len(BOM(saved)):]
	var fault int
	if utf16 := utf16Of(saved); utf16 == nil {
		fault = firstInvalid(text)
	} else {
		wide := text
		text, _ = utf16.NewDecoder().String(wide) // it puts U+FFFD for what is broken
		if fault = strings.IndexRune(text, utf8.RuneError); fault >= 0 && Encode(text, saved) == wide {
			fault = -1
		}
	}
	failure := &diag.Diagnostic{Severity: diag.Error, File: name}
	switch nul := strings.IndexByte(text, 0); {
	case nul >= 0:
		fault, failure.Code, failure.Message = nul, CodeNotText, "this is a binary file, or text in an unknown encoding; if it is text, save it as UTF-8"
	case fault >= 0:
		failure.Code, failure.Message = CodeEncoding, "the text is not UTF-8; save the file as UTF-8"
	default:
		return withNewlines(text), nil
	}
	text = withNewlines(text[:fault])
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	failure.Start = diag.Position{Line: 1 + strings.Count(text, "\n"), Column: 1 + utf8.RuneCountInString(lastLine)}
	failure.Err = errors.New(failure.Message)
	return text, failure
}

// firstInvalid returns the offset of the first byte that is not UTF-8, or -1.
func firstInvalid(text string) int {
	if utf8.ValidString(text) {
		return -1
	}
	valid, _, _ := encoding.UTF8Validator.Transform(make([]byte, len(text)), []byte(text), true)
	return valid
}

func withNewlines(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
