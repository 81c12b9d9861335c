package pandocjson

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/swar"
)

func (e *encoder) inlines(list []ast.Inline) {
	if e.phrases {
		e.phraseInlines(list)
		return
	}
	e.raw("[")
	for i, inline := range list {
		// Nine nodes in ten are words and spaces.
		if space, _ := inline.(*ast.Space); space != nil && i > 0 && len(e.buf) < flushSize {
			e.raw("," + spaceJSON)
		} else if !e.next(i) {
			return
		} else if word, _ := inline.(*ast.Str); word != nil {
			e.word(word.Text)
		} else {
			e.inline(inline)
		}
	}
	e.raw("]")
}

func (e *encoder) word(text string) {
	if len(text) > 0 && len(text) <= swar.Size {
		if word := swar.LoadShort(text); !needsCare(word) {
			e.buf = append(swar.Append(append(e.buf, wordStart...), word, len(text)), wordEnd...)
			return
		}
	}
	e.raw(wordStart)
	e.stringContent(text)
	e.raw(wordEnd)
}

func (e *encoder) inline(inline ast.Inline) {
	if e.tracer != nil && !e.traceInto(inline) {
		return
	}
	switch n := inline.(type) {
	case *ast.Str:
		e.word(n.Text)
	case *ast.Space:
		e.raw(spaceJSON)
	case *ast.SoftBreak:
		e.raw(softBreakJSON)
	case *ast.LineBreak:
		e.raw(`{"t":"LineBreak"}`)
	case *ast.Emph:
		e.ofInlines(`{"t":"Emph","c":`, n.Inlines)
	case *ast.Underline:
		e.ofInlines(`{"t":"Underline","c":`, n.Inlines)
	case *ast.Strong:
		e.ofInlines(`{"t":"Strong","c":`, n.Inlines)
	case *ast.Strikeout:
		e.ofInlines(`{"t":"Strikeout","c":`, n.Inlines)
	case *ast.Superscript:
		e.ofInlines(`{"t":"Superscript","c":`, n.Inlines)
	case *ast.Subscript:
		e.ofInlines(`{"t":"Subscript","c":`, n.Inlines)
	case *ast.SmallCaps:
		e.ofInlines(`{"t":"SmallCaps","c":`, n.Inlines)
	case *ast.Quoted:
		e.raw(`{"t":"Quoted","c":[`)
		writeEnum(e, n.Type, ast.DoubleQuote)
		e.lastInlines(n.Inlines)
	case *ast.Cite:
		e.raw(`{"t":"Cite","c":[`)
		writeList(e, n.Citations, (*encoder).citation)
		e.lastInlines(n.Inlines)
	case *ast.Code:
		e.raw(`{"t":"Code","c":[`)
		e.attr(&n.Attr)
		e.lastString(n.Text)
	case *ast.Math:
		e.raw(`{"t":"Math","c":[`)
		writeEnum(e, n.Type, ast.DisplayMath)
		e.lastString(n.Text)
	case *ast.RawInline:
		e.raw(`{"t":"RawInline","c":[`)
		e.string(n.Format)
		e.lastString(n.Text)
	case *ast.Link:
		e.link(`{"t":"Link","c":[`, &n.Attr, n.Inlines, n.Target)
	case *ast.Image:
		e.link(`{"t":"Image","c":[`, &n.Attr, n.Inlines, n.Target)
	case *ast.Note:
		e.ofBlocks(`{"t":"Note","c":`, n.Blocks)
	case *ast.Span:
		e.raw(`{"t":"Span","c":[`)
		e.attr(&n.Attr)
		e.lastInlines(n.Inlines)
	}
}

// ofInlines writes a node that has no other field.
func (e *encoder) ofInlines(opening string, list []ast.Inline) {
	e.raw(opening)
	e.inlines(list)
	e.raw("}")
}

// lastInlines ends a node of several fields.
func (e *encoder) lastInlines(list []ast.Inline) {
	e.raw(",")
	e.inlines(list)
	e.raw("]}")
}

// lastString ends a node of several fields.
func (e *encoder) lastString(text string) {
	e.raw(",")
	e.string(text)
	e.raw("]}")
}

func (e *encoder) link(opening string, attr *ast.Attr, text []ast.Inline, target ast.Target) {
	e.raw(opening)
	e.attr(attr)
	e.raw(",")
	e.inlines(text)
	e.raw(",")
	e.pair(target.URL, target.Title)
	e.raw("]}")
}

func (e *encoder) citation(c *ast.Citation) {
	e.raw(`{"citationId":`)
	e.string(c.ID)
	e.raw(`,"citationPrefix":`)
	e.inlines(c.Prefix)
	e.raw(`,"citationSuffix":`)
	e.inlines(c.Suffix)
	e.raw(`,"citationMode":`)
	writeEnum(e, c.Mode, ast.SuppressAuthor)
	e.raw(`,"citationNoteNum":`)
	e.int(c.NoteNum)
	e.raw(`,"citationHash":`)
	e.int(c.Hash)
	e.raw("}")
}
