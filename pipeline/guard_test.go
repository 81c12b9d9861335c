package pipeline_test

import (
	"os"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func TestRunReplacesNothingThatItReads(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"ch/a.dj": "---\nbibliography: refs.json\n---\n![](p.png)", "ch/refs.json": "[]", "ch/p.png": "p", "meta.json": "{}"}
	for name, text := range files {
		testenv.WriteFile(t, ".", name, text)
	}
	p := pipeline.Pipeline{Writer: pipeline.Tree{}, MetadataFiles: []reader.Source{{Name: "meta.json", Text: "{}"}}}
	refuses := func(in pipeline.Input, output string) {
		t.Helper()
		err := p.Run(t.Context(), pipeline.Job{Inputs: []pipeline.Input{in}, OutputFile: "./" + output})
		if err == nil || !strings.Contains(err.Error(), "refusing to overwrite") {
			t.Errorf("%s: got %v", output, err)
		}
		equal(t, testenv.ReadFile(t, output), files[output])
	}
	for output := range files {
		refuses(pipeline.Input{Name: "ch/a.dj"}, output)
	}
	opened, err := os.Open("ch/a.dj")
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	refuses(pipeline.Input{Reader: opened}, "ch/a.dj")
}
