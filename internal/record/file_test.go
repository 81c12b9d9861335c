package record_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

func TestPlacesInTheFileAsSaved(t *testing.T) {
	wide := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return saved
		}
	}
	before := strings.Repeat("é😀\r\nb\rc\n", 100) + "😀é"
	for name, save := range map[string]func(string) string{
		"UTF-8":    func(text string) string { return text },
		"marked":   func(text string) string { return "\ufeff" + text },
		"UTF-16LE": wide(unicode.LittleEndian),
		"UTF-16BE": wide(unicode.BigEndian),
	} {
		saved := save(before + "X")
		text, err := charset.Decode("", saved)
		if err != nil {
			t.Fatal(err)
		}
		file := record.File{Saved: saved, Text: text + "\n"}
		if got := file.SavedOffset(len(file.Text)); got != len(saved) {
			t.Errorf("%s: the end is at %d, want %d", name, got, len(saved))
		}
		offset := strings.IndexByte(text, 'X')
		if got, want := file.SavedOffset(offset), len(save(before)); got != want {
			t.Errorf("%s: offset %d, want %d", name, got, want)
		}
		if got, want := file.Position(offset), (diag.Position{Line: 301, Column: 3}); got != want {
			t.Errorf("%s: position %v, want %v", name, got, want)
		}
	}
}
