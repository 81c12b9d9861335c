package files

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Set holds regular files, and knows each by whatever path or link leads to it.
// The zero value is empty.
type Set struct {
	// Files can only be compared in pairs, so they are first sorted by stamp.
	members map[stamp][]member
}

type stamp struct{ size, modified int64 }

type member struct {
	name string
	info fs.FileInfo
}

func stampOf(info fs.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// Add adds the file at path, if there is one.
func (s *Set) Add(path string) {
	if info, err := os.Stat(path); err == nil {
		s.AddInfo(path, info)
	}
}

// AddInfo adds a file under a name.
func (s *Set) AddInfo(name string, info fs.FileInfo) {
	if !info.Mode().IsRegular() {
		return
	}
	if s.members == nil {
		s.members = map[stamp][]member{}
	}
	s.members[stampOf(info)] = append(s.members[stampOf(info)], member{name, info})
}

// Find returns the name under which the file at path was added.
func (s *Set) Find(path string) (name string, found bool) {
	if info, err := os.Stat(path); err == nil {
		for _, m := range s.members[stampOf(info)] {
			if os.SameFile(m.info, info) {
				return m.name, true
			}
		}
	}
	return "", false
}

// SameOutput reports whether [Write] would replace one file for both paths,
// which need not exist yet.
func SameOutput(a, b string) bool {
	if !Replaces(a) || !Replaces(b) {
		return false
	}
	a, _, _ = resolve(a)
	b, _, _ = resolve(b)
	dirA, nameA := filepath.Split(a)
	dirB, nameB := filepath.Split(b)
	return nameA == nameB && SameFolder(dirA+".", dirB+".")
}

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
