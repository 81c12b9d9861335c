// Package channel carries what pandoc's protocol for filters has no room for,
// between our runner and a program that calls filter.Main: the names of the files
// and the places of nodes (places.go) one way, and diagnostics with their nodes the other.
//
// It uses only the environment and files, so it works when pandoc starts the
// program on the runner's behalf. Both hold fields in Go's quoted form. The
// variable has the path of the report, the output file and the input files. The
// report, which exists only if there is something to say, has a line for each
// diagnostic, and before them one with the program's input, in which their nodes are.
package channel

import (
	"strconv"
	"strings"
)

const (
	// variable is set to the fields, or to the path of a file that holds them.
	variable = "DJOT2PANDOC_FILTER_1"
	// longestValue keeps within what any system allows in the environment.
	longestValue = 8 << 10

	documentLine = "document"
)

func join(fields ...string) []byte {
	var line []byte
	for _, field := range fields {
		line = append(strconv.AppendQuote(line, field), ' ')
	}
	return line
}

func split(line string) (fields []string) {
	for {
		quoted, err := strconv.QuotedPrefix(line)
		if err != nil {
			return fields
		}
		field, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		fields, line = append(fields, field), strings.TrimPrefix(line[len(quoted):], " ")
	}
}
