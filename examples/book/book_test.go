// Package book checks that the example book converts with the real programs.
package book

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
)

func TestBookBecomesAnEPUB(t *testing.T) {
	bin := filepath.Dir(testenv.Tool(t, testenv.Pandoc))
	path := filepath.Join(t.TempDir(), "book.epub")
	convert := exec.Command(testenv.Build(t, "./cmd/filter-runner"), "ch1.dj", "ch2.dj", "-o", path)
	convert.Env = append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	if messages, err := convert.CombinedOutput(); err != nil || len(messages) > 0 {
		t.Fatalf("%v: %v\n%s", convert, err, messages)
	}
	epub, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer epub.Close()

	for name, test := range map[string]struct{ has, lacks []string }{
		"EPUB/content.opf": {has: []string{"A Small Book of Bread", "The djot2pandoc project"}},
		"EPUB/text/ch001.xhtml": {
			has: []string{
				"baker’s percentages", `id="Dough"`, `id="Mixing"`, `id="Ingredients"`, `id="Summary"`,
				`href="ch002.xhtml#Baking">Baking<`, `href="ch002.xhtml#Baking">the next chapter<`, `href="ch002.xhtml#The-oven"`,
			},
			lacks: []string{"Steam keeps", ".dj"},
		},
		"EPUB/text/ch002.xhtml": {
			has: []string{
				"Steam keeps", `id="Baking"`, `id="The-oven"`, `id="Summary-1"`,
				`href="ch001.xhtml#Dough"`, `href="ch001.xhtml#Mixing"`, `href="ch001.xhtml#Ingredients"`,
			},
			lacks: []string{"percentages", ".dj"},
		},
	} {
		data, err := fs.ReadFile(epub, name)
		if err != nil {
			t.Fatal(err)
		}
		text := strings.Join(strings.Fields(string(data)), " ")
		for _, want := range test.has {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
		for _, unwanted := range test.lacks {
			if strings.Contains(text, unwanted) {
				t.Errorf("%s has %q", name, unwanted)
			}
		}
	}
}
