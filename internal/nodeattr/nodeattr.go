// Package nodeattr reaches all the attributes of a node. Those of the parts of a
// table are easy to miss, since the parts are not nodes.
package nodeattr

import "github.com/djot2pandoc/djot2pandoc/ast"

// Visit calls visit for the attributes of node itself, which for a table
// includes those of its head, bodies, foot, rows and cells.
func Visit(node ast.Node, visit func(*ast.Attr)) {
	if attributed, ok := node.(ast.Attributed); ok {
		visit(attributed.Attributes())
	}
	table, ok := node.(*ast.Table)
	if !ok {
		return
	}
	visit(&table.Head.Attr)
	visitRows(table.Head.Rows, visit)
	for i := range table.Bodies {
		body := &table.Bodies[i]
		visit(&body.Attr)
		visitRows(body.Head, visit)
		visitRows(body.Rows, visit)
	}
	visit(&table.Foot.Attr)
	visitRows(table.Foot.Rows, visit)
}

func visitRows(rows []ast.Row, visit func(*ast.Attr)) {
	for i := range rows {
		visit(&rows[i].Attr)
		for j := range rows[i].Cells {
			visit(&rows[i].Cells[j].Attr)
		}
	}
}
