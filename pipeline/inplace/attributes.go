package inplace

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// attributesOf returns the attributes of a piece as they would stand in braces.
func attributesOf(p piece) (pairs []ast.KeyValue) {
	var attr ast.Attr
	if node, ok := p.node.(ast.Attributed); ok {
		attr = *node.Attributes()
	} else if p.wrapper != nil {
		attr = *p.wrapper.(ast.Attributed).Attributes()
		attr.Unset("wrapper")
	}
	var title string
	switch node := p.node.(type) {
	case *ast.CodeBlock:
		_, attr = node.Language()
	case *ast.Link:
		title = node.Title
	case *ast.Image:
		title = node.Title
	}
	if attr.ID == "" && len(attr.Classes) == 0 && title == "" {
		return attr.KeyValues
	}
	pairs = make([]ast.KeyValue, 0, 2+len(attr.Classes)+len(attr.KeyValues))
	if attr.ID != "" {
		pairs = append(pairs, ast.KeyValue{Key: "id", Value: attr.ID})
	}
	for _, class := range attr.Classes {
		pairs = append(pairs, ast.KeyValue{Key: "class", Value: class})
	}
	if title != "" {
		pairs = append(pairs, ast.KeyValue{Key: "title", Value: title})
	}
	return append(pairs, attr.KeyValues...)
}

// missingFrom returns the pairs of list that others lacks.
func missingFrom(others, list []ast.KeyValue) []ast.KeyValue {
	has := map[ast.KeyValue]bool{}
	for _, pair := range others {
		has[pair] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(pair ast.KeyValue) bool { return has[pair] })
}

// patchAttributes changes, deletes and adds single attributes.
func (e *editor) patchAttributes(old, now piece) {
	was, is, item := attributesOf(old), attributesOf(now), old.item
	if e.needsID[now.node] {
		was = slices.DeleteFunc(was, func(pair ast.KeyValue) bool { return pair.Key == "id" })
	}
	if slices.Equal(was, is) {
		return
	}
	added, removed := missingFrom(was, is), missingFrom(is, was)
	// replacement takes an added pair that has the key of a removed one.
	replacement := func(key string) (text string) {
		if i := slices.IndexFunc(added, func(pair ast.KeyValue) bool { return pair.Key == key }); i >= 0 {
			text, added = spellAttributes(added[i:i+1], item), slices.Delete(added, i, i+1)
		}
		return text
	}
	if item.Kind == record.Div && slices.Contains(removed, ast.KeyValue{Key: "class", Value: item.Value}) {
		e.replace(item.Name, strings.TrimPrefix(replacement("class"), "."))
	}
	groups := slices.DeleteFunc(slices.Clone(e.attached[item]), func(it *record.Item) bool { return it.Kind == record.Caption })
	for i, group := range groups {
		var edits []record.Edit
		for _, written := range group.Children {
			if pair := e.pairOf(written); written.Kind != record.Comment && slices.Contains(removed, pair) {
				edits = append(edits, record.Edit{Range: written.Range, Text: replacement(pair.Key)})
			}
		}
		var more string
		if i == len(groups)-1 && len(added) > 0 {
			more, added = spellAttributes(added, item), nil
		}
		e.patchBraces(group, item, edits, more)
	}
	switch {
	case len(added) == 0:
	case item.Kind.IsBlock():
		e.insert(item.Start, "{"+spellAttributes(added, item)+"}\n"+e.marginAt(item.Start, item.Parent))
	default:
		e.insert(item.End, "{"+spellAttributes(added, item)+"}")
	}
}

func (e *editor) pairOf(written *record.Item) ast.KeyValue {
	switch written.Kind {
	case record.Identifier:
		return ast.KeyValue{Key: "id", Value: written.Value}
	case record.Class:
		return ast.KeyValue{Key: "class", Value: written.Value}
	}
	return ast.KeyValue{Key: written.Marker.Of(e.Text), Value: written.Value}
}

// patchBraces makes edits to the attributes in a group, and adds more. A deleted
// attribute takes a space with it, and the last takes the braces.
func (e *editor) patchBraces(group, target *record.Item, edits []record.Edit, more string) {
	left, deletedUpTo := len(group.Children), 0
	for i := range edits {
		edit := &edits[i]
		if edit.Text != "" {
			continue
		}
		if left--; e.Text[edit.Start-1] == ' ' && edit.Start > deletedUpTo {
			edit.Start--
		} else {
			edit.End = skipBlanks(e.Text, edit.End)
		}
		deletedUpTo = edit.End
	}
	switch {
	case more != "":
		if left > 0 {
			more = " " + more
		}
		e.insert(group.Start+strings.LastIndexByte(group.Of(e.Text), '}'), more)
	case left > 0 || target.Kind == record.Span && !target.Marker.Empty() || group.Parent == target:
	case group.Kind == record.BlockAttributes:
		next := group.Parent.Children[firstFrom(group.Parent.Children, group.End)]
		edits = []record.Edit{{Range: record.Range{Start: group.Start, End: next.Start}}}
	default:
		edits = []record.Edit{{Range: group.Range}}
	}
	e.edits = append(e.edits, edits...)
}
