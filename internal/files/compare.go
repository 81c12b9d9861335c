package files

import (
	"bytes"
	"io"
	"os"
	"strings"
)

// IsRegular reports whether path leads to a regular file.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// CanReread reports whether another reader of path gets the same from its start, as
// it does not from a pipe or from standard input.
func CanReread(path string) bool {
	return IsRegular(path) && path != "/dev/stdin" && !strings.HasPrefix(path, "/dev/fd/") && !strings.HasPrefix(path, "/proc/")
}

// IsStream reports whether path leads to something to read, but not to [CanReread].
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !CanReread(path)
}

// IsFolder reports whether path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// SameContent reports whether two files can be read, and hold the same bytes.
func SameContent(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	if os.SameFile(infoA, infoB) {
		return true
	}
	fileA, err := os.Open(a)
	if err != nil {
		return false
	}
	defer fileA.Close()
	fileB, err := os.Open(b)
	if err != nil {
		return false
	}
	defer fileB.Close()
	return sameBytes(fileA, fileB, infoA.Size())
}

// sameBytes reads in pieces, since a file may be a film.
func sameBytes(a, b io.Reader, size int64) bool {
	const pieceSize = 256 << 10
	pieceA, pieceB := make([]byte, min(size, pieceSize)), make([]byte, min(size, pieceSize))
	for ; size > 0; size -= pieceSize {
		n := min(size, pieceSize)
		_, errA := io.ReadFull(a, pieceA[:n])
		_, errB := io.ReadFull(b, pieceB[:n])
		if errA != nil || errB != nil || !bytes.Equal(pieceA[:n], pieceB[:n]) {
			return false
		}
	}
	return true
}
