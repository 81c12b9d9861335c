package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// positionsVariable makes the test binary a command with the filter positions compiled
// in, or else a command without it that is also that filter's program.
const positionsVariable = "DJOT2PANDOC_TEST_POSITIONS"

func init() {
	switch mode := os.Getenv(positionsVariable); {
	case mode == "compiled":
		cli.Main(positions)
	case mode == "program" && len(os.Args) == 2:
		filter.Main(positions)
		os.Exit(0)
	case mode == "program":
		cli.Main()
	}
}

func tell[N ast.Node](c *filter.NodeCursor[N], what string) error {
	at, known := c.Position()
	fmt.Fprintln(os.Stderr, what, at, known)
	return nil
}

var positions = filter.Chain{
	filter.Walk{Para: func(c *filter.BlockCursor, _ *ast.Para) error {
		c.InsertAfter(&ast.CodeBlock{Text: "new"})
		return tell(c, "Para")
	}},
	filter.Walk{
		Link:      func(c *filter.InlineCursor, _ *ast.Link) error { return tell(c, "Link") },
		Note:      func(c *filter.InlineCursor, _ *ast.Note) error { return tell(c, "Note") },
		CodeBlock: func(c *filter.BlockCursor, _ *ast.CodeBlock) error { return tell(c, "new") },
	},
	filter.ReplaceText(regexp.MustCompile(`RFC \d+`), func(c *filter.InlineCursor, match []string) error {
		c.Warnf("here")
		return tell(c, match[0])
	}),
}

func TestPositions(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, ".", "a.dj", "é [x](y)[^n][^n]\n\n[^n]:\n")
	testenv.WriteFile(t, ".", "b.dj", "# T\r\n\r\n> é---\\({%c%}RFC\r\n> 12), too\r\n")
	const want = `Para {a.dj {1 1 0} {1 17 17}} true
Para {b.dj {3 3 9} {4 11 36}} true
Link {a.dj {1 3 3} {1 9 9}} true
Note {a.dj {1 9 9} {1 13 13}} true
Note {a.dj {1 13 13} {1 17 17}} true
new { {0 0 0} {0 0 0}} false
new { {0 0 0} {0 0 0}} false
RFC 12 {b.dj {3 14 21} {4 5 30}} true
b.dj:3:14: warning: here
`
	self, _ := filepath.Abs(os.Args[0])
	for name, args := range map[string][]string{
		"compiled":             nil,
		"program":              {"-F", self},
		"program under pandoc": {"-F", self, "-t", "latex"},
	} {
		t.Run(name, func(t *testing.T) {
			mode, _, underPandoc := strings.Cut(name, " ")
			if underPandoc {
				testenv.Program(t, "pandoc")
			}
			temp := t.TempDir()
			var stderr strings.Builder
			command := exec.Command(self, append(args, "a.dj", "b.dj")...)
			command.Env, command.Stderr = append(os.Environ(), positionsVariable+"="+mode, "TMPDIR="+temp), &stderr
			if err := command.Run(); err != nil {
				t.Error(err)
			}
			if diff := cmp.Diff(want, stderr.String()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 {
				t.Errorf("%v was left behind", left)
			}
		})
	}
}
