package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// Status is the exit status of a command.
type Status int

// The exit statuses.
const (
	OK           Status = 0
	Failed       Status = 1 // bad input, or reading or writing failed
	BadUsage     Status = 2
	HadWarnings  Status = 3 // with --fail-if-warnings
	FilterFailed Status = 83
)

// The codes of the commands' own warnings. Readers and writers have more.
const (
	CodeInputFormat         = "input-format"
	CodePandoc              = "pandoc"
	CodeUnresolvedCitations = "unresolved-citations"
	CodeUnusedArgument      = "unused-argument"
)

// Error is a failure as the user is told of it.
type Error struct {
	diag.Diagnostic
	Status Status
}

func (e *Error) Error() string { return e.Message }

// WithHint sets the hint, and returns e.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Usagef returns the error for a wrong command line.
func Usagef(format string, args ...any) *Error {
	return &Error{diag.Diagnostic{Message: fmt.Sprintf(format, args...)}, BadUsage}
}

// Filef returns the error for a fault with a file as a whole.
func Filef(file, format string, args ...any) *Error {
	return &Error{diag.Diagnostic{File: file, Message: fmt.Sprintf(format, args...)}, Failed}
}

// Cannot is [files.Cannot] with its exit status.
func Cannot(verb, file string, err error) *Error {
	return &Error{*files.Cannot(verb, file, err), Failed}
}

// ShellWord returns word as it must be typed in a command that a hint shows.
func ShellWord(word string) string {
	if strings.ContainsAny(word, " \t\n!\"#$&'()*;<>?[]`{|}") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

// appendLines appends "file:line:column: severity: message", and the hint indented.
func appendLines(line []byte, m diag.Diagnostic, program string) []byte {
	if m.File == "" {
		line = append(line, program...)
	}
	line = appendPrintable(line, m.File)
	for _, n := range [...]int{m.Start.Line, m.Start.Column} {
		if n > 0 {
			line = strconv.AppendInt(append(line, ':'), int64(n), 10)
		}
	}
	line = append(append(append(line, ": "...), m.Severity.String()...), ": "...)
	line = append(appendPrintable(line, m.Message), '\n')
	for hint := range strings.Lines(m.Hint) {
		line = append(appendPrintable(append(line, "  "...), strings.TrimSuffix(hint, "\n")), '\n')
	}
	return line
}

// appendPrintable spells out what a terminal would act on, so that a document
// can neither drive the terminal nor forge a message.
func appendPrintable(line []byte, text string) []byte {
	for {
		plain := 0
		for plain < len(text) && text[plain] >= ' ' && text[plain] <= '~' {
			plain++
		}
		if line, text = append(line, text[:plain]...), text[plain:]; text == "" {
			return line
		}
		r, size := utf8.DecodeRuneInString(text)
		if isPrintable(r, size) {
			line = append(line, text[:size]...)
		} else {
			quoted := strconv.QuoteToASCII(text[:size])
			line = append(line, quoted[1:len(quoted)-1]...)
		}
		text = text[size:]
	}
}

func isPrintable(r rune, size int) bool {
	return size > 1 && !unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
