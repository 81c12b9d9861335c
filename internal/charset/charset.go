// Package charset turns a file as people save it into clean UTF-8 text.
package charset

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	utf8BOM           = "\xef\xbb\xbf"
	utf16LittleEndian = "\xff\xfe"
	utf16BigEndian    = "\xfe\xff"
)

// NoGuess is the value of Decode's firstGuess for well-formed text.
const NoGuess = -1

// HasBOM reports whether data starts with a byte order mark.
func HasBOM(data string) bool { return strings.HasPrefix(data, utf8BOM) || isUTF16(data) }

func isUTF16(data string) bool {
	return strings.HasPrefix(data, utf16LittleEndian) || strings.HasPrefix(data, utf16BigEndian)
}

// Decode returns data as UTF-8 without a byte order mark and with "\n" for
// every line ending. Bytes that are not UTF-8 are read as Windows-1252, and
// firstGuess is the offset in text of the first of them. Clean data is returned
// without a copy. The error is for data that is not text at all.
func Decode(data string) (text string, firstGuess int, err error) {
	if isUTF16(data) {
		if len(data)%2 != 0 {
			return "", NoGuess, errors.New("the UTF-16 text ends in the middle of a character")
		}
		if data, err = unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder().String(data); err != nil {
			return "", NoGuess, err
		}
	}
	text = strings.TrimPrefix(data, utf8BOM)
	if err := refuseBinary(text); err != nil {
		return "", NoGuess, err
	}
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if utf8.ValidString(text) {
		return text, NoGuess, nil
	}
	text, firstGuess = repair(text)
	return text, firstGuess, nil
}

func refuseBinary(text string) error {
	switch {
	case strings.HasPrefix(text, "PK\x03\x04"):
		return errors.New("this is a binary file (a zip archive, such as .docx, .odt or .epub), not text")
	case strings.HasPrefix(text, "%PDF-"):
		return errors.New("this is a binary file (PDF), not text")
	case strings.IndexByte(text, 0) >= 0:
		return errors.New("this is a binary file, not text (it holds NUL bytes; UTF-16 needs a byte order mark)")
	}
	return nil
}

func repair(text string) (repaired string, firstGuess int) {
	var out strings.Builder
	out.Grow(len(text) + len(text)/8)
	firstGuess = NoGuess
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			if firstGuess == NoGuess {
				firstGuess = out.Len()
			}
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		out.WriteRune(r)
		text = text[size:]
	}
	return out.String(), firstGuess
}
