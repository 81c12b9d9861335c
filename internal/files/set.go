package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// ErrOverwrites is the cause of the errors of [Set.Guard].
var ErrOverwrites = errors.New("refusing to overwrite the input")

// Set holds the regular files that a run reads, and knows each by whatever path or link
// leads to it. The zero value is empty. Many goroutines may use it at once.
type Set struct {
	mutex sync.Mutex
	// Files can only be compared in pairs, so they are first sorted by stamp.
	members map[stamp][]member
}

type stamp struct{ size, modified int64 }

type member struct {
	name string
	info fs.FileInfo
}

func stampOf(info fs.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// Add adds the file at each path, if there is one.
func (s *Set) Add(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			s.AddInfo(path, info)
		}
	}
}

// AddInfo adds a file under a name.
func (s *Set) AddInfo(name string, info fs.FileInfo) {
	if !info.Mode().IsRegular() {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.members == nil {
		s.members = map[stamp][]member{}
	}
	if alike := s.members[stampOf(info)]; !slices.ContainsFunc(alike, func(m member) bool { return m.name == name }) {
		s.members[stampOf(info)] = append(alike, member{name, info})
	}
}

// Guard is the rule that no output replaces what the run reads. It returns a
// *diag.Diagnostic if output leads to a file of the set.
func (s *Set) Guard(output string) error {
	info, err := os.Stat(output)
	if err != nil {
		return nil // there is nothing to lose
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, m := range s.members[stampOf(info)] {
		if os.SameFile(m.info, info) {
			return &diag.Diagnostic{Severity: diag.Error, File: output, Message: ErrOverwrites.Error() + " " + m.name, Err: ErrOverwrites}
		}
	}
	return nil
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
