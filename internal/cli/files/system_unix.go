//go:build unix

package files

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// IsClosedPipe reports whether err came of writing to a reader that has left.
func IsClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// copyOwner does what the user may: only root can give a file away.
func copyOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
