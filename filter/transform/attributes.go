package transform

import "github.com/djot2pandoc/djot2pandoc/ast"

// visitAttrs calls visit for the attributes of node itself, which for a table
// includes those of its head, bodies, foot, rows and cells.
func visitAttrs(node ast.Node, visit func(*ast.Attr)) {
	if attributed, ok := node.(ast.Attributed); ok {
		visit(attributed.Attributes())
	}
	table, ok := node.(*ast.Table)
	if !ok {
		return
	}
	visit(&table.Head.Attr)
	visitRowAttrs(table.Head.Rows, visit)
	for i := range table.Bodies {
		body := &table.Bodies[i]
		visit(&body.Attr)
		visitRowAttrs(body.Head, visit)
		visitRowAttrs(body.Rows, visit)
	}
	visit(&table.Foot.Attr)
	visitRowAttrs(table.Foot.Rows, visit)
}

func visitRowAttrs(rows []ast.Row, visit func(*ast.Attr)) {
	for i := range rows {
		visit(&rows[i].Attr)
		for j := range rows[i].Cells {
			visit(&rows[i].Cells[j].Attr)
		}
	}
}
