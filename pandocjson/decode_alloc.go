package pandocjson

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// nodes holds the memory for the nodes and lists that documents have many of.
type nodes struct {
	strs       slab.Slab[ast.Str]
	spaces     slab.Slab[ast.Space]
	softBreaks slab.Slab[ast.SoftBreak]
	emphs      slab.Slab[ast.Emph]
	codes      slab.Slab[ast.Code]
	links      slab.Slab[ast.Link]
	spans      slab.Slab[ast.Span]
	plains     slab.Slab[ast.Plain]
	paras      slab.Slab[ast.Para]

	inlineLists     lists[ast.Inline]
	blockLists      lists[ast.Block]
	metaLists       lists[ast.MetaValue]
	classLists      lists[string]
	keyValueLists   lists[ast.KeyValue]
	citationLists   lists[ast.Citation]
	lineLists       lists[[]ast.Inline]
	itemLists       lists[[]ast.Block]
	definitionLists lists[ast.DefinitionItem]
	colSpecLists    lists[ast.ColSpec]
	bodyLists       lists[ast.TableBody]
	rowLists        lists[ast.Row]
	cellLists       lists[ast.Cell]
}

// lists builds nested lists of unknown length. The items of all open lists wait
// on one stack, and each list is copied out at its exact size when it ends.
type lists[T any] struct {
	open []T
	done slab.Slab[T]
}

// finish returns the list whose first item went to open[start].
func (l *lists[T]) finish(start int) []T {
	list := l.done.Copy(l.open[start:])
	l.open = l.open[:start]
	return list
}

func readList[T any](d *decoder, want string, l *lists[T], read func(*decoder) T) []T {
	start := len(l.open)
	for d.begin(want); d.more(); {
		item := read(d)
		l.open = append(l.open, item)
	}
	return l.finish(start)
}
