package pandocjson

import (
	"fmt"
	"strconv"
	"strings"
)

// Version is a version of Pandoc's API, which fixes the shape of the JSON.
type Version uint8

// The supported versions.
const (
	API123 Version = iota // pandoc 3
	API122                // pandoc 2.11 to 2.19
)

// ParseVersion reads "1.23" or "1.22". Further numbers, as in "1.23.1", are
// allowed, since they do not change the JSON. The error is a *[VersionError].
func ParseVersion(text string) (Version, error) {
	for _, version := range [...]Version{API123, API122} {
		if rest, ok := strings.CutPrefix(text, version.String()); ok && isVersionTail(rest) {
			return version, nil
		}
	}
	return 0, &VersionError{Found: text}
}

func isVersionTail(text string) bool {
	numbers := strings.Split(text, ".")
	for _, number := range numbers[1:] {
		if _, err := strconv.ParseUint(number, 10, 64); err != nil {
			return false
		}
	}
	return numbers[0] == ""
}

// String returns "1.23" or "1.22".
func (v Version) String() string {
	switch v {
	case API123:
		return "1.23"
	case API122:
		return "1.22"
	}
	return fmt.Sprintf("Version(%d)", uint8(v))
}
