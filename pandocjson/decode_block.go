package pandocjson

import (
	"github.com/goccy/go-json/jsontext"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func (d *decoder) blocks() []ast.Block {
	return readList(d, "a list of blocks", &d.blockLists, (*decoder).block)
}

func (d *decoder) block() (block ast.Block) {
	const want = "a block"
	e := d.beginNode(want)
	switch string(d.tag) {
	case "Plain":
		block = d.plains.Put(ast.Plain{Inlines: d.content(&e).inlines()})
	case "Para":
		block = d.paras.Put(ast.Para{Inlines: d.content(&e).inlines()})
	case "LineBlock":
		block = &ast.LineBlock{Lines: readList(d.content(&e), "a list of lines", &d.lineLists, (*decoder).inlines)}
	case "BlockQuote":
		block = &ast.BlockQuote{Blocks: d.content(&e).blocks()}
	case "BulletList":
		block = &ast.BulletList{Items: d.content(&e).items()}
	case "DefinitionList":
		block = &ast.DefinitionList{Items: readList(d.content(&e), "a list of terms", &d.definitionLists, (*decoder).definitionItem)}
	case "HorizontalRule":
		block = &ast.HorizontalRule{}
	case "Null":
		block = &ast.RawBlock{Format: nullFormat}
	case "CodeBlock":
		d.fields(&e, "attributes and text")
		block = &ast.CodeBlock{Attr: d.attr(), Text: d.string()}
	case "RawBlock":
		d.fields(&e, "a format and text")
		block = &ast.RawBlock{Format: d.string(), Text: d.string()}
	case "OrderedList":
		d.fields(&e, "numbering and items")
		block = d.orderedList()
	case "Header":
		d.fields(&e, "a level, attributes and inlines")
		block = &ast.Header{Level: d.int(), Attr: d.attr(), Inlines: d.inlines()}
	case "Table":
		d.fields(&e, "attributes, a caption, columns, a head, bodies and a foot")
		block = d.table()
	case "Figure":
		d.fields(&e, "attributes, a caption and blocks")
		block = &ast.Figure{Attr: d.attr(), Caption: d.caption(), Blocks: d.blocks()}
	case "Div":
		d.fields(&e, "attributes and blocks")
		block = &ast.Div{Attr: d.attr(), Blocks: d.blocks()}
	default:
		d.failTag(&e, want)
	}
	d.endNode(&e)
	return block
}

func (d *decoder) items() [][]ast.Block {
	return readList(d, "a list of items", &d.itemLists, (*decoder).blocks)
}

func (d *decoder) orderedList() *ast.OrderedList {
	d.begin("a start number, a style and a delimiter")
	list := &ast.OrderedList{
		Start:     d.int(),
		Style:     readEnum(d, "a number style", ast.UpperAlpha),
		Delimiter: readEnum(d, "a number delimiter", ast.TwoParens),
	}
	d.end()
	list.StartsAtZero = list.Start != list.First()
	list.Items = d.items()
	return list
}

func (d *decoder) definitionItem() ast.DefinitionItem {
	d.begin("a term and its definitions")
	defer d.end()
	return ast.DefinitionItem{Term: d.inlines(), Definitions: d.items()}
}

func (d *decoder) caption() (caption ast.Caption) {
	d.begin("a caption")
	if d.peek() == jsontext.KindNull {
		d.token()
	} else if caption.Short = d.inlines(); caption.Short == nil {
		caption.Short = []ast.Inline{}
	}
	caption.Blocks = d.blocks()
	d.end()
	return caption
}
