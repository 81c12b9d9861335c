package external

import (
	"errors"
	"os"
	"path/filepath"
)

// replaceFile gives a file new contents, or else leaves it as it was. It keeps
// the file's permissions, and writes through links and to devices.
func replaceFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, statErr := os.Lstat(path)
	if statErr == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	dir, err := os.MkdirTemp(filepath.Dir(path), ".djot2pandoc-")
	if err != nil {
		return &os.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.RemoveAll(dir)
	draft := filepath.Join(dir, filepath.Base(path))
	if err := os.WriteFile(draft, data, 0o666); err != nil {
		return err
	}
	if statErr == nil {
		if err := os.Chmod(draft, old.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(draft, path)
}
