package external

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// strays returns the processes below pid that have left its group, as the
// child of a timeout command does. One that leads a group is given as -group, which
// also covers the children that it starts from now on.
func strays(pid int) []int {
	var found []int
	for queue := []int{pid}; len(queue) > 0; queue = queue[1:] {
		switch group, err := syscall.Getpgid(queue[0]); {
		case err != nil || group == pid:
		case group == queue[0]:
			found = append(found, -group)
		default:
			found = append(found, queue[0])
		}
		lists, _ := filepath.Glob("/proc/" + strconv.Itoa(queue[0]) + "/task/*/children")
		for _, list := range lists {
			children, _ := os.ReadFile(list) // a process that has ended has none
			for field := range strings.FieldsSeq(string(children)) {
				if child, err := strconv.Atoi(field); err == nil {
					queue = append(queue, child)
				}
			}
		}
	}
	return found
}
