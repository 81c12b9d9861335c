package shapes_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/test/shapes"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// These tests hold the bounds of docs/limits.md against all that is allocated,
// which is more than is ever in use at once.

const smallLimit = 64 << 10

type counter struct{ bytes int }

func (c *counter) Write(data []byte) (int, error) {
	c.bytes += len(data)
	return len(data), nil
}

// costly returns a pipeline with every option that adds to a document.
func costly(t *testing.T, from string, to pipeline.Writer, maxSize int64) pipeline.Pipeline {
	if _, isHTML := to.(pipeline.HTML); isHTML {
		to = pipeline.HTML{Standalone: true}
	}
	return pipeline.Pipeline{
		Reader: readerNamed(t, from), MaxSize: maxSize, Writer: to, Filters: []filter.Filter{crossref.New(crossref.Options{})},
		Transforms: pipeline.Transforms{TOC: true, TOCDepth: 6, NumberSections: true, IDPrefix: "user-", Safe: &transform.SafeOptions{}},
	}
}

func checkSmall(t *testing.T, name string, p pipeline.Pipeline, text string) {
	t.Helper()
	var out counter
	if allocated, _ := convert(t, p, text, &out); len(text) > smallLimit || allocated > 100e6 || out.bytes > 10e6 {
		t.Errorf("%s as %s: %d bytes allocated and %d written for %d", name, p.Writer.Format(), allocated, out.bytes, len(text))
	}
}

func TestBoundsUnderASmallLimit(t *testing.T) {
	testenv.Slow(t)
	r := rand.New(rand.NewPCG(1, 2))
	next := r.IntN(len(contents))
	for _, reuse := range reuses {
		for _, from := range []string{"djot+implicit_figures", "markdown+citations+implicit_figures", "djot+sourcepos"} {
			next++
			content, to := contents[next%len(contents)], writers()[r.IntN(len(writers()))]
			checkSmall(t, fmt.Sprintf("%q in %.60q of %s", content, reuse, from), costly(t, from, to, smallLimit), swelling(r, reuse, content, smallLimit))
		}
	}
	for _, reuse := range crossReferences {
		for _, target := range []string{"html", "json", "latex", "typst"} {
			next++
			content, p := contents[next%len(contents)], costly(t, "djot", writers()[r.IntN(len(writers()))], smallLimit)
			p.Target = target
			checkSmall(t, fmt.Sprintf("%q in %.60q for %s", content, reuse, target), p, swelling(r, reuse, content, smallLimit))
		}
	}
	for i, text := range swellingJSON(smallLimit) {
		for _, to := range writers() {
			checkSmall(t, fmt.Sprint("JSON ", i), costly(t, "json", to, smallLimit), text)
		}
	}
	lazy := strings.Repeat("> ", 500) + strings.Repeat("a\n", 32_000)
	checkSmall(t, "lazy lines", costly(t, "djot", pipeline.Djot{}, smallLimit), lazy)
	nested := strings.Repeat("[@a ", 200) + strings.Repeat("b\n", 32_000) + strings.Repeat("]", 200)
	checkSmall(t, "citations", costly(t, "djot+sourcepos", pipeline.JSON{}, smallLimit), nested)
	checkSmall(t, "headings", costly(t, "markdown", pipeline.JSON{}, smallLimit), strings.Repeat("#\n", smallLimit/2))
}

func TestWhatOnceRanOutOfMemoryIsRefused(t *testing.T) {
	uses := strings.Repeat("[^a]", 4000) + "\n\n[^a]: "
	for name, text := range map[string]string{
		"cells in a note": uses + strings.Repeat("|", 8000),
		"words in a note": uses + strings.Repeat("x ", 4000),
		"aliases":         "---\na: &a " + strings.Repeat("x ", 4000) + "\nb:\n" + strings.Repeat("- *a\n", 4000) + "---\n",
		"quotes in a URL": strings.Repeat("[a][r]", 900) + "\n\n[r]: /" + strings.Repeat(`"`, 30_000),
	} {
		for _, from := range []string{"djot", "markdown"} {
			for maxSize, most := range map[int64]uint64{smallLimit: 100e6, 0: 500e6} {
				if allocated, refused := convert(t, costly(t, from, pipeline.HTML{}, maxSize), text, io.Discard); !refused || allocated > most {
					t.Errorf("%s in %s under the limit %d: %d bytes allocated, refused: %v", name, from, maxSize, allocated, refused)
				}
			}
		}
	}
}

func TestCopiesByFiltersAreRefused(t *testing.T) {
	const many = 12_000
	words, long, figures := strings.Repeat("a ", many), strings.Repeat("a", 2*many), shapes.Shape{Pattern: "«![](a){#fig:№}\n\n»"}.Text(many/3)
	for name, text := range map[string]string{
		"a heading":          "{#sec:a .unnumbered}\n# " + words + "\n\n" + strings.Repeat("@sec:a ", many),
		"one citation":       "{#sec:a .unnumbered}\n# " + words + "\n\n[" + strings.Repeat("@sec:a; ", many) + "@sec:a]",
		"lists":              figures + strings.Repeat("::: list-of-figures\n:::\n\n", many/3),
		"a tag":              "$$`\\tag{" + words + "}`{#eq:a}" + strings.Repeat(" @eq:a", many),
		"a word":             "---\ncrossref: {fig: " + long + "}\n---\n" + figures,
		"a chapter's number": "---\nchapters: true\n---\n{number=" + long + "}\n# A\n\n" + figures,
	} {
		if allocated, refused := convert(t, costly(t, "djot", pipeline.HTML{}, 2*smallLimit), text, io.Discard); !refused || allocated > 100e6 {
			t.Errorf("%s: %d bytes allocated, refused: %v", name, allocated, refused)
		}
	}
	contents := pipeline.Pipeline{MaxExpansion: 1000, Transforms: pipeline.Transforms{TOC: true}}
	if _, refused := convert(t, contents, "# "+words, io.Discard); !refused {
		t.Error("the table of contents is not charged")
	}
}

func TestASharedNoteIsFarFromTheLimit(t *testing.T) {
	table := func(cells int) string {
		return "|a|b|\n|-|-|\n" + strings.Repeat("|1[^n]|2[^n]|\n", cells/2) + "\n[^n]: " + strings.Repeat("As _measured_ in the field. ", 12)
	}
	for _, from := range []string{"djot", "markdown"} {
		for maxSize, cells := range map[int64]int{smallLimit: 1000, 0: 10_000} {
			if _, refused := convert(t, costly(t, from, pipeline.JSON{}, maxSize), table(cells), io.Discard); refused {
				t.Errorf("%d cells in %s are refused under the limit %d", cells, from, maxSize)
			}
		}
	}
}

func TestLongDjotWaitsForApprovalWithoutBeingHeld(t *testing.T) {
	text := swellingJSON(2 * smallLimit)[0]
	p := pipeline.Pipeline{Reader: pipeline.JSON{}, Writer: pipeline.Djot{}}
	var direct, approved counter
	convert(t, p, text, &direct)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := p.Run(t.Context(), pipeline.Job{
		Inputs: []pipeline.Input{{Reader: strings.NewReader(text)}},
		Output: &approved,
		Approve: func() error {
			if approved.bytes > 0 {
				t.Error("there is output before the last approval")
			}
			return nil
		},
	})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err != nil || approved != direct || allocated > uint64(direct.bytes) {
		t.Errorf("error %v; wrote %d bytes of %d, and allocated %d", err, approved.bytes, direct.bytes, allocated)
	}
}
