package inplace

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// New nodes are spelled by the Djot writer. The nodes within them that have a source
// are hidden from it behind stand-ins, raw text that is then replaced by that source.

// standInPattern finds the number of a stand-in, and the marker that some have.
var standInPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`([0-9]+)`\\{=stand-in\\}|[-+#] `([0-9]+)`\\{=marked-stand-in\\}")
})

// writeDjot returns doc as the writer spells it, or "" if it cannot.
func writeDjot(doc *ast.Document) string {
	var text strings.Builder
	_, _ = writer.WriteDjot(&text, doc, writer.DjotOptions{Wrap: writer.WrapPreserve}) // reading the result shows any fault
	return strings.TrimSuffix(text.String(), "\n")
}

// draft is one use of the writer.
type draft struct {
	*editor
	texts []string // of the stand-ins
	undo  []func()
}

// write returns doc as Djot, with the source of what is in it unless how says otherwise.
func (e *editor) write(doc *ast.Document, how method) string {
	d := draft{editor: e}
	d.hideChildren(doc, how)
	text := writeDjot(doc)
	for _, undo := range slices.Backward(d.undo) {
		undo()
	}
	var out strings.Builder
	done := 0
	for _, at := range standInPattern().FindAllStringSubmatchIndex(text, -1) {
		if i, _ := strconv.Atoi(text[max(at[2], at[4]):max(at[3], at[5])]); i < len(d.texts) {
			out.WriteString(text[done:at[0]])
			done = at[1]
			if strings.Contains(d.texts[i], "\n") {
				d.texts[i] = indent(d.texts[i], blankMarkers(text[strings.LastIndexByte(text[:at[0]], '\n')+1:at[0]]))
			}
			out.WriteString(d.texts[i])
		}
	}
	return out.String() + text[done:]
}

var containerMarkers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?: +|(?:[-+*:>^]|\(?[0-9a-zA-Z]+[.)]) )*`)
})

// blankMarkers returns the margin below a line that the writer started with prefix.
func blankMarkers(prefix string) string {
	markers := containerMarkers().FindString(prefix)
	return djotchar.MarginBefore(markers, len(markers))
}

func (d *draft) hideChildren(node ast.Node, how method) {
	ast.VisitChildren(node, func(list *[]ast.Inline) { hide(d, list, how) }, func(list *[]ast.Block) { hide(d, list, how) })
}

// hide puts stand-ins in a list, until the draft is undone.
func hide[N ast.Node](d *draft, list *[]N, how method) {
	original := *list
	*list, d.undo = slices.Clone(original), append(d.undo, func() { *list = original })
	for i, node := range original {
		p := pieceOf(node)
		note, isNote := p.node.(*ast.Note)
		div, isDiv := p.node.(*ast.Div)
		switch {
		case d.isEdited(p.node) && (how != byWritingAll || isNote) && d.origins[p.node].standsAlone():
			(*list)[i] = d.standIn(p.node, d.editedSource(d.origins[p.node], p)).(N)
		case isNote && p.wrapper == nil:
			(*list)[i] = d.standIn(note, d.newNote(note)).(N)
		case isDiv && how != byWritingAll && d.methods[div] != byWritingAll:
			(*list)[i] = d.standIn(div, d.spellDiv(div)).(N)
		default:
			d.hideChildren(node, max(how, d.methods[node]))
		}
	}
}

// standsAlone reports whether the source of a node means the same elsewhere.
func (p piece) standsAlone() bool {
	if isCellOrCaption(p.item) {
		return false
	}
	return p.item.Parent.Kind != record.ListItem || p.item.Parent.Name.Empty() || p.item != p.item.Parent.Children[0] // after a checkbox
}

// standIn returns a node that the writer sets apart from its neighbours as it would node.
// For a block that is no paragraph that is a list or a heading, whose marker is replaced too.
func (d *draft) standIn(node ast.Node, text string) ast.Node {
	raw := &ast.RawInline{Format: "stand-in", Text: strconv.Itoa(len(d.texts))}
	d.texts = append(d.texts, text)
	switch node.(type) {
	case ast.Inline:
		return raw
	case *ast.Plain:
		return &ast.Plain{Inlines: []ast.Inline{raw}}
	case *ast.Para, *ast.Figure:
		return &ast.Para{Inlines: []ast.Inline{raw}}
	}
	raw.Format = "marked-stand-in"
	if kindOf(node) == record.List {
		return &ast.BulletList{Items: [][]ast.Block{{&ast.Plain{Inlines: []ast.Inline{raw}}}}}
	}
	return &ast.Header{Level: 1, Inlines: []ast.Inline{raw}}
}

// editedSource returns the source of old, edited to be now.
func (e *editor) editedSource(old, now piece) string {
	if kindKey(old) != kindKey(now) {
		e.writeAnew(now.node)
		return ""
	}
	return e.copyRange(old.item, e.rangeToMove(old.item), e.captureEdits(func() { e.patch(old, now) }))
}

// spellInlines returns pieces as text for a place within an item.
func (e *editor) spellInlines(pieces []piece, within *record.Item) string {
	inlines := ast.MergeText(inlinesOf(pieces))
	if len(inlines) == 1 {
		if word, ok := inlines[0].(*ast.Str); ok && !strings.ContainsFunc(word.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			return word.Text
		}
	}
	text := spellMidLine(inlines, within, func(doc *ast.Document) string { return e.write(doc, byWriting) })
	if strings.Contains(text, "\n") {
		return indent(text, e.margin(within))
	}
	return text
}

// spellMidLine has inlines written as for the middle of a line within an item. It puts them
// between two marks in a paragraph or a cell, and returns what comes out between those.
func spellMidLine(inlines []ast.Inline, within *record.Item, write func(*ast.Document) string) string {
	const end = "`x`{=end}"
	// The rest of the line may have any delimiter for those of the text to pair with.
	delimiters, marker := &ast.Str{Text: "x_*^~x"}, &ast.RawInline{Format: "end", Text: "x"}
	line := slices.Concat([]ast.Inline{delimiters, marker}, inlines, []ast.Inline{marker, delimiters})
	var holder ast.Block = &ast.Para{Inlines: line}
	if enclosing(within, func(it *record.Item) bool { return it.Kind == record.Cell }) != nil {
		holder = ast.NewTable(nil, [][]ast.Inline{line})
	}
	_, text, _ := strings.Cut(write(&ast.Document{Blocks: []ast.Block{holder}}), end)
	text = text[:max(0, strings.LastIndex(text, end))]
	if code, ok := strings.CutSuffix(text, "`{}"); ok { // the braces only kept it from the mark
		return code + "`"
	}
	return text
}

// spellAttributes returns pairs as they stand between the braces of an item.
func spellAttributes(pairs []ast.KeyValue, item *record.Item) string {
	var attr ast.Attr
	for _, pair := range pairs {
		if pair.Key == "class" {
			attr.Classes = append(attr.Classes, pair.Value)
		} else {
			attr.Set(pair.Key, pair.Value)
		}
	}
	// As code, since a span of some classes has a syntax of its own.
	text := spellMidLine([]ast.Inline{&ast.Code{Attr: attr, Text: "x"}}, item, writeDjot)
	return strings.TrimSuffix(strings.TrimPrefix(text, "`x`{"), "}")
}

// destination returns a URL as it stands between the parentheses of a link.
func destination(url string) string {
	if !strings.ContainsAny(url, "[()\\`{|<\r\n") {
		return url
	}
	text := spellMidLine([]ast.Inline{&ast.Link{Target: ast.Target{URL: url}}}, nil, writeDjot)
	return strings.TrimSuffix(strings.TrimPrefix(text, "[]("), ")")
}

// spellBlock returns a piece of a list of blocks, items or rows.
func (e *editor) spellBlock(p piece, within *record.Item) block {
	if p.partOf != nil {
		return block{kind: record.ListItem, text: e.spellPart(p, within)}
	}
	text := e.write(&ast.Document{Blocks: []ast.Block{p.outer().(ast.Block)}}, byWriting)
	if header, ok := p.node.(*ast.Header); ok && e.needsID[header] && !e.isEdited(header) && !strings.HasPrefix(text, "{") {
		text = "{" + spellAttributes([]ast.KeyValue{{Key: "id", Value: header.ID}}, nil) + "}\n" + text
	}
	if p.item != nil && !e.isEdited(p.node) {
		text = e.withBulletsOf(p.item, text)
	}
	return block{kind: kindOf(p.node), text: text}
}

// spellPart returns an item of a list or a row of a table.
func (e *editor) spellPart(p piece, within *record.Item) string {
	if p.item == nil {
		text := e.write(&ast.Document{Blocks: []ast.Block{p.node.(ast.Block)}}, byWriting)
		// The writer marks a list of one item as loose, but here there are others.
		mark := "\n\n" + strings.Repeat(" ", strings.IndexByte(text, ' ')+1) + "{% loose list %}"
		return e.withBulletsOf(within, strings.Replace(text, mark, "", 1))
	}
	text := e.editedSource(e.origins[p.node], p)
	if list, ok := p.node.(*ast.OrderedList); ok {
		return numberOf(list) + strings.TrimPrefix(text, p.item.Marker.Of(e.Text))
	}
	return text
}

// withBulletsOf gives a list from the writer the bullets of one in the source.
func (e *editor) withBulletsOf(list *record.Item, text string) string {
	if bullet := list.Marker.Of(e.Text); list.Kind == record.List && (bullet == "*" || bullet == "+") {
		return strings.ReplaceAll("\n"+text, "\n-", "\n"+bullet)[1:]
	}
	return text
}

// numberOf returns the marker of the first item of a list.
func numberOf(list *ast.OrderedList) string {
	marker, _, _ := strings.Cut(writeDjot(&ast.Document{Blocks: []ast.Block{
		&ast.OrderedList{Start: list.Start, Style: list.Style, Delimiter: list.Delimiter, Items: [][]ast.Block{nil}},
	}}), " ")
	return marker
}

// spellDiv does what the writer cannot, since it does not see the fences behind stand-ins.
func (e *editor) spellDiv(div *ast.Div) string {
	content := e.write(&ast.Document{Blocks: div.Blocks}, byWriting)
	pairs, fence := attributesOf(piece{node: div}), fenceAround(content)
	opening, attributes := fence, spellAttributes(pairs, nil)
	switch {
	case len(pairs) == 1 && strings.HasPrefix(attributes, ".") && !strings.Contains(attributes, ":"):
		opening += " " + attributes[1:]
	case e.hasPandocFences(e.firstOrigin(div)):
		opening += " {" + attributes + "}"
	case len(pairs) > 0:
		opening = "{" + attributes + "}\n" + fence
	}
	return strings.TrimSuffix(opening+"\n"+content, "\n") + "\n" + fence
}

// hasPandocFences reports whether a bare fence in item closes the innermost div.
func (e *editor) hasPandocFences(item *record.Item) bool {
	return e.options.Format.Extensions()["fenced_divs"] || enclosing(item, func(it *record.Item) bool {
		return it.Kind == record.Div && len(it.Children) > 0 && it.Children[0].Kind == record.Attributes
	}) != nil
}

// fenceAround returns the shortest fence that no fence in text closes.
func fenceAround(text string) string {
	colons := len(":::")
	for word := range strings.FieldsSeq(text) {
		colons = max(colons, len(word)-len(strings.TrimLeft(word, ":"))+1)
	}
	return strings.Repeat(":", colons)
}

// kindOf returns the kind of a block, as far as that decides the space around it.
func kindOf(node ast.Node) record.Kind {
	switch pieceOf(node).node.(type) {
	case *ast.Para, *ast.Plain, *ast.Figure:
		return record.Paragraph
	case *ast.BulletList, *ast.OrderedList, *ast.DefinitionList:
		return record.List
	case *ast.Table:
		return record.Table
	}
	return record.Div
}
