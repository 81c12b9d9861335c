package djotlsp

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestArguments(t *testing.T) {
	for args, want := range map[string]struct {
		status int
		output string
	}{
		"--help":                      {0, "--no-warn"},
		"--version":                   {0, "djot-lsp "},
		"--stdio":                     {1, "without shutting"},
		"--stdio --clientProcessId=1": {1, "without shutting"},
		"--clientProcessId 1":         {1, "without shutting"},
		"--socket":                    {2, "port"},
		"--node-ipc":                  {2, "--stdio"},
		"a.dj":                        {2, `"a.dj"`},
		"-f gfm":                      {2, `"gfm"`},
		"-f djot+nope":                {2, "nope"},
		"--wrap always":               {2, `"always"`},
		"--columns 0":                 {2, "positive"},
	} {
		var output strings.Builder
		if status := run(strings.Fields(args), strings.NewReader(""), &output, &output); status != want.status || !strings.Contains(output.String(), want.output) {
			t.Errorf("%s: status %d, %s", args, status, &output)
		}
	}
}

func TestChannels(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, args := range []string{"--socket=%s", "--socket %s", "--socket --port=%s", "--pipe %s"} {
		network, address := "tcp", "127.0.0.1:0"
		if strings.Contains(args, "pipe") {
			if network, address = "unix", "editor.sock"; runtime.GOOS == "windows" {
				continue
			}
		}
		editor, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		defer editor.Close()
		go func() {
			if conn, err := editor.Accept(); err == nil {
				for _, message := range []string{`{"id":1,"method":"initialize"}`, `{"id":2,"method":"shutdown"}`, `{"method":"exit"}`} {
					fmt.Fprintf(conn, "Content-Length: %d\r\n\r\n%s", len(message), message)
				}
				_, _ = io.Copy(io.Discard, conn) // until the server leaves
				conn.Close()
			}
		}()
		var output strings.Builder
		words := strings.Fields(fmt.Sprintf(args, strings.TrimPrefix(editor.Addr().String(), "127.0.0.1:")))
		if status := run(words, strings.NewReader(""), &output, &output); status != 0 || output.Len() > 0 {
			t.Errorf("%s: status %d, %s", args, status, &output)
		}
	}
}

// TestNeovim sets the editor up as the manual says, and edits a book with CRLF and
// emoji by the editor's own commands.
func TestNeovim(t *testing.T) {
	nvim, server := testenv.Tool(t, testenv.Neovim), testenv.Build(t, "./cmd/djot-lsp")
	_, setUp, _ := strings.Cut(testenv.ReadFile(t, filepath.Join(testenv.Root(), "docs", "editors.md")), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	dir, home := t.TempDir(), t.TempDir()
	for name, text := range map[string]string{
		".git/HEAD": "",
		"book.yaml": "input-files: [ch1.dj, ch2.dj]\nbibliography: refs.bib\n",
		"refs.bib":  "@book{doe20, title = {On Maps}}\n",
		"ch1.dj":    "#   One\r\n\r\n😀😀 ~~old~~ @fig:map and [two](ch2.dj).\r\n",
		"ch2.dj":    "# Two\n\n{#fig:map}\n![](map.png)\n^ The island.\n",
	} {
		testenv.WriteFile(t, dir, name, text)
	}
	script, err := filepath.Abs("testdata/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	editor := exec.CommandContext(ctx, nvim, "--headless", "-n", "-i", "NONE", "-u", testenv.WriteFile(t, home, "init.lua", setUp), "-l", script)
	editor.Dir = dir
	editor.Env = append(os.Environ(), "PATH="+filepath.Dir(server)+string(os.PathListSeparator)+os.Getenv("PATH"),
		"XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home)
	if output, err := editor.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, want := range map[string]string{
		"ch1.dj":    "# One\r\n\r\n😀😀 {-old-} @fig:isle and [two](two.dj).\r\n😀 [@doe20]\r\n",
		"two.dj":    "# Two\n\n{#fig:isle}\n![](map.png)\n^ The island.\n",
		"book.yaml": "input-files: [ch1.dj, two.dj]\nbibliography: refs.bib\n",
	} {
		if diff := cmp.Diff(want, testenv.ReadFile(t, filepath.Join(dir, name))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
