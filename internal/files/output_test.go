//go:build unix

package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got := testenv.ReadFile(t, path); got != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func TestFailureLeavesNoTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, ".", "old", "old")
	failure := errors.New("failure")
	for _, path := range []string{"old", "absent"} {
		if err := Write(path, func(w io.Writer) error { return errors.Join(writeNew(w), failure) }); !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
	}
	wantText(t, "old", "old")
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestPermissionsAreKept(t *testing.T) {
	path := testenv.WriteFile(t, t.TempDir(), "old", "old")
	for _, mode := range []os.FileMode{0o600, 0o777} {
		must(t, os.Chmod(path, mode))
		must(t, Write(path, writeNew))
		if info, err := os.Stat(path); err != nil || info.Mode() != mode {
			t.Errorf("want the mode %v, got %v, %v", mode, info, err)
		}
	}
	must(t, os.Chmod(path, 0o444))
	if err := Write(path, writeNew); os.Geteuid() != 0 && !errors.Is(err, os.ErrPermission) {
		t.Errorf("writing a read-only file: %v", err)
	}
}

func TestSymbolicLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, ".", "a/b/old", "old")
	for link, target := range map[string]string{"folder": "a/b", "a/b/link": "old", "a/b/dangling": "../absent", "loop": "loop"} {
		must(t, os.Symlink(target, link))
	}
	if !SameOutput("folder/dangling", "a/absent") || SameOutput("folder/link", "old") {
		t.Error("SameOutput does not follow links")
	}
	must(t, Write("folder/link", writeNew))
	must(t, Write("folder/dangling", writeNew))
	wantText(t, "a/b/old", "new")
	wantText(t, "a/absent", "new")
	if err := Write("loop", writeNew); err == nil {
		t.Error("a loop was written")
	}
}

func TestSpecialFilesAreWrittenDirectly(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	written := make(chan error)
	go func() { written <- Write("pipe", writeNew) }()
	wantText(t, "pipe", "new")
	must(t, <-written)

	appended, err := os.OpenFile(testenv.WriteFile(t, ".", "open", "old "), os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer appended.Close()
	must(t, Write(fmt.Sprint("/dev/fd/", appended.Fd()), writeNew))
	wantText(t, "open", "old new")

	if Replaces(os.DevNull) || SameOutput(os.DevNull, os.DevNull) {
		t.Error("a device counts as a file")
	}
}

func TestSetKnowsOtherNames(t *testing.T) {
	t.Chdir(t.TempDir())
	var set Set
	set.Add(testenv.WriteFile(t, ".", "input", "same"))
	set.Add(os.DevNull)
	testenv.WriteFile(t, ".", "copy", "same")
	must(t, os.Link("input", "hard"))
	must(t, os.Symlink("input", "soft"))
	for path, refused := range map[string]bool{"hard": true, "soft": true, "copy": false, "absent": false, os.DevNull: false} {
		if err := set.Guard(path); (err != nil) != refused || refused && err.Error() != path+": refusing to overwrite the input input" {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
