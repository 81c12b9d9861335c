package files

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAccessListsAndAttributesAreKept(t *testing.T) {
	dir := t.TempDir()
	shared, private := filepath.Join(dir, "shared"), filepath.Join(dir, "private")
	for _, path := range []string{shared, private} {
		if err := os.WriteFile(path, []byte("old"), 0o640); err != nil {
			t.Fatal(err)
		}
	}
	if err := syscall.Setxattr(shared, "user.tag", []byte("red"), 0); err != nil {
		t.Skipf("this file system has no extended attributes: %v", err)
	}
	// A draft inherits the folder's list, which the older file "private" does not have.
	for _, args := range [][]string{{"-m", "u:12345:rw", shared}, {"-d", "-m", "u:54321:rw", dir}} {
		if out, err := exec.Command("setfacl", args...).CombinedOutput(); err != nil {
			t.Logf("without access lists: %v %s", err, out)
		}
	}
	for _, path := range []string{shared, private} {
		want, _ := attributesOf(path)
		before, _ := os.Stat(path)
		if err := Replace(path, "old", "new"); err != nil {
			t.Fatal(err)
		}
		got, _ := attributesOf(path)
		after, _ := os.Stat(path)
		if diff := cmp.Diff(want, got); diff != "" || after.Mode() != before.Mode() {
			t.Errorf("%s: mode %v became %v (-want +got):\n%s", path, before.Mode(), after.Mode(), diff)
		}
	}
}
