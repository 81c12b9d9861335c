// Include fills a code block from a source file, so that the document cannot
// fall behind the code:
//
//	{include="main.go" lines="10-20"}
//	``` go
//	```
//
// The path is relative to the working directory. The lines are optional, and
// may also be given as "10", "10-" or "-20". The filter reads any file that the
// document names, so use it only on documents that you trust.
package main

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() { filter.Main(filter.Walk{CodeBlock: include}) }

func include(_ *filter.BlockCursor, code *ast.CodeBlock) error {
	path, ok := code.Lookup("include")
	if !ok {
		return nil
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text := strings.TrimSuffix(strings.ReplaceAll(string(source), "\r\n", "\n"), "\n")
	if lines, ok := code.Lookup("lines"); ok {
		if text, err = cutLines(text, lines); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	code.Text = text
	code.Unset("include")
	code.Unset("lines")
	return nil
}

func cutLines(text, span string) (string, error) {
	lines := strings.Split(text, "\n")
	from, to, isRange := strings.Cut(span, "-")
	if !isRange {
		to = from
	}
	first, errFirst := strconv.Atoi(cmp.Or(from, "1"))
	last, errLast := strconv.Atoi(cmp.Or(to, strconv.Itoa(len(lines))))
	if errFirst != nil || errLast != nil || first < 1 || first > last || last > len(lines) {
		return "", fmt.Errorf("lines=%q is not a range within 1-%d", span, len(lines))
	}
	return strings.Join(lines[first-1:last], "\n"), nil
}
