package writer_test

import (
	"bytes"
	"html"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// convertWithDjotJS returns the HTML that djot.js makes of each text.
func convertWithDjotJS(t *testing.T, texts []string) (pages []string) {
	t.Helper()
	const script = `const djot = require("@djot/djot");
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map(text => djot.renderHTML(djot.parse(text)))));`
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command(testenv.Program(t, "node"), "-e", script)
	node.Env = append(os.Environ(), "NODE_PATH="+testenv.Tool(t, testenv.NodeModules))
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &pages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// suitsDjotJS reports whether doc avoids what djot.js 0.3.2 gets wrong however it
// is spelled: it drops the text before an image, misses raw text in a cell, nests
// links, and drops the paragraphs of containers in a tight list. Raw HTML, which would
// hide the shape of the page, is made LaTeX.
func suitsDjotJS(doc *ast.Document) bool {
	for node := range ast.All[ast.Node](doc) {
		switch node := node.(type) {
		case *ast.Image:
			return false
		case *ast.Link:
			for inner := range ast.All[ast.Inline](node.Inlines...) {
				switch inner.(type) {
				case *ast.Link, *ast.Note:
					return false
				}
			}
		case *ast.Table:
			for range ast.All[*ast.RawInline](node) {
				return false
			}
		case *ast.BulletList, *ast.OrderedList:
			for inner := range ast.All[ast.Block](node) {
				switch inner.(type) {
				case *ast.DefinitionList, *ast.BlockQuote, *ast.Div:
					return false
				}
			}
		case *ast.RawInline:
			node.Format = "latex"
		case *ast.RawBlock:
			node.Format = "latex"
		}
	}
	return true
}

func TestDjotIsReadAlikeByDjotJS(t *testing.T) {
	var texts, ours []string
	for seed := range 1000 {
		if doc := documentOf(newDjotGenerator(seed).blocks(1 + seed%2)...); suitsDjotJS(doc) {
			text, _ := renderDjot(t, doc, everyWrap[seed/2%len(everyWrap)])
			texts, ours = append(texts, text), append(ours, renderHTML(t, readDjot(t, text), writer.HTMLOptions{}))
		}
	}
	attributes := regexp.MustCompile(` [-\w:]+="[^"]*"|\s|</?section>`)
	skeleton := func(page string) string {
		return html.UnescapeString(strings.NewReplacer("/>", ">").Replace(attributes.ReplaceAllString(attributes.ReplaceAllString(page, ""), "")))
	}
	for i, page := range convertWithDjotJS(t, texts) {
		if want, got := skeleton(ours[i]), skeleton(page); got != want {
			t.Errorf("djot.js differs on %q:\n%s", texts[i], firstDifference(want, got))
		}
	}
}
