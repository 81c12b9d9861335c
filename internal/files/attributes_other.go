//go:build !linux

package files

// copyAttributes reports failure, since only on Linux can package syscall reach a
// file's access list.
func copyAttributes(_, _ string) bool { return false }
