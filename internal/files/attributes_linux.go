package files

import (
	"errors"
	"maps"
	"strings"
	"syscall"
)

// copyAttributes gives the file to exactly the extended attributes of the file from,
// and reports whether it could. The access list is one of them.
func copyAttributes(to, from string) bool {
	want, err := attributesOf(from)
	if err != nil {
		return false
	}
	inherited, err := attributesOf(to)
	if err != nil || maps.Equal(inherited, want) {
		return err == nil
	}
	for name := range inherited {
		if _, isWanted := want[name]; !isWanted && syscall.Removexattr(to, name) != nil {
			return false
		}
	}
	for name, value := range want {
		if syscall.Setxattr(to, name, []byte(value), 0) != nil {
			return false
		}
	}
	return true
}

func attributesOf(path string) (map[string]string, error) {
	size, err := syscall.Listxattr(path, nil)
	if errors.Is(err, syscall.ENOTSUP) || err == nil && size == 0 {
		return nil, nil
	}
	buffer := make([]byte, 64<<10) // the kernel's limit for the list and for a value
	if size, err = syscall.Listxattr(path, buffer); err != nil {
		return nil, err
	}
	attributes := map[string]string{}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		if size, err = syscall.Getxattr(path, name, buffer); err != nil {
			return nil, err
		}
		attributes[name] = string(buffer[:size])
	}
	return attributes, nil
}
