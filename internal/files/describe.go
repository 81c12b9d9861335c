package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// Cause returns err without the system call and the path, which may be that of a
// temporary file.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// Cannot returns the error for a failure to "read" or "write" a file.
func Cannot(verb, file string, err error) *diag.Diagnostic {
	cause := Cause(err)
	return &diag.Diagnostic{Severity: diag.Error, File: file, Message: "cannot " + verb + ": " + cause.Error(), Err: cause}
}

// Fault returns the error for a file as a whole. It keeps the cause that %w names.
func Fault(file, format string, args ...any) *diag.Diagnostic {
	err := fmt.Errorf(format, args...)
	return &diag.Diagnostic{Severity: diag.Error, File: file, Message: err.Error(), Err: errors.Unwrap(err)}
}

// FormatSize returns a number of bytes in the largest unit that is exact.
func FormatSize(bytes int64) string {
	unit := "bytes"
	for _, letter := range "KMGT" {
		if bytes%1024 != 0 {
			break
		}
		bytes, unit = bytes/1024, string(letter)+"iB"
	}
	return fmt.Sprint(bytes, " ", unit)
}
