package pandocjson

import (
	"fmt"
	"strconv"
	"strings"
)

// DecodeError says where the input stops being a Pandoc document.
type DecodeError struct {
	// Path leads to the value at fault, as in "blocks[3].c[1]". It is empty
	// for the document as a whole.
	Path string
	// Offset is the number of bytes up to the fault. For well-formed JSON of
	// the wrong shape, that includes the unexpected token.
	Offset int64
	// Err is the cause, which may be a *[LimitError] or a *[VersionError].
	Err error
}

func (e *DecodeError) Error() string {
	return fmt.Sprintf("%s%v (at byte %d)", pathPrefix(e.Path), e.Err, e.Offset)
}

func (e *DecodeError) Unwrap() error { return e.Err }

// EncodeError says which part of a tree has no JSON form.
type EncodeError struct {
	// Path is where the part would stand in the JSON, as in "blocks[3].c[1]".
	Path string
	Err  error
}

func (e *EncodeError) Error() string { return fmt.Sprintf("%s%v", pathPrefix(e.Path), e.Err) }

func (e *EncodeError) Unwrap() error { return e.Err }

// Limit names a field of [DecodeOptions] that bounds the input.
type Limit string

// The limits.
const (
	SizeLimit  Limit = "MaxSize"
	DepthLimit Limit = "MaxDepth"
)

// LimitError reports input that is too large or too deeply nested.
type LimitError struct {
	Limit Limit
	Max   int64 // the value that was exceeded
}

func (e *LimitError) Error() string {
	if e.Limit == SizeLimit {
		return fmt.Sprintf("the JSON is larger than the size limit of %d bytes", e.Max)
	}
	return fmt.Sprintf("the document is nested deeper than the nesting limit of %d", e.Max)
}

// VersionError reports a version of Pandoc's API that is not supported.
type VersionError struct {
	Found string // such as "1.20"
}

func (e *VersionError) Error() string {
	return fmt.Sprintf("unsupported Pandoc API version %s: want 1.23 (pandoc 3) or 1.22 (pandoc 2.11 to 2.19)", quoteStart(e.Found))
}

// pathPrefix leaves out the middle of a path too long to read.
func pathPrefix(path string) string {
	const kept = 50
	switch {
	case path == "":
		return ""
	case len(path) > 3*kept:
		return strings.ToValidUTF8(path[:kept]+"…"+path[len(path)-kept:], "") + ": "
	}
	return path + ": "
}

// quoteStart quotes as much of a text from the input as suits a message.
func quoteStart(text string) string {
	const kept = 40
	if len(text) > kept {
		text = strings.ToValidUTF8(text[:kept], "") + "…"
	}
	return strconv.Quote(text)
}

// appendKey adds an object's key to a path, in brackets unless it is a word.
func appendKey(path []byte, key string) []byte {
	const wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if key == "" || strings.Trim(key, wordCharacters) != "" {
		return fmt.Appendf(path, "[%q]", key)
	}
	if len(path) > 0 {
		path = append(path, '.')
	}
	return append(path, key...)
}
