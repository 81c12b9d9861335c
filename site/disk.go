package site

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// disk is the files under a folder of the operating system. Unlike [os.DirFS] it takes
// every name that the system does.
type disk string

func (d disk) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

func (d disk) Open(name string) (fs.File, error)          { return os.Open(d.path(name)) }
func (d disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(d.path(name)) }
func (d disk) Lstat(name string) (fs.FileInfo, error)     { return os.Lstat(d.path(name)) }
func (d disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.path(name)) }
func (d disk) ReadLink(name string) (string, error)       { return os.Readlink(d.path(name)) }

// OpenDisk is [Open] for the operating system's files and paths.
func OpenDisk(opts Options) *Site {
	root := filepath.VolumeName(files.Absolute(orWorkingDirectory(opts.Inputs)[0])) + string(filepath.Separator)
	l := lister{Site: &Site{opts: opts, fsys: disk(root)}, join: filepath.Join}
	l.nameOf = func(name string) string {
		if below, err := filepath.Rel(root, files.Absolute(name)); err == nil {
			return filepath.ToSlash(below)
		}
		return "" // on another drive
	}
	if opts.OutputDir != "" {
		l.published = disk(opts.OutputDir)
		l.isOutputDir = func(name string) bool { return files.SameFolder(disk(root).path(name), opts.OutputDir) }
	}
	l.list()
	l.Top = disk(root).path(l.top)
	return l.Site
}

func (s *Site) isOnDisk() bool {
	_, ok := s.fsys.(disk)
	return ok
}

// diskPath returns the operating system's path for a name in the site's file system,
// from the working directory if it is below that. It is not ok for other file systems.
func (s *Site) diskPath(name string) (_ string, ok bool) {
	root, ok := s.fsys.(disk)
	if below := relative(s.dir, name); ok && !isOutside(below) {
		return filepath.FromSlash(below), true
	}
	return root.path(name), ok
}

// label returns what messages call a file.
func (s *Site) label(name string) string {
	if onDisk, ok := s.diskPath(name); ok {
		return onDisk
	}
	return relative(s.dir, name)
}

// followLinks returns name with every symbolic link in it replaced by its target.
func followLinks(fsys fs.FS, name string) (string, error) {
	done, rest := ".", name
	for links := 0; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		next := path.Join(done, step)
		info, err := fs.Lstat(fsys, next)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			done = next
			continue
		}
		target, err := fs.ReadLink(fsys, next)
		if err != nil {
			return "", err
		}
		if links++; links > 40 {
			return "", errors.New("too many levels of symbolic links")
		}
		if target = filepath.ToSlash(target[len(filepath.VolumeName(target)):]); path.IsAbs(target) {
			done = "."
		}
		rest = target + "/" + rest
	}
	return done, nil
}
