//go:build unix

package external_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// lifeline is a named pipe that a filter's processes hold open while they live.
type lifeline struct {
	path          string
	opened, ended chan struct{}
}

func newLifeline(t *testing.T) lifeline {
	l := lifeline{filepath.Join(t.TempDir(), "lifeline"), make(chan struct{}), make(chan struct{})}
	if err := syscall.Mkfifo(l.path, 0o600); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(l.ended)
		pipe, _ := os.Open(l.path)
		close(l.opened)
		_, _ = io.Copy(io.Discard, pipe) // until the last holder ends
		pipe.Close()
	}()
	return l
}

// cancelOnceHeld returns a context that ends when the filter is under way.
func (l lifeline) cancelOnceHeld(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-l.opened
		cancel()
	}()
	return ctx
}

func (l lifeline) wantEnded(t *testing.T) {
	t.Helper()
	select {
	case <-l.ended:
	case <-time.After(20 * time.Second):
		t.Error("a process outlived its filter")
	}
}

func TestCancellationStopsTheWholeTree(t *testing.T) {
	for name, body := range map[string]string{
		"grandchild":     `sh -c 'sleep 60 3>"$0"; :' LIFELINE & wait`,
		"ignores TERM":   `trap '' TERM; sleep 60 3>LIFELINE`,
		"parent gone":    `sh -c 'sleep 0.1; exec sleep 60 3>"$0"' LIFELINE &`,
		"left the group": `setsid sh -c 'sleep 60 3>"$0"' LIFELINE & wait`,
	} {
		t.Run(name, func(t *testing.T) {
			if name == "left the group" && runtime.GOOS != "linux" {
				t.Skip("only Linux lists descendants")
			}
			life := newLifeline(t)
			path := script(t, strings.ReplaceAll(body, "LIFELINE", "'"+life.path+"'"))
			runner := external.NewRunner(external.Options{Stderr: io.Discard})
			err := runner.Program(path).Apply(life.cancelOnceHeld(t), largeDocument(), filter.Env{})
			if wantError(t, err, path, external.Canceled, "canceled"); !errors.Is(err, context.Canceled) {
				t.Error("the error does not wrap the context's")
			}
			life.wantEnded(t)
		})
	}
}

func TestGrandchildHoldsThePipes(t *testing.T) {
	testenv.Slow(t)
	life := newLifeline(t)
	path := script(t, "exec 3>'"+life.path+"'; sleep 60 & sed s/one/two/")
	if got := ast.PlainText(apply(t, external.NewRunner(external.Options{}).Program(path), words("one"))); got != "two" {
		t.Errorf("got %s", got)
	}
	life.wantEnded(t)
}

func TestTimeout(t *testing.T) {
	runner := external.NewRunner(external.Options{Timeout: 50 * time.Millisecond})
	slow := filter.Named("slow", filter.Func(func(ctx context.Context, _ *ast.Document, _ filter.Env) error {
		<-ctx.Done()
		return ctx.Err()
	}))
	path := script(t, "exec sleep 60")
	for name, f := range map[string]filter.Filter{"slow": slow, path: runner.Program(path)} {
		wantError(t, runner.Chain(f).Apply(t.Context(), words("a"), filter.Env{}), name, external.TimedOut, "timed out after 50ms")
	}
}

func TestCanceledLuaFilterLeavesNothing(t *testing.T) {
	runner := external.NewRunner(external.Options{Pandoc: testenv.Tool(t, testenv.Pandoc), Stderr: io.Discard})
	life := newLifeline(t)
	path := testenv.WriteFile(t, t.TempDir(), "spin.lua", "held = io.open([["+life.path+"]], 'w') while true do end")
	forbidTemporaryFiles(t)
	wantError(t, runner.Lua(path).Apply(life.cancelOnceHeld(t), words("a"), filter.Env{}), path, external.Canceled, "canceled")
	life.wantEnded(t)
}

func TestCanceledConversionLeavesNothing(t *testing.T) {
	life := newLifeline(t)
	pandoc := script(t, `[ "$1" = --version ] && exec echo pandoc 3.0
for arg; do case $arg in --output=*) echo half >"${arg#*=}";; esac; done
echo >"$TMPDIR/litter"; exec sleep 60 3>'`+life.path+"'")
	output := testenv.WriteFile(t, t.TempDir(), "paper.pdf", "old")
	forbidTemporaryFiles(t)
	err := external.NewRunner(external.Options{Pandoc: pandoc}).ConvertFile(life.cancelOnceHeld(t), output, words("a"), "")
	if got := testenv.ReadFile(t, output); !errors.Is(err, context.Canceled) || got != "old" {
		t.Errorf("got %q, %v", got, err)
	}
	life.wantEnded(t)
}
