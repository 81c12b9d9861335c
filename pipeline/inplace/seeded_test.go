package inplace_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline/inplace"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// nested has what the shared documents have little of.
const nested = `---
title: Tides   # of the North Sea
---

{% checked in May %}
# Spring tides

> The range is _greatest_ at [new moon][moon],[^lag] and
> least at the quarters. {% cite this %}
>
> * High water comes *twice* a day.
> * Low water lies between, says [the table][moon].
>
> > Time and tide wait
> > for nobody.

3) Read the gauge.

   Note the [wind](https://example.com/wind){.external} as well.

   ~~~ sh
   gauge --read
   gauge --reset
   ~~~

4) Write it down.[^book]

   - in ink
   - at once

5) Go home.

{#ports}
| Port   | Rise | Remark        |
|--------|-----:|---------------|
| Bergen |  1.2 | _small_ range |
| Dover  |  6.0 | see [moon][]  |
| Brest  |  7.1 |               |
^ Ranges at three ports.

::: note
{.first}
Neap tides are weak, and "spring" is no season.

- [ ] Check the moon.
- [x] Check the wind.
:::

: Ebb

  The falling tide.

: Flood

  The rising tide.

[^lag]: Or a day or two later,
  depending on the coast.

  See the _almanac_ for more.

[^book]: In the red book.

[moon]: https://example.com/moon
`

// seededEdit makes one edit, and says which nodes it touched.
type seededEdit struct {
	*rand.Rand
	doc     *ast.Document
	name    string
	touched []ast.Node
}

func (s *seededEdit) touch(nodes ...ast.Node) {
	s.touched = slices.AppendSeq(s.touched, ast.All[ast.Node](nodes...))
}

// spot is a list of blocks or inlines, and the node that has it.
type spot[N ast.Node] struct {
	list   *[]N
	parent ast.Node
}

// spots returns the lists that are not empty. A cell or a caption has room for only one
// block, and the text of a citation or a checkbox is not the author's.
func (s *seededEdit) spots() (blocks []spot[ast.Block], inlines []spot[ast.Inline]) {
	var visit func(parent ast.Node)
	visit = func(parent ast.Node) {
		switch node := parent.(type) {
		case *ast.Cite:
			return
		case *ast.Span:
			if _, _, isPlain := node.AsWrapper(); isPlain || node.HasClass("symbol") || node.Get("footnote") != "" || node.HasClass("inserted") || node.HasClass("deleted") {
				return
			}
		}
		ast.VisitChildren(parent, func(list *[]ast.Inline) {
			if len(*list) > 0 && !strings.ContainsAny(ast.PlainText((*list)[0]), "☐☒") {
				inlines = append(inlines, spot[ast.Inline]{list, parent})
			}
			for _, child := range *list {
				visit(child)
			}
		}, func(list *[]ast.Block) {
			switch node := parent.(type) {
			case *ast.Table, *ast.Figure:
			default:
				if div, ok := node.(*ast.Div); len(*list) > 0 && (!ok || div.Get("wrapper") == "") {
					blocks = append(blocks, spot[ast.Block]{list, parent})
				}
			}
			for _, child := range *list {
				visit(child)
			}
		})
	}
	meta := s.doc.Meta
	s.doc.Meta = nil
	visit(s.doc)
	s.doc.Meta = meta
	return blocks, inlines
}

func pick[T any](s *seededEdit, list []T) T { return list[s.IntN(len(list))] }

func words(text string) []ast.Inline { return ast.Words(text) }

func (s *seededEdit) apply() {
	blocks, inlines := s.spots()
	var groups []ast.Node
	for node := range ast.All[ast.Block](s.doc.Blocks...) {
		switch node.(type) {
		case *ast.BulletList, *ast.OrderedList, *ast.Table:
			groups = append(groups, node)
		}
	}
	switch kind := s.IntN(5); {
	case kind < 2 && len(inlines) > 0:
		s.editInlines(pick(s, inlines))
	case kind == 2 && len(groups) > 0:
		s.editGroup(pick(s, groups))
	default:
		s.editBlocks(pick(s, blocks), pick(s, blocks))
	}
}

// editList deletes, inserts or moves an element.
func editList[T any](s *seededEdit, list *[]T, added T, touch func(T)) {
	i := s.IntN(len(*list))
	element, rest := (*list)[i], slices.Delete(slices.Clone(*list), i, i+1)
	switch to := s.IntN(len(*list)); s.IntN(3) {
	case 0:
		s.name, *list = s.name+" delete", rest
		touch(element)
	case 1:
		s.name, *list = s.name+" insert", slices.Insert(slices.Clone(*list), to+s.IntN(2), added)
	default:
		// Moving one past another is also moving that other.
		for _, passed := range (*list)[min(i, to) : max(i, to)+1] {
			if max(i, to)-min(i, to) == 1 {
				touch(passed)
			}
		}
		s.name, *list = s.name+" move", slices.Insert(rest, to, element)
		touch(element)
	}
}

func (s *seededEdit) editInlines(at spot[ast.Inline]) {
	list := at.list
	i := s.IntN(len(*list))
	node := (*list)[i]
	near := func(i int) {
		for _, neighbour := range (*list)[max(i-2, 0):min(i+3, len(*list))] {
			s.touch(neighbour)
		}
	}
	near(i)
	switch s.name = "inline"; s.IntN(4) {
	case 0:
		s.name += " change"
		switch node := node.(type) {
		case *ast.Str:
			node.Text = pick(s, []string{"other", "two words", "a*b_c", "1.", "x|y", "é—"})
		case *ast.Link:
			node.URL = "https://example.org/a_(b)"
		case ast.Attributed:
			node.Attributes().Set("data-x", "a b")
		}
	case 1:
		end := i + 1 + s.IntN(min(4, len(*list)-i))
		near(end)
		content := slices.Clone((*list)[i:end])
		s.name += " wrap"
		*list = slices.Concat((*list)[:i], []ast.Inline{pick(s, []ast.Inline{
			&ast.Emph{Inlines: content}, &ast.Span{Attr: ast.Attr{ID: "new"}, Inlines: content},
		})}, (*list)[end:])
	default:
		s.touch(at.parent)
		editList(s, list, pick(s, []ast.Inline{
			&ast.Str{Text: "new"}, &ast.Code{Text: "new"}, &ast.Strong{Inlines: words("very new")},
			&ast.Note{Blocks: []ast.Block{&ast.Para{Inlines: words("A note.")}}},
		}), func(ast.Inline) {})
	}
}

func (s *seededEdit) editBlocks(at, other spot[ast.Block]) {
	list := at.list
	i := s.IntN(len(*list))
	block := (*list)[i]
	switch s.name = "block"; s.IntN(6) {
	case 0:
		s.name += " change"
		s.touch(block)
		switch node := block.(type) {
		case *ast.Header:
			node.Level++
		case *ast.CodeBlock:
			node.Text += "\n\nmore"
		case ast.Attributed:
			node.Attributes().AddClass("new")
		default:
			(*list)[i] = ast.NewBlockWrapper(ast.Attr{Classes: []string{"new"}}, block)
		}
	case 1:
		s.name += " wrap"
		s.touch(block)
		content := []ast.Block{block}
		(*list)[i] = pick(s, []ast.Block{&ast.Div{Attr: ast.Attr{Classes: []string{"new"}}, Blocks: content}, &ast.BlockQuote{Blocks: content}})
	case 2:
		if !slices.Contains(slices.Collect(ast.All[ast.Node](block)), other.parent) {
			s.name += " move elsewhere"
			s.touch(block)
			*list = slices.Delete(slices.Clone(*list), i, i+1)
			*other.list = append(*other.list, block)
		}
	default:
		editList(s, list, pick(s, []ast.Block{
			&ast.Para{Inlines: words("A new\nparagraph.")}, &ast.CodeBlock{Text: "new\n\n  code"}, &ast.Header{Level: 2, Inlines: words("New")},
			&ast.BulletList{Items: [][]ast.Block{{&ast.Plain{Inlines: words("new")}}}},
		}), func(block ast.Block) { s.touch(block) })
	}
	// A block that is first in an item shares its line with the marker, and a list that
	// becomes tight or loose changes throughout.
	for _, parent := range []ast.Node{at.parent, other.parent} {
		switch parent.(type) {
		case *ast.BulletList, *ast.OrderedList, *ast.DefinitionList, *ast.Note, *ast.BlockQuote:
			if parent == at.parent || strings.Contains(s.name, "elsewhere") {
				s.touch(parent)
			}
		}
	}
}

func (s *seededEdit) editGroup(node ast.Node) {
	touchItem := func(item []ast.Block) {
		for _, block := range item {
			s.touch(block)
		}
	}
	editItems := func(items *[][]ast.Block) {
		added := []ast.Block{&ast.Plain{Inlines: words("A new item.")}}
		if slices.ContainsFunc((*items)[0], func(block ast.Block) bool { _, ok := block.(*ast.Para); return ok }) {
			added[0] = &ast.Para{Inlines: words("A new item.")}
		}
		if _, _, isTask := ast.AsTaskItem((*items)[0]); isTask {
			added = ast.NewTaskItem(true, added)
		}
		editList(s, items, added, touchItem)
	}
	switch s.name = "item"; node := node.(type) {
	case *ast.BulletList:
		editItems(&node.Items)
	case *ast.OrderedList:
		editItems(&node.Items)
	case *ast.Table:
		if rows := &node.Bodies[0].Rows; len(*rows) > 1 {
			s.name = "row"
			added := ast.Clone(&ast.Table{Head: ast.TableHead{Rows: (*rows)[:1]}}).Head.Rows[0]
			added.Cells[0].Blocks = []ast.Block{&ast.Plain{Inlines: words("new")}}
			editList(s, rows, added, func(row ast.Row) {
				for _, cell := range row.Cells {
					touchItem(cell.Blocks)
				}
			})
		}
	}
}

// mayChange returns the lines on which the touched nodes are written, with their
// attributes and definitions.
func mayChange(seen *record.Record, touched []ast.Node) map[int]bool {
	file, lines := seen.Files[0], map[int]bool{}
	add := func(at record.Range) {
		for line := file.Position(at.Start).Line; line <= file.Position(at.End).Line; line++ {
			lines[line] = true
		}
	}
	within := map[ast.Node]bool{}
	for _, node := range touched {
		within[node] = true
	}
	for node, at := range seen.Places() {
		if within[node] {
			add(at.Range)
			if item := cmp.Or(at.Item, file.Root.At(at.Start)); item.Target != nil && item.Target.Kind != record.Heading {
				add(item.Target.Range)
			}
		}
	}
	for item := range file.Root.All() {
		if line := file.Position(item.End).Line; item.Kind == record.BlockAttributes && (lines[line+1] || lines[line+2]) ||
			(item.Kind == record.Caption || item.Kind == record.Attributes) && item.Target != nil && within[item.Target.Node] {
			add(item.Range)
		}
	}
	return lines
}

// counts matches what may change in any line: the length of a div's fence, and the number of an item.
var counts = regexp.MustCompile(`(?m)::+|^[ >]*\d+[.)]`)

// firstChange returns a line of before that must not change and that after lacks, or 0.
func firstChange(before, after string, mayChange map[int]bool) int {
	rest := strings.Split(counts.ReplaceAllString(after, ":"), "\n")
	for i, line := range strings.Split(counts.ReplaceAllString(before, ":"), "\n") {
		if mayChange[i+1] || strings.Trim(line, " >-*") == "" {
			continue
		}
		found := slices.Index(rest, line)
		if found < 0 {
			return i + 1
		}
		rest = rest[found+1:]
	}
	return 0
}

// content returns what a reader of doc sees, apart from white space and paragraphs.
func content(doc *ast.Document) string {
	var text strings.Builder
	for node := range ast.All[ast.Node](doc.Blocks...) {
		switch node := node.(type) {
		case *ast.Space, *ast.SoftBreak, *ast.Para, *ast.Plain:
		case *ast.BulletList:
			text.WriteString(strings.Repeat("•", len(node.Items)))
		case *ast.OrderedList:
			text.WriteString(strings.Repeat(fmt.Sprint(node.Start), len(node.Items)))
		case *ast.Str, *ast.Code, *ast.CodeBlock:
			text.WriteString(ast.PlainText(node))
		case *ast.Link:
			text.WriteString(node.URL)
		case *ast.Span: // which comes and goes around a footnote
			text.WriteString(node.ID)
		default:
			fmt.Fprintf(&text, "%T", node)
		}
	}
	return strings.Join(strings.Fields(text.String()), "")
}

// trySeed reports whether the edit was made. Half the time the tree is copied, as by a
// filter that is another program.
func trySeed(t *testing.T, name, text string, seed uint64) bool {
	t.Helper()
	edit := func(doc *ast.Document) *seededEdit {
		s := &seededEdit{Rand: rand.New(rand.NewPCG(seed, uint64(len(text)))), doc: doc}
		s.apply()
		return s
	}
	seen := &record.Record{Words: true}
	want, _, err := reader.Parse(t.Context(), reader.Options{Record: seen}, reader.Source{Text: text})
	if err != nil || len(want.Blocks) == 0 {
		return true
	}
	made := edit(want)
	result, err := inplace.Source(t.Context(), "a.dj", text, filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		if edit(doc); made.IntN(2) == 1 {
			*doc = *ast.Clone(doc)
		}
		return nil
	}), inplace.Options{})
	if err != nil {
		t.Logf("%s, seed %d, %s: %v", name, seed, made.name, err)
		return false
	}
	got, _, err := reader.Read(reader.Options{}, reader.Source{Text: result})
	changes := func() []byte { return diff.Diff("before", []byte(text), "after", []byte(result)) }
	if err != nil || content(got) != content(want) {
		t.Errorf("%s, seed %d, %s: the result is another document (%v)\n%s", name, seed, made.name, err, changes())
	} else if line := firstChange(text, result, mayChange(seen, made.touched)); line > 0 {
		t.Errorf("%s, seed %d, %s: line %d has changed\n%s", name, seed, made.name, line, changes())
	}
	return true
}

func trySeeds(t *testing.T, texts map[string]string, seeds uint64) {
	if os.Getenv("CI") != "" {
		seeds *= 5
	}
	var refused int
	for name, text := range texts {
		for seed := range seeds {
			if !trySeed(t, name, text, seed) {
				refused++
			}
		}
	}
	all := len(texts) * int(seeds)
	if t.Logf("%d of %d edits were refused", refused, all); 100*refused >= all {
		t.Error("that is 1% or more")
	}
}

func TestSeededEditsOfNestedBlocks(t *testing.T) {
	trySeeds(t, map[string]string{"nested": nested}, 300)
}

func TestSeededEditsOfRealPages(t *testing.T) {
	texts := map[string]string{}
	for _, pattern := range []string{"*.dj", "*/*.dj", "*/*/*.dj"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "documents/djockey")[0], pattern))
		for _, path := range paths {
			texts[path] = testenv.ReadFile(t, path)
		}
	}
	trySeeds(t, texts, 5)
}

// The corpus is cut before headings, so that an edit takes little time.
func TestSeededEditsOfTheCorpus(t *testing.T) {
	texts := map[string]string{}
	for _, path := range testenv.Shared(t, "corpus/*.dj") {
		for i, section := range regexp.MustCompile(`\n\n(\{#.*\}\n)?#+ `).Split(testenv.ReadFile(t, path), -1) {
			texts[fmt.Sprint(filepath.Base(path), " section ", i)] = "## " + section + "\n"
		}
	}
	trySeeds(t, texts, 1)
}
