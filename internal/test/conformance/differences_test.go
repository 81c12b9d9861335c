package conformance

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/djottest"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

var (
	noteReferenceID    = regexp.MustCompile(` id="fnref\d+"`)
	paragraphTag       = regexp.MustCompile(`</?p>`)
	imageWithoutSource = regexp.MustCompile(`<img alt="[^"]*"((?: (?:class|id|k|title)="[^"]*")*)>`)
	headingInSection   = regexp.MustCompile(`<section([^>]*)>\n<(h\d)([^>]*)>`)
	nestedInItem       = regexp.MustCompile(`(?s)<li>.*<(blockquote|div|dl)\b.*</li>`)
)

// forgive removes from a page the differences that are too common to pin, as they
// would hide others.
func forgive(page string) string {
	// djot.js repeats the id on every use of a footnote.
	page = noteReferenceID.ReplaceAllString(page, "")
	// It drops <p> at any depth within a tight item, not just from the item's
	// own paragraphs.
	page = nestedInItem.ReplaceAllStringFunc(page, func(items string) string { return paragraphTag.ReplaceAllString(items, "") })
	// It omits the alt text if the reference is undefined.
	page = imageWithoutSource.ReplaceAllString(page, "<img$1>")
	// It leaves a heading's classes and keys on the heading, where the reference
	// examples and pandoc's sections have them on the section.
	return sortAttributes(headingInSection.ReplaceAllString(page, "<section$1$3>\n<$2>"))
}

func ourPage(t *testing.T, text string) string {
	return forgive(normalize(toHTML(t, read(t, reader.DjotStrict(), text))))
}

// difference is a line of testdata/differences.txt.
type difference struct {
	documents           int
	input, ours, theirs string
}

const differenceLine = "%d %q %q %q"

func (d difference) String() string {
	return fmt.Sprintf(differenceLine, d.documents, d.input, d.ours, d.theirs)
}

func pinnedDifferences(t *testing.T) map[string]difference {
	pinned := map[string]difference{}
	for line := range strings.Lines(testenv.ReadFile(t, "testdata/differences.txt")) {
		if line == "\n" || line[0] == '#' {
			continue
		}
		var d difference
		if _, err := fmt.Sscanf(line, differenceLine, &d.documents, &d.input, &d.ours, &d.theirs); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		pinned[d.input] = d
	}
	return pinned
}

// This needs no djot.js.
func TestOurSideOfTheDifferences(t *testing.T) {
	for input, d := range pinnedDifferences(t) {
		if got := ourPage(t, input); got != d.ours {
			t.Errorf("%q\n got %q\nwant %q", input, got, d.ours)
		}
	}
}

// Each document whose HTML differs is shrunk to the cause, which must be pinned.
// The documents are counted too, since a new cause could shrink to an old one.
func TestSoupAgainstDjotJS(t *testing.T) {
	testenv.Slow(t)
	pages, pinned := comparer(t), pinnedDifferences(t)
	known := map[string]bool{}
	differs := func(text string) bool {
		if _, ok := known[text]; !ok {
			ours, theirs := pages(text)
			known[text] = ours != theirs
		}
		return known[text]
	}
	counts := map[string]int{}
	for input := range pinned {
		counts[input] = 0
	}
	for _, generate := range []func(*rand.Rand) string{djottest.InlineSoup, djottest.BlockSoup} {
		r := rand.New(rand.NewPCG(1, 2))
		for range 1500 {
			if text := generate(r); differs(text) {
				counts[djottest.Shrink(text, differs)]++
			}
		}
	}
	for input, count := range counts {
		ours, theirs := pages(input)
		if got := (difference{count, input, ours, theirs}); got != pinned[input] {
			t.Errorf("\n found %v\npinned %v", got, pinned[input])
		}
	}
}
