package comments

import (
	"context"
	"io"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// Render writes a visitor's comment as HTML. Each comment on a page has its own id.
func Render(ctx context.Context, w io.Writer, id, text string) error {
	p := pipeline.Untrusted("comment-" + id + "-")
	p.Transforms.Safe.NoImages = true
	return p.Run(ctx, pipeline.Job{Inputs: []pipeline.Input{{Reader: strings.NewReader(text)}}, Output: w})
}
