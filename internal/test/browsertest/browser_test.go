// Package browsertest checks the default page in headless Chromium.
package browsertest

import (
	"bytes"
	"context"
	_ "embed"
	"html"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

//go:embed testdata/visit.js
var visitScript string

func TestReaderFollowsLinks(t *testing.T) {
	testenv.Slow(t)
	chromium := testenv.Program(t, "chromium")
	djot2pandoc := testenv.Build(t, "./cmd/djot2pandoc")

	for name, test := range map[string]struct {
		args          []string
		section, note string
	}{
		"paper": {[]string{"paper/paper.dj"}, "References", "For 12 items"},
		"book":  {[]string{"--id-prefix", "b-", "--crossref", "book/dough/dough.dj", "book/baking/baking.dj", "book/appendix/faults.dj"}, "A When it", "Steam keeps the"},
	} {
		convert := exec.Command(djot2pandoc, append([]string{"-s", "--toc", "-t", "html"}, test.args...)...)
		convert.Dir = filepath.Join(testenv.Root(), "examples")
		page := output(t, convert)

		for _, width := range []string{"1200", "360"} {
			t.Run(name+"/"+width, func(t *testing.T) {
				want := []string{
					"fits the width: true",
					"contents scrolled to: " + test.section,
					"footnote scrolled to: " + test.note,
					"backlink scrolled to: 2",
					"back at the reference: true",
					"broken links: 0",
				}
				if diff := cmp.Diff(want, visit(t, chromium, page, width)); diff != "" {
					t.Errorf("(-want +got)\n%s", diff)
				}
			})
		}
	}
}

// visit returns the lines that visitScript reports. The page is shown in a
// frame, because Chromium's window cannot be as narrow as a phone.
func visit(t *testing.T, chromium, page, width string) []string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, dir, "page.html", page)
	path := testenv.WriteFile(t, dir, "frame.html", `<!DOCTYPE html><pre id="report"></pre>
<iframe src="page.html" width="`+width+`" height="300"></iframe><script>`+visitScript+`</script>`)

	args := append(testenv.ChromiumArgs(t), "--allow-file-access-from-files", "--dump-dom")
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom := output(t, exec.CommandContext(ctx, chromium, append(args, address.String())...))

	_, report, _ := strings.Cut(dom, `<pre id="report">`)
	report, _, _ = strings.Cut(report, "</pre>")
	return strings.Split(strings.TrimSpace(html.UnescapeString(report)), "\n")
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var messages bytes.Buffer
	command.Stderr = &messages
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &messages)
	}
	return string(out)
}
