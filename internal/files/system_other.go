//go:build !unix && !windows

package files

import (
	"io/fs"
	"os"
)

func open(path string, flag int, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(path, flag, mode)
}

// IsClosedPipe is false: WebAssembly has no pipes.
func IsClosedPipe(error) bool { return false }

func copyOwner(*os.File, fs.FileInfo) bool { return false }
