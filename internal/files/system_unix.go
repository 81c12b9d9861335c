//go:build unix

package files

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// open is [os.OpenFile] without the seven system calls with which that tries to
// make the file pollable.
func open(path string, flag int, mode fs.FileMode) (*os.File, error) {
	for {
		fd, err := syscall.Open(path, flag|syscall.O_CLOEXEC, uint32(mode))
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
	}
}

// IsClosedPipe reports whether err came of writing to a reader that has left.
func IsClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// copyOwner reports whether it could: only root can give a file away.
func copyOwner(file *os.File, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return ok && file.Chown(int(stat.Uid), int(stat.Gid)) == nil
}
