package markup

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// startRecord is called once the files are added and their front matter is cut.
func (j *Job) startRecord(sources []Source) {
	r := j.Record
	if r == nil {
		return
	}
	*r = record.Record{Words: r.Words}
	for i, file := range j.files {
		root := &record.Item{Kind: record.Document, Range: record.Range{End: len(file.Text)}}
		if file.Start > 0 {
			root.Children = []*record.Item{{Kind: record.FrontMatter, Range: record.Range{End: file.Start - 1}, Parent: root}}
		}
		r.Files = append(r.Files, &record.File{Name: file.Name, Saved: sources[i].Text, Text: file.Text, Root: root})
	}
}

// surviveFrontMatter lets a reading that makes a record go on after a failure
// in front matter. The failure is returned at the end.
func (j *Job) surviveFrontMatter() {
	if j.Record == nil || j.failure == nil {
		return
	}
	if j.frontMatterFailure == nil {
		j.frontMatterFailure = j.failure
	}
	j.failure = nil
}

// finishRecord returns the result of a reading that reached the end.
func (j *Job) finishRecord(doc *ast.Document, warnings []diag.Diagnostic) (*ast.Document, []diag.Diagnostic, error) {
	if j.Record != nil {
		j.Record.Document = doc
	}
	if j.frontMatterFailure != nil {
		return nil, warnings, j.frontMatterFailure
	}
	return doc, warnings, nil
}

// RecordNode notes where a node was written that gets no item.
func (j *Job) RecordNode(node ast.Node, at Place) {
	if j.Record != nil {
		at = at.inInput()
		j.Record.AddPlace(node, record.Place{File: j.Record.Files[at.File.order], Range: record.Range{Start: at.Offset, End: at.End}})
	}
}

// Recorded takes the outermost items of a file or a metadata value, with
// offsets in file.Text.
func (j *Job) Recorded(file *File, items []*record.Item) {
	parent := j.Record.Files[file.order].Root
	if file.scalar != nil {
		if len(items) == 0 || len(parent.Children) == 0 {
			return
		}
		parent = addMetaValue(parent.Children[0], file, items)
	}
	for _, item := range items {
		item.Parent = parent
	}
	parent.Children = append(parent.Children, items...)
}

// addMetaValue moves items to where they are written in the front matter, and
// returns their parent. A value that an alias repeats is left out.
func addMetaValue(frontMatter *record.Item, value *File, items []*record.Item) *record.Item {
	move := func(r *record.Range) {
		if *r == (record.Range{}) {
			return
		}
		start := min(value.inputOffset(r.Start), frontMatter.End)
		end := start
		if !r.Empty() {
			end = min(value.inputOffset(r.End-1)+1, frontMatter.End)
		}
		*r = record.Range{Start: start, End: max(start, end)}
	}
	for _, outermost := range items {
		for item := range outermost.All() {
			for _, r := range [...]*record.Range{&item.Range, &item.Marker, &item.Closer, &item.Name} {
				move(r)
			}
			for _, ranges := range [...][]record.Range{item.Lines, item.Markers} {
				for i := range ranges {
					move(&ranges[i])
				}
			}
		}
	}
	added := &record.Item{Kind: record.MetaValue, Range: record.Range{Start: items[0].Start, End: items[len(items)-1].End}, Parent: frontMatter}
	i, repeated := slices.BinarySearchFunc(frontMatter.Children, added.Start, func(item *record.Item, start int) int { return item.Start - start })
	if !repeated {
		frontMatter.Children = slices.Insert(frontMatter.Children, i, added)
	}
	return added
}
