package markup

import (
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// identifiers collects what links can reach. Headings get theirs last, so that
// a generated identifier never takes one that is written anywhere.
type identifiers struct {
	written   map[string]Place // the first place of each
	generated slab.List[generatedID]
	used      ident.Set
	inRawHTML ident.Set
	avoided   *ident.Set // if nil, all that are written
	// renamed maps the identifier that a heading would have, were its file
	// read alone, to the one that it has in the document.
	renamed map[fileLabel]string
	perFile map[*File]*ident.Set
	// generatedIn is filled only if there are several files.
	generatedIn map[string]*File
	byLetters   map[string]string // made for the first suggestion
}

type generatedID struct {
	input *File
	attr  *ast.Attr
	base  string
}

// Identifier records an identifier that the author wrote.
func (j *Job) Identifier(at Place, id string) {
	if j.whole != nil {
		j.Later(func() { j.whole.Identifier(at, id) })
		return
	}
	ids := &j.identifiers
	if j.HasSeveralFiles() {
		ids.inFile(at.File.input).Add(id)
	}
	if first, seen := ids.written[id]; seen {
		if first != at {
			j.Warn(at, CodeDuplicateIdentifier, id, fmt.Sprintf("the identifier %q is also used at %s", id, describe(first, at)))
		}
		return
	}
	if ids.written == nil {
		ids.written = map[string]Place{}
	}
	ids.written[id] = at
}

// GenerateIdentifier has attr.ID set, before [Parser.Resolve] is called, to
// base or to base with a number that makes it unique in the document.
func (j *Job) GenerateIdentifier(file *File, attr *ast.Attr, base string) {
	j.identifiers.generated.Add(generatedID{file.input, attr, base})
}

// AvoidOnly makes generated identifiers give way only to the written ones that
// end up in ids, as pandoc's Markdown readers heed only those of headings.
func (j *Job) AvoidOnly(ids *ident.Set) { j.identifiers.avoided = ids }

// RawHTML records raw HTML, whose identifiers links can reach too.
func (j *Job) RawHTML(html string) {
	if j.whole != nil {
		j.Later(func() { j.whole.RawHTML(html) })
		return
	}
	for id := range ident.InRawHTML(html) {
		j.identifiers.inRawHTML.Add(id)
	}
}

func (j *Job) assignIdentifiers() {
	ids := &j.identifiers
	for heading := range ids.generated.All() {
		heading.attr.ID = ids.unique(heading.base)
		if !j.HasSeveralFiles() {
			continue
		}
		if ids.generatedIn == nil {
			ids.generatedIn = map[string]*File{}
		}
		ids.generatedIn[heading.attr.ID] = heading.input
		if alone := ids.inFile(heading.input).Unique(heading.base); alone != heading.attr.ID {
			if ids.renamed == nil {
				ids.renamed = map[fileLabel]string{}
			}
			ids.renamed[fileLabel{heading.input, alone}] = heading.attr.ID
		}
	}
}

func (ids *identifiers) unique(base string) string {
	for {
		id := ids.used.Unique(base)
		if _, taken := ids.written[id]; !taken || ids.avoided != nil && !ids.avoided.Has(id) {
			return id
		}
	}
}

func (ids *identifiers) exists(id string) bool {
	_, written := ids.written[id]
	return written || ids.used.Has(id) || ids.inRawHTML.Has(id)
}

// suggest returns a hint if an identifier differs from id only in case and punctuation,
// as Djot's #Setup does from Markdown's #setup.
func (ids *identifiers) suggest(id string) string {
	if ids.byLetters == nil {
		ids.byLetters = map[string]string{}
		for written := range ids.written {
			letters := ident.Letters(written)
			ids.byLetters[letters] = max(ids.byLetters[letters], written) // the same in any order
		}
		for heading := range ids.generated.All() {
			ids.byLetters[ident.Letters(heading.attr.ID)] = heading.attr.ID
		}
	}
	if like := ids.byLetters[ident.Letters(id)]; like != "" {
		return "did you mean #" + like + "?"
	}
	return ""
}

// home returns the input that has id in the document, or nil.
func (ids *identifiers) home(id string) *File {
	if at, ok := ids.written[id]; ok {
		return at.File.input
	}
	return ids.generatedIn[id]
}

func (ids *identifiers) inFile(input *File) *ident.Set {
	if ids.perFile == nil {
		ids.perFile = map[*File]*ident.Set{}
	}
	if ids.perFile[input] == nil {
		ids.perFile[input] = &ident.Set{}
	}
	return ids.perFile[input]
}
