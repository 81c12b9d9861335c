package files

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestReplaceLeavesALaterSaveAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.dj")
	if err := Replace(path, "read", "tidy"); !errors.Is(err, ErrChanged) {
		t.Errorf("a deleted file gives %v", err)
	}
	for saved, want := range map[string]string{"read": "tidy", "reed": "reed", "read on": "read on", "": ""} {
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Replace(path, "read", "tidy")
		got, _ := os.ReadFile(path)
		left, _ := os.ReadDir(dir)
		if string(got) != want || errors.Is(err, ErrChanged) != (want == saved) || len(left) != 1 {
			t.Errorf("%q became %q, with the error %v and the files %v", saved, got, err, left)
		}
	}
}

func TestOverwriteKeepsTheFile(t *testing.T) {
	dir := t.TempDir()
	path, draft := filepath.Join(dir, "a.dj"), filepath.Join(dir, "draft")
	if err := errors.Join(os.WriteFile(path, []byte("longer"), 0o600), os.WriteFile(draft, []byte("new"), 0o600)); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	err := overwrite(path, draft)
	after, _ := os.Stat(path)
	got, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(dir); err != nil || string(got) != "new" || !os.SameFile(before, after) || len(left) != 1 {
		t.Errorf("got %q, the error %v and the files %v", got, err, left)
	}
}
