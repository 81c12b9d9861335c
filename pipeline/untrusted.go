package pipeline

import (
	"cmp"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Untrusted returns the pipeline that makes an HTML fragment of a stranger's
// Djot, such as a comment. It takes 64 KiB, nested 32 deep; reads no front matter
// or citations, so that all is text; applies [transform.Safe] and marks links as
// not endorsed; and starts identifiers with idPrefix, by default "user-". Give
// each text on a page its own prefix.
//
// The result is an ordinary value, whose limits and Safe options can be changed.
// All of the above still holds with another Reader, such as one for Markdown.
func Untrusted(idPrefix string) Pipeline {
	return Pipeline{
		Reader: Markup{}, TextOnly: true, MaxSize: 64 << 10, MaxDepth: 32,
		Transforms: Transforms{IDPrefix: cmp.Or(idPrefix, "user-"), Safe: &transform.SafeOptions{NoFollow: true}},
		Writer:     HTML{},
	}
}

// textOnly returns format without front matter and citations.
func textOnly(format reader.Format) reader.Format {
	for extension := range format.Extensions() {
		if extension == "citations" || strings.HasSuffix(extension, "_metadata_block") {
			format, _ = format.With("-" + extension) // it is one of the format's own
		}
	}
	return format
}
