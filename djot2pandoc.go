// Package djot2pandoc converts [Djot] to HTML in one call: [HTML] for your own
// text, and [UntrustedHTML] for a stranger's.
//
// The packages below it read Djot and Markdown into Pandoc's document model, run
// filters over it, and write HTML, Djot or Pandoc JSON:
//
//   - [pipeline] does a whole conversion, with files, options and warnings.
//   - [github.com/djot2pandoc/djot2pandoc/site] builds many pages that link to
//     each other, from any [io/fs.FS].
//   - [github.com/djot2pandoc/djot2pandoc/filter] changes a document, in your
//     program or as a pandoc filter.
//   - [github.com/djot2pandoc/djot2pandoc/ast] is the document: Pandoc's tree,
//     node for node.
//   - [reader], [github.com/djot2pandoc/djot2pandoc/writer] and
//     [github.com/djot2pandoc/djot2pandoc/pandocjson] are the single stages.
//   - [github.com/djot2pandoc/djot2pandoc/formatter] tidies Djot source.
//   - [github.com/djot2pandoc/djot2pandoc/cli] is the command filter-runner, with
//     your filters compiled in.
//
// The manual is in the folder docs of the repository.
//
// [Djot]: https://djot.net
package djot2pandoc

import (
	"context"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// HTML converts Djot that you trust to an HTML fragment. Raw HTML, attributes and
// URLs pass through as they are. For warnings or a whole page, use a
// [pipeline.Pipeline].
func HTML(djot string) (string, error) {
	return convert(pipeline.Pipeline{Reader: pipeline.Markup{Format: reader.Djot()}}, djot)
}

// UntrustedHTML converts a stranger's Djot, such as a comment, to an HTML fragment
// that is safe to put in your page. Its identifiers start with idPrefix, so give
// each text on a page its own. [pipeline.Untrusted] lists the limits, and lets you
// change them.
func UntrustedHTML(djot, idPrefix string) (string, error) {
	return convert(pipeline.Untrusted(idPrefix), djot)
}

func convert(p pipeline.Pipeline, djot string) (string, error) {
	var html strings.Builder
	job := pipeline.Job{Inputs: []pipeline.Input{{Name: "<text>", Reader: strings.NewReader(djot)}}, Output: &html}
	if err := p.Run(context.Background(), job); err != nil {
		return "", err
	}
	return html.String(), nil
}
