package external

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Pipe runs a program on PATH with input as its standard input, and returns its
// standard output. No shell is involved. If the program fails, the error names it
// and has the end of its standard error, which is otherwise dropped. The end of
// ctx stops it and all that it started.
func Pipe(ctx context.Context, input, program string, args ...string) (string, error) {
	var stdout strings.Builder
	var stderr complaint
	err := process{path: program, args: args, stdin: strings.NewReader(input), stdout: &stdout, stderr: &stderr}.run(ctx)
	if err != nil {
		return "", fmt.Errorf("%s: %w", program, stderr.addTo(err))
	}
	return stdout.String(), nil
}

// A complaint keeps the end of a standard error that nobody sees, in case the program fails.
type complaint struct {
	text  []byte
	isCut bool
}

func (c *complaint) Write(data []byte) (int, error) {
	const most = 1000
	if c.text = append(c.text, data...); len(c.text) > most {
		c.text, c.isCut = c.text[len(c.text)-most:], true
	}
	return len(data), nil
}

func (c *complaint) addTo(err error) error {
	text := strings.TrimSpace(strings.ToValidUTF8(string(c.text), ""))
	if text == "" {
		return err
	} else if c.isCut {
		text = "…" + text
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return &Error{failure.Filter, failure.Cause, fmt.Errorf("%w: %s", failure.Err, text)}
	}
	return fmt.Errorf("%w: %s", err, text)
}
