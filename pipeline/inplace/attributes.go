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
		var texts []string
		for _, written := range group.Children {
			text := written.Of(e.Text)
			if pair := e.pairOf(written); written.Kind != record.Comment && slices.Contains(removed, pair) {
				text = replacement(pair.Key)
			}
			texts = append(texts, text)
		}
		if i == len(groups)-1 && len(added) > 0 {
			texts, added = append(texts, spellAttributes(added, item)), nil
		}
		e.patchBraces(group, item, texts)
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

// patchBraces gives each attribute of a group its new text, or deletes it for "", with the
// separator before it. Any further text is added. Braces that are left empty go too.
func (e *editor) patchBraces(group, target *record.Item, texts []string) {
	written := group.Children
	var content strings.Builder
	for i, text := range texts {
		switch {
		case content.Len() == 0 || text == "":
		case i < len(written):
			content.WriteString(e.Text[written[i-1].End:written[i].Start])
		default:
			content.WriteByte(' ')
		}
		content.WriteString(text)
	}
	switch needsBraces := target.Kind == record.Span && !target.Marker.Empty() || group.Parent == target; {
	case len(written) == 0:
		e.insert(group.Start+strings.LastIndexByte(group.Of(e.Text), '}'), content.String())
	case content.Len() > 0 || needsBraces:
		e.replace(record.Range{Start: written[0].Start, End: written[len(written)-1].End}, content.String())
	case group.Kind == record.BlockAttributes:
		next := group.Parent.Children[firstFrom(group.Parent.Children, group.End)]
		e.replace(record.Range{Start: group.Start, End: next.Start}, "")
	default:
		e.replace(group.Range, "")
	}
}
