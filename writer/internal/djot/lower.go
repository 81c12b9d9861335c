package djot

import (
	"cmp"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// block is a block as Djot has it. Lowering settles what a block's neighbours
// and containers must know before it is written: its kind, whether it is there
// at all, and the fences within it.
type block struct {
	kind blockKind
	// colons is the length of the longest fence of a div that it is or holds.
	colons int
	node   ast.Block
	// attr is that of a div or of the wrapper around node, and otherwise nil.
	attr *ast.Attr
	// parts holds the items of a list, or the content of a quote or div.
	parts [][]block
	// marker is the bullet of a list, or the class at the fence of a div, if that
	// is settled.
	marker string
	losses []loss // to warn of
}

type loss struct{ code, message string }

type blockKind uint8

const (
	paragraph blockKind = iota
	plain
	heading
	code
	raw
	rule
	quote
	div
	list
	tasks
	table
	figure
)

func (b *block) isList() bool { return b.kind == list || b.kind == tasks }

// isText reports whether b is a paragraph with no line of attributes above it.
func (b *block) isText() bool { return b.kind <= plain && b.attr == nil }

func lower(nodes []ast.Block) []block {
	blocks := make([]block, 0, len(nodes))
	for _, node := range nodes {
		if !isVoid(node) {
			b := lowerBlock(node)
			b.node = cmp.Or(b.node, node)
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// isVoid reports whether node is an empty paragraph or list, which Djot cannot have.
func isVoid(node ast.Block) bool {
	switch node := node.(type) {
	case *ast.Para, *ast.Plain, *ast.LineBlock:
		return isEmpty(textOf(node))
	case *ast.BulletList:
		return len(node.Items) == 0
	case *ast.OrderedList:
		return len(node.Items) == 0
	case *ast.DefinitionList:
		return len(node.Items) == 0
	default:
		return false
	}
}

func lowerBlock(node ast.Block) block {
	switch node := node.(type) {
	case *ast.Para, *ast.LineBlock:
		return block{kind: paragraph}
	case *ast.Plain:
		return block{kind: plain}
	case *ast.Header:
		return block{kind: heading}
	case *ast.CodeBlock:
		// Some parsers close a div at a fence within code.
		return block{kind: code, colons: longestFence(node.Text, ":::")}
	case *ast.RawBlock:
		return block{kind: raw, colons: longestFence(node.Text, ":::")}
	case *ast.BlockQuote:
		return container(quote, node.Blocks)
	case *ast.BulletList:
		if items, ok := withoutCheckboxes(node.Items); ok {
			return container(tasks, items...)
		}
		return container(list, node.Items...)
	case *ast.OrderedList:
		return container(list, node.Items...)
	case *ast.DefinitionList:
		items := make([][]ast.Block, len(node.Items))
		for i, item := range node.Items {
			if len(item.Definitions) == 1 {
				items[i] = item.Definitions[0]
			} else {
				items[i] = slices.Concat(item.Definitions...)
			}
		}
		return container(list, items...)
	case *ast.Div:
		return lowerDiv(node)
	case *ast.Figure:
		if loneImage(node) != nil {
			return block{kind: figure}
		}
		b := lowerDiv(figureAsDiv(node))
		b.losses = []loss{{codeFigure, "a figure can only be one image; a div of class figure is written"}}
		return b
	case *ast.Table:
		if fitsPipeTable(node) {
			return block{kind: table}
		}
		return lowerListTable(node)
	case *ast.HorizontalRule:
	}
	return block{kind: rule}
}

func container(kind blockKind, parts ...[]ast.Block) block {
	lowered := make([][]block, len(parts))
	for i, part := range parts {
		lowered[i] = lower(part)
	}
	return holding(kind, lowered...)
}

func holding(kind blockKind, parts ...[]block) block {
	b := block{kind: kind, parts: parts}
	for _, part := range parts {
		for i := range part {
			b.colons = max(b.colons, part[i].colons)
		}
	}
	return b
}

func lowerDiv(node *ast.Div) block {
	b := container(div, node.Blocks)
	content := b.parts[0]
	if _, rest, ok := node.AsWrapper(); ok && rest.HasAttributes() && lacksFirstKey(rest, node.Attr) && len(content) == 1 {
		inner := content[0]
		if inner.attr == nil && slices.Contains([]blockKind{paragraph, plain, raw, rule, quote, list, tasks}, inner.kind) {
			inner.attr = new(rest)
			return inner
		}
	}
	if node.HasClass(listTableClass) && len(content) > 0 && content[len(content)-1].isList() {
		b.losses = []loss{{codeTableStructure, "a div of class list-table is read as a table if it holds a list of rows"}}
	}
	b.attr, b.colons = &node.Attr, max(shortestFence, b.colons+1)
	return b
}

// textOf returns the inlines of a block that is written as a paragraph.
func textOf(node ast.Block) []ast.Inline {
	switch node := node.(type) {
	case *ast.Para:
		return node.Inlines
	case *ast.Plain:
		return node.Inlines
	case *ast.LineBlock:
		return joinLines(node.Lines)
	default:
		return nil
	}
}

func joinLines(lines [][]ast.Inline) (joined []ast.Inline) {
	for i, line := range lines {
		if i > 0 {
			joined = append(joined, &ast.LineBreak{})
		}
		joined = append(joined, trim(line, skim.IsGap)...)
	}
	return joined
}

// withoutCheckboxes returns the items of a task list. A list in which only some
// items have a box is none, and keeps its boxes as characters.
func withoutCheckboxes(items [][]ast.Block) (bare [][]ast.Block, ok bool) {
	for _, item := range items {
		checked, rest, ok := ast.AsTaskItem(item)
		if !ok {
			return nil, false
		}
		// A box with no text after it must have the shape that the reader gives it.
		if len(rest) < len(item) && !ast.Equal(ast.NewTaskItem(checked, rest)[0], item[0]) {
			return nil, false
		}
		bare = append(bare, rest)
	}
	return bare, true
}
