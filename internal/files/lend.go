package files

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"time"
)

// Lend is [Write] for another program that must be told the true path, and writes
// there itself while work runs. The old file waits under another name, with a copy
// in its place, and comes back unless work succeeds and has written.
func Lend(path string, work func() error) (written bool, err error) {
	path, old, err := resolve(path)
	switch {
	case err != nil:
		return false, err
	case old == nil:
		if err := work(); err != nil {
			os.RemoveAll(path) // some formats are folders
			return false, err
		}
		_, err := os.Lstat(path)
		return err == nil, nil
	case old.IsDir():
		return false, ErrFolder
	}
	kept, err := setAside(path, old)
	if err != nil {
		return false, err
	}
	before, err := os.Stat(path)
	if err == nil {
		err = work()
	}
	if after, statErr := os.Stat(path); err == nil && statErr == nil && !after.ModTime().Equal(before.ModTime()) {
		os.Remove(kept)
		return true, nil
	}
	return false, cmp.Or(err, os.Rename(kept, path))
}

// setAside moves a file to the name that it returns, and leaves a copy. The copy
// is dated earlier, so that writing shows even where times are coarse.
func setAside(path string, old fs.FileInfo) (kept string, err error) {
	source, err := open(path, os.O_RDWR, 0) // a file that may not be written may not be replaced
	if err != nil {
		return "", err
	}
	draft, isAlike, err := writeDraft(path, old, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
	source.Close()
	defer os.Remove(draft)
	if kept = draftFor(path); !isAlike {
		_ = os.Chmod(draft, old.Mode().Perm()) // some file systems have no modes
	}
	if err == nil {
		err = os.Chtimes(draft, time.Time{}, old.ModTime().Add(-time.Minute))
	}
	if err != nil {
		return "", err
	}
	if os.Link(path, kept) == nil { // and so there is no moment without the file
		if err := os.Rename(draft, path); err != nil {
			os.Remove(kept)
			return "", err
		}
		return kept, nil
	}
	if err := os.Rename(path, kept); err != nil {
		return "", err
	}
	if err := os.Rename(draft, path); err != nil {
		return "", cmp.Or(os.Rename(kept, path), err)
	}
	return kept, nil
}
