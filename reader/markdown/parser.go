package markdown

import (
	"errors"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

type unfinished struct{ *markup.Job }

func newParser(job *markup.Job) markup.Parser { return unfinished{job} }

func (u unfinished) Blocks(file *markup.File) []ast.Block {
	u.Fail(markup.Place{File: file}, errors.New("reading Markdown is not implemented"))
	return nil
}
func (u unfinished) Inlines(file *markup.File) []ast.Inline { u.Blocks(file); return nil }
func (unfinished) Resolve()                                 {}
