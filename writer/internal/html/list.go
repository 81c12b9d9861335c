package html

import (
	"cmp"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func (r *Renderer) bulletList(list *ast.BulletList, a *attrs) {
	class := ""
	if isTaskList(list) {
		class = "task-list"
	}
	r.beginTag("ul")
	r.finishTag(class, "", a)
	r.Raw("\n")
	r.bulletItems(list)
	r.Raw("</ul>\n")
}

func (r *Renderer) bulletItems(list *ast.BulletList) {
	for _, item := range list.Items {
		r.Raw("<li>\n")
		if checked, rest, ok := ast.AsTaskItem(item); ok {
			r.checkbox(checked, rest)
			item = rest
		}
		r.Blocks(item)
		r.Raw("</li>\n")
	}
}

// checkbox names the box after the first paragraph of its item, on a page.
func (r *Renderer) checkbox(checked bool, item []ast.Block) {
	r.Raw(`<input disabled="" type="checkbox"`)
	if checked {
		r.Raw(` checked=""`)
	}
	if r.config.Page {
		label := ""
		if len(item) > 0 {
			switch first := item[0].(type) {
			case *ast.Para, *ast.Plain:
				label = strings.TrimSpace(ast.PlainText(first))
			}
		}
		r.Raw(` aria-label="`)
		r.Value(cmp.Or(label, "…"))
		r.Raw(`"`)
	}
	r.Raw("/>\n")
}

func isTaskList(list *ast.BulletList) bool {
	for _, item := range list.Items {
		if _, _, ok := ast.AsTaskItem(item); !ok {
			return false
		}
	}
	return len(list.Items) > 0
}

// listTypes holds the type attribute for each number style.
var listTypes = [...]string{ast.LowerRoman: "i", ast.UpperRoman: "I", ast.LowerAlpha: "a", ast.UpperAlpha: "A"}

func (r *Renderer) orderedList(list *ast.OrderedList, a *attrs) {
	if int(list.Style) >= len(listTypes) {
		r.failEnum("number style", list.Style)
		return
	}
	if list.Delimiter > ast.TwoParens {
		r.failEnum("number delimiter", list.Delimiter)
		return
	}
	r.beginTag("ol")
	if list.First() != 1 && !a.has("start") {
		r.numberAttribute("start", list.First())
	}
	r.defaultAttribute("type", listTypes[list.Style], a)
	r.finishTag("", "", a)
	r.Raw("\n")
	r.orderedItems(list)
	r.Raw("</ol>\n")
}

func (r *Renderer) orderedItems(list *ast.OrderedList) {
	for _, item := range list.Items {
		r.blockElement("li", nil, item)
	}
}

func (r *Renderer) definitionList(list *ast.DefinitionList, a *attrs) {
	r.tagLine("dl", a)
	r.definitionItems(list)
	r.Raw("</dl>\n")
}

func (r *Renderer) definitionItems(list *ast.DefinitionList) {
	for _, item := range list.Items {
		r.inlineElement("dt", nil, item.Term)
		r.Raw("\n")
		for _, definition := range item.Definitions {
			r.blockElement("dd", nil, definition)
		}
		if len(item.Definitions) == 0 {
			// Without one, HTML would give the term the next term's definition.
			r.blockElement("dd", nil, nil)
		}
	}
}
