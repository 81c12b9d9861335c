package cli_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
)

func TestLargeInputUnderAddressSpaceLimit(t *testing.T) {
	const lines = 100_000
	program := testenv.Build(t, "./cmd/djot2pandoc")
	input := testenv.WriteFile(t, t.TempDir(), "doc.dj", "```\n"+strings.Repeat(strings.Repeat("x", 59)+"\n", lines)+"```\n")
	output, err := exec.Command("sh", "-c", `ulimit -d 400000 && exec "$0" -t html "$1"`, program, input).CombinedOutput()
	if got := strings.Count(string(output), "x\n"); err != nil || got != lines {
		t.Errorf("wrote %d of %d lines; error %v: %.200s", got, lines, err, output)
	}
}
