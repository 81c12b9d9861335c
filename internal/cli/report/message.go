package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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
	CodeInputFormat    = "input-format"
	CodeLostImage      = "lost-image"
	CodePandoc         = "pandoc"
	CodeUnusedArgument = "unused-argument"
)

// Message is a warning or an error. All but Text is optional.
type Message struct {
	File         string
	Line, Column int
	Code         string
	Subject      string
	Text         string
}

// Error is a failure as the user is told of it.
type Error struct {
	Message
	// Hint says what to do. Unlike the message it may have several lines.
	Hint   string
	Status Status
}

func (e *Error) Error() string { return e.Text }

// WithHint sets the hint, and returns e.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Usagef returns the error for a wrong command line.
func Usagef(format string, args ...any) *Error {
	return &Error{Message: Message{Text: fmt.Sprintf(format, args...)}, Status: BadUsage}
}

// Filef returns the error for a fault with a file as a whole.
func Filef(file, format string, args ...any) *Error {
	return &Error{Message: Message{File: file, Text: fmt.Sprintf(format, args...)}, Status: Failed}
}

// Cannot returns the error for a failure to "read" or "write" a file. It leaves
// out the system call and the path, which may be that of a temporary file.
func Cannot(verb, file string, err error) *Error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return Filef(file, "cannot %s: %v", verb, err)
}

// ShellWord returns word as it must be typed in a command that a hint shows.
func ShellWord(word string) string {
	if strings.ContainsAny(word, " \t\n!\"#$&'()*;<>?[]`{|}") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

// appendLine appends "file:line:column: severity: text".
func (m Message) appendLine(line []byte, program, severity string) []byte {
	if m.File == "" {
		line = append(line, program...)
	}
	line = appendPrintable(line, m.File)
	for _, n := range [...]int{m.Line, m.Column} {
		if n > 0 {
			line = strconv.AppendInt(append(line, ':'), int64(n), 10)
		}
	}
	line = append(append(append(line, ": "...), severity...), ": "...)
	return append(appendPrintable(line, m.Text), '\n')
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
