package files

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func open(path string, flag int, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(path, flag, mode)
}

// IsClosedPipe reports whether err came of writing to a reader that has left.
func IsClosedPipe(err error) bool {
	const errorNoData = syscall.Errno(232)
	return errors.Is(err, syscall.ERROR_BROKEN_PIPE) || errors.Is(err, errorNoData)
}

func copyOwner(*os.File, fs.FileInfo) bool { return false }
