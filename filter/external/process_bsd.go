//go:build unix && !linux

package external

import "syscall"

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// strays would return the processes below pid that have left its group, which
// only Linux lists.
func strays(int) []int { return nil }
