package workspace

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// document is one reading of a file, or of all the files of a book.
type document struct {
	project
	sources []reader.Source
	files   []*File
	record  record.Record
	// faults are the reader's warnings and any error.
	faults []diag.Diagnostic
	// identifiers has the first Identifier, or the Heading, of each.
	identifiers map[string]place
	// outline is made on demand, with outlineMeta as the metadata.
	outline     *crossref.Outline
	outlineMeta ast.MetaMap
}

// File is the record of a file, with an index of the names in it.
type File struct {
	*record.File
	doc      *document
	mentions []mention
	headings []*record.Item
	// identifiers are those that the file would have if it were read alone, by
	// which links reach it first.
	identifiers map[string]*record.Item
}

// place is an item and its file.
type place struct {
	file *File
	item *record.Item
}

// Location is a part of a file.
type Location struct {
	File *File
	record.Range
}

// Siblings returns all the files of the file's document.
func (f *File) Siblings() []*File { return f.doc.files }

// Format returns the format in which the file is read.
func (f *File) Format() reader.Format { return f.doc.format }

func readDocument(ctx context.Context, p project, sources []reader.Source) *document {
	doc := &document{project: p, sources: sources, identifiers: map[string]place{}}
	_, warnings, err := reader.Parse(ctx, reader.Options{Format: p.format, Record: &doc.record}, sources...)
	doc.faults = warnings
	if failure, ok := errors.AsType[*diag.Diagnostic](err); ok {
		doc.faults = append(doc.faults, *failure)
	}
	for _, source := range sources {
		// A file that is not text has no record.
		file := &File{}
		if i := slices.IndexFunc(doc.record.Files, func(f *record.File) bool { return f.Name == source.Name }); i >= 0 {
			file.File = doc.record.Files[i]
		} else {
			file = plainFile(source.Name, source.Text)
		}
		file.doc, file.identifiers = doc, map[string]*record.Item{}
		file.index()
		doc.files = append(doc.files, file)
	}
	return doc
}

func (d *document) file(path string) *File {
	if i := slices.IndexFunc(d.files, func(f *File) bool { return f.Name == path }); i >= 0 {
		return d.files[i]
	}
	return nil
}

// fileOf returns the file that an item is in.
func (d *document) fileOf(item *record.Item) *File {
	for item.Parent != nil {
		item = item.Parent
	}
	return d.files[slices.IndexFunc(d.files, func(f *File) bool { return f.Root == item })]
}

func (f *File) define(id string, item *record.Item) {
	if f.identifiers[id] == nil {
		f.identifiers[id] = item
	}
	if f.doc.identifiers[id].item == nil {
		f.doc.identifiers[id] = place{f, item}
	}
}

func (f *File) index() {
	if isMarkdown(f.Name) {
		f.indexMarkdown()
		return
	}
	var taken ident.Set
	identified := map[*record.Item]bool{}
	for item := range f.Root.All() {
		f.addMentions(item)
		switch item.Kind {
		case record.Heading:
			f.headings = append(f.headings, item)
		case record.Identifier:
			f.define(item.Value, item)
			taken.Add(item.Value)
			if element := owner(item); element.Kind == record.Heading {
				identified[element] = true
			}
		case record.Raw, record.CodeBlock:
			if strings.HasPrefix(item.Value, "=html") || item.Kind == record.Raw && strings.HasPrefix(item.Value, "html") {
				for id := range ident.InRawHTML(item.Of(f.Text)) {
					f.define(id, item)
				}
				f.addEmbeddedURLs(weburl.InHTML(item.Of(f.Text)), item.Range)
			}
		case record.Math:
			f.addLabels(item.Range)
		case record.KeyValue:
			if strings.HasPrefix(item.Of(f.Text), "srcset=") {
				f.addEmbeddedURLs(weburl.InSourceSet(item.Value), item.Range)
			}
		}
	}
	for _, heading := range f.headings {
		if header, ok := heading.Node.(*ast.Header); ok && !identified[heading] {
			f.identifiers[taken.Unique(ident.FromHeading(heading.Value))] = heading
			f.doc.identifiers[header.ID] = place{f, heading}
		}
	}
}

// owner returns what an Identifier names, and any other item as it is.
func owner(item *record.Item) *record.Item {
	if item.Kind != record.Identifier || item.Parent.Target == nil {
		return item
	}
	if item = item.Parent.Target; item.Kind == record.Caption && item.Target != nil {
		return item.Target
	}
	return item
}
