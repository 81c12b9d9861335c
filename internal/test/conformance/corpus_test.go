package conformance

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func TestCorpusBecomesDocx(t *testing.T) {
	testenv.Slow(t)
	for _, path := range testenv.Shared(t, "corpus/*.dj") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var encoded bytes.Buffer
			doc := read(t, reader.Djot(), testenv.ReadFile(t, path))
			if err := pandocjson.Encode(&encoded, doc, pandocjson.EncodeOptions{}); err != nil {
				t.Fatal(err)
			}
			// The sandbox keeps pandoc from fetching the images.
			pandoc := exec.Command(testenv.Tool(t, testenv.Pandoc), "--sandbox", "--quiet", "-f", "json", "-t", "docx", "-o", "-")
			pandoc.Stdin = &encoded
			docx, err := pandoc.Output()
			if err != nil {
				t.Fatal(err)
			}
			archive, err := zip.NewReader(bytes.NewReader(docx), int64(len(docx)))
			if err != nil {
				t.Fatal(err)
			}
			body, err := fs.ReadFile(archive, "word/document.xml")
			if headings := strings.Count(string(body), `w:val="Heading`); err != nil || headings < 50 {
				t.Errorf("found %d headings, error %v", headings, err)
			}
		})
	}
}
