package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Write has write produce the file at path. A regular file is replaced only once
// all has gone well, and keeps its owner, permissions, access list and extended
// attributes; a symbolic link is followed. Devices, named pipes and open
// descriptors are written to directly.
func Write(path string, write func(io.Writer) error) error {
	path, old, err := resolve(path)
	switch {
	case err != nil:
		return err
	case old == nil:
		return replace(path, nil, write)
	case old.IsDir():
		return ErrFolder
	}
	// A file that may not be written may not be replaced either.
	file, err := open(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() || isDescriptor(path) {
		return finish(file, write(file))
	}
	file.Close()
	return replace(path, old, write)
}

// ErrChanged is the error of [Replace] for a file that was saved in the meantime.
var ErrChanged = errors.New("it has changed since it was read, and is left as it is")

// Replace is [Write] for a tool that edits a file: next takes the place of was, the
// text that was read. As its last step it reads the file again, and leaves it alone
// if it holds anything else or is gone.
func Replace(path, was, next string) error {
	if !Replaces(path) {
		return errors.New("it is not a regular file")
	}
	return Write(path, func(w io.Writer) error {
		if _, err := io.WriteString(w, next); err != nil {
			return err
		}
		now, err := ReadText(path, int64(len(was)))
		if err == nil && now != was || errors.Is(err, ErrTooLarge) || errors.Is(err, fs.ErrNotExist) {
			return ErrChanged
		}
		return err
	})
}

// WriteFrom is [Write] for all that source has.
func WriteFrom(path string, source io.Reader) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

// Check returns the error that [Write] would give for a path that it [Replaces],
// as far as that can be known without replacing it.
func Check(path string) error {
	enough := errors.New("the draft could be written")
	err := Write(path, func(w io.Writer) error {
		_, err := w.Write([]byte{0})
		return cmp.Or(err, enough)
	})
	if errors.Is(err, enough) {
		return nil
	}
	return err
}

// Replaces reports whether [Write] would make a new regular file for path.
func Replaces(path string) bool {
	path, old, err := resolve(path)
	return err == nil && (old == nil || old.Mode().IsRegular() && !isDescriptor(path))
}

// resolve follows symbolic links, also to a file that is not there yet, for
// which info is nil.
func resolve(path string) (target string, info fs.FileInfo, err error) {
	for range 40 {
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return path, nil, nil
		}
		if err != nil || info.Mode()&fs.ModeSymlink == 0 || isDescriptor(path) {
			return path, info, err
		}
		link, err := os.Readlink(path)
		if err != nil {
			return "", nil, err
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link // not cleaned: dir may be a link, and link start with ".."
		}
		path = link
	}
	return "", nil, errors.New("too many levels of symbolic links")
}

// isDescriptor reports whether path stands for a file that is already open.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/") && strings.Contains(path, "/fd/")
}

// draftFor returns a new name in the folder of path.
func draftFor(path string) string {
	dir, _ := filepath.Split(path)
	return dir + ".djot2pandoc-" + strconv.FormatUint(rand.Uint64(), 36) + ".tmp"
}

// replace renames a finished draft to path. If the draft could not be given the
// owner and attributes of the old file, its bytes are copied into that file.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	draft, isAlike, err := writeDraft(path, old, write)
	switch {
	case err != nil:
		return err
	case !isAlike:
		return overwrite(path, draft)
	}
	if err = os.Rename(draft, path); err != nil {
		os.Remove(draft)
	}
	return err
}

// writeDraft has write produce a new file beside path, and reports whether that has
// the owner and attributes of old. After an error there is no draft.
func writeDraft(path string, old fs.FileInfo, write func(io.Writer) error) (draft string, isAlike bool, err error) {
	draft = draftFor(path)
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600
	}
	file, err := open(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", false, &fs.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)} // the user knows of no draft
	}
	isAlike = old == nil || copyOwner(file, old) && copyAttributes(draft, path) && file.Chmod(old.Mode().Perm()) == nil
	if err = finish(file, write(file)); err != nil {
		os.Remove(draft)
	}
	return draft, isAlike, err
}

// overwrite copies draft into the file at path, and removes it unless that fails halfway.
func overwrite(path, draft string) error {
	source, err := open(draft, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	file, err := open(path, os.O_WRONLY|os.O_TRUNC, 0)
	if err == nil {
		_, err = io.Copy(file, source)
		if err = finish(file, err); err != nil {
			source.Close()
			return fmt.Errorf("%v; the whole text is in %s", err, draft) //nolint:errorlint // callers print only the innermost cause
		}
	}
	source.Close()
	os.Remove(draft)
	return err
}

// finish closes file, and returns the first error.
func finish(file *os.File, err error) error {
	if closeErr := file.Close(); err == nil {
		return closeErr
	}
	return err
}
