package files

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Absolute returns the absolute form of path, or path itself if the working directory is gone.
func Absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// Holds reports whether path is folder or lies within it, by their names alone.
func Holds(folder, path string) bool {
	below, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(below)
}

// Shows reports whether path lies within folder and is not hidden there, by their names alone.
func Shows(folder, path string) bool {
	below, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(below) && (below == "." || !IsHidden(filepath.ToSlash(below)))
}

// ShownFile returns the regular file that path is or links to, if folder [Shows] it both by
// that name and by its real one.
func ShownFile(folder, path string) (target string, ok bool) {
	folder, path = Absolute(folder), Absolute(path)
	target, errTarget := filepath.EvalSymlinks(path)
	root, errRoot := filepath.EvalSymlinks(folder)
	return target, errTarget == nil && errRoot == nil && Shows(folder, path) && Shows(root, target) && IsRegular(target)
}

// IsHidden reports whether any part of a path with slashes starts with a dot.
func IsHidden(path string) bool { return strings.Contains("/"+path, "/.") }

// IsSkipped reports whether a search for documents passes over a file or folder of that name.
func IsSkipped(name string) bool { return IsHidden(name) || name == "node_modules" }

// SameFolder reports whether two paths lead to one folder, which need not exist
// yet.
func SameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// AreScattered reports whether the files lie in more than one folder.
func AreScattered(paths []string) bool {
	for i := 1; i < len(paths); i++ {
		if a, b := filepath.Dir(paths[0]), filepath.Dir(paths[i]); a != b && !SameFolder(a, b) {
			return true
		}
	}
	return false
}

// Top returns the deepest folder that holds all the paths, which may be folders. It is
// relative if the working directory holds it.
func Top(paths []string) (top string) {
	for _, path := range paths {
		if !IsFolder(path) {
			path = filepath.Dir(path)
		}
		folder := Absolute(path)
		top = cmp.Or(top, folder)
		for !Holds(top, folder) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	if here, err := os.Getwd(); err == nil && Holds(here, top) {
		top, _ = filepath.Rel(here, top)
	}
	return top
}
