package workspace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// Section is a heading and what lies under it.
type Section struct {
	record.Range
	Heading     record.Range
	Title       string
	Subsections []Section
}

// Outline returns the file's sections. One ends before the next heading of its
// level or above, or with the block that its heading is in.
func (f *File) Outline() []Section { return sectionsIn(f.Root.Children) }

func sectionsIn(blocks []*record.Item) (sections []Section) {
	for i := 0; i < len(blocks); i++ {
		item := blocks[i]
		if item.Kind != record.Heading {
			if item.Kind.IsBlock() && item.Kind != record.FrontMatter && item.Kind != record.Paragraph {
				sections = append(sections, sectionsIn(item.Children)...)
			}
			continue
		}
		next := i + 1
		for next < len(blocks) && (blocks[next].Kind != record.Heading || levelOf(blocks[next]) > levelOf(item)) {
			next++
		}
		body := blocks[i:next]
		for next < len(blocks) && body[len(body)-1].Kind == record.BlockAttributes && body[len(body)-1].Target == blocks[next] {
			body = body[:len(body)-1]
		}
		whole := record.Range{Start: item.Start, End: body[len(body)-1].End}
		sections = append(sections, Section{whole, item.Range, titleOf(item), sectionsIn(body[1:])})
		i = next - 1
	}
	return sections
}

func levelOf(heading *record.Item) int { return heading.Marker.End - heading.Marker.Start }

func titleOf(heading *record.Item) string {
	return cmp.Or(strings.TrimSpace(heading.Value), strings.Repeat("#", levelOf(heading)))
}

// Folds returns the ranges that an editor may hide but for their first line.
func (f *File) Folds() (folds []record.Range) {
	add := func(r record.Range) {
		if strings.Contains(r.Of(f.Text), "\n") {
			folds = append(folds, r)
		}
	}
	var addSections func([]Section)
	addSections = func(sections []Section) {
		for _, section := range sections {
			add(section.Range)
			addSections(section.Subsections)
		}
	}
	addSections(f.Outline())
	for item := range f.Root.All() {
		switch item.Kind {
		case record.FrontMatter, record.CodeBlock, record.Quote, record.Div, record.ListItem, record.Table, record.Footnote, record.BlockAttributes:
			add(item.Range)
		}
	}
	slices.SortStableFunc(folds, func(a, b record.Range) int { return a.Start - b.Start })
	return folds
}
