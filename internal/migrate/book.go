// Package migrate moves Markdown to Djot so that it builds as it did.
//
// A chapter read alone is not what it is in its book: its headings get other
// identifiers, and it lacks the headings, definitions, macros and example numbers of the
// others. So the chapters are read as one document, with a boundary between them, at
// which that is cut again. This works with any reader.
package migrate

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// Boundary is the text of the file to read between two chapters.
const Boundary = "djot2pandocChapterBoundary"

// Book has the blocks of each chapter, by the clean path of its file.
type Book map[string][]ast.Block

// Cut divides whole, which was read from the files at paths with a [Boundary] between
// each two.
func Cut(whole *ast.Document, paths []string) (Book, error) {
	book, rest := Book{}, whole.Blocks
	for i, path := range paths {
		end := slices.IndexFunc(rest, isBoundary)
		if i == len(paths)-1 {
			end = len(rest)
		} else if end < 0 {
			return nil, errors.New("a div, a comment or a block of code runs on from one file into the next")
		}
		book[filepath.Clean(path)], rest = rest[:end:end], rest[min(end+1, len(rest)):]
	}
	book.followRenamedHeadings()
	return book, nil
}

func isBoundary(block ast.Block) bool {
	para, ok := block.(*ast.Para)
	return ok && len(para.Inlines) == 1 && ast.PlainText(para) == Boundary
}

// followRenamedHeadings points a link such as b.md#method at the #method-1 which that
// heading is in the book.
func (b Book) followRenamedHeadings() {
	type heading struct{ path, id string }
	ids := map[heading]string{}
	for path, blocks := range b {
		headers := slices.Collect(ast.All[*ast.Header](blocks...))
		for _, header := range slices.Backward(headers) {
			if base, isNumbered := strings.CutSuffix(strings.TrimRight(header.ID, "0123456789"), "-"); isNumbered {
				ids[heading{path, base}] = header.ID
			}
		}
		for attr := range ast.Attrs(blocks...) {
			delete(ids, heading{path, attr.ID})
		}
	}
	for path, blocks := range b {
		for link := range ast.All[*ast.Link](blocks...) {
			file, fragment, _ := strings.Cut(link.URL, "#")
			if id := ids[heading{filepath.Join(filepath.Dir(path), ident.Unescape(file)), ident.Unescape(fragment)}]; id != "" {
				link.URL = file + "#" + id
			}
		}
	}
}

// Chapter returns the blocks that the file at path has in the book. It is given those of
// the file read alone, for its own notes and URLs: pandoc takes these from another file
// if both use a label.
func (b Book) Chapter(path string, alone []ast.Block) []ast.Block {
	blocks := ast.CloneAll(b[filepath.Clean(path)])
	keepNotes(blocks, alone)
	keepURLs(blocks, alone)
	return blocks
}

func keepNotes(blocks, alone []ast.Block) {
	notes, own := slices.Collect(ast.All[*ast.Note](blocks...)), slices.Collect(ast.All[*ast.Note](alone...))
	if len(notes) != len(own) {
		return // some are defined in another file
	}
	for i, note := range notes {
		if wording(note.Blocks) != wording(own[i].Blocks) {
			note.Blocks = own[i].Blocks
		}
	}
}

// wording leaves out what other files may change: brackets and formulas.
func wording(blocks []ast.Block) string {
	var words strings.Builder
	for word := range ast.All[*ast.Str](blocks...) {
		words.WriteString(ident.Letters(word.Text))
	}
	return words.String()
}

// keepURLs pairs links and images by their text. A #link is the book's to settle.
func keepURLs(blocks, alone []ast.Block) {
	own := map[string][]*ast.Target{}
	eachTarget(alone, func(text string, target *ast.Target) { own[text] = append(own[text], target) })
	inBook := map[string][]*ast.Target{}
	eachTarget(blocks, func(text string, target *ast.Target) { inBook[text] = append(inBook[text], target) })
	for text, targets := range inBook {
		if len(targets) != len(own[text]) {
			continue
		}
		for i, target := range targets {
			file, _ := ident.SplitURL(target.URL)
			if ownFile, _ := ident.SplitURL(own[text][i].URL); file != "" && ownFile != "" && (file != ownFile || ident.IsRemote(file)) {
				*target = *own[text][i]
			}
		}
	}
}

func eachTarget(blocks []ast.Block, visit func(text string, target *ast.Target)) {
	for link := range ast.All[*ast.Link](blocks...) {
		visit(ast.PlainText(link), &link.Target)
	}
	for image := range ast.All[*ast.Image](blocks...) {
		visit("!"+ast.PlainText(image), &image.Target)
	}
}
