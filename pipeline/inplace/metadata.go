package inplace

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json"
	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// frontMatter edits YAML or TOML by lines. An entry runs from its key or dash to the
// line on which the next node starts.
type frontMatter struct {
	*editor
	// starts has the lines on which a node starts, in order, and that of the closing fence.
	starts []int
}

func (e *editor) patchMetadata() {
	old, now := e.doc.Meta, e.filtered.Meta
	if ast.Equal(old, now) {
		return
	}
	m := frontMatter{editor: e}
	if len(e.Root.Children) == 0 || e.Root.Children[0].Kind != record.FrontMatter {
		e.insert(0, e.write(&ast.Document{Meta: now}, byWritingAll)+"\n\n")
		return
	}
	fences, root := e.Root.Children[0], e.FrontMatter
	if root == nil {
		root = &yaml.Node{Kind: yaml.MappingNode}
	}
	for _, node := range descendants(root) {
		m.starts = append(m.starts, node.Line)
	}
	m.starts = append(m.starts, e.Position(fences.End).Line)
	slices.Sort(m.starts)
	m.patchMap(root, old, now, 1)
}

// descendants returns nodes and all within them, in the order of the text.
func descendants(nodes ...*yaml.Node) (all []*yaml.Node) {
	for _, node := range nodes {
		all = append(append(all, node), descendants(node.Content...)...)
	}
	return all
}

// metadataPlace returns where a key is written, or else the start of the file.
func (e *editor) metadataPlace(key string) record.Range {
	for i := 0; e.FrontMatter != nil && i < len(e.FrontMatter.Content); i += 2 {
		if node := e.FrontMatter.Content[i]; node.Value == key {
			start := e.offsetOf(node)
			return record.Range{Start: start, End: start + len(key)}
		}
	}
	return record.Range{}
}

func (e *editor) offsetOf(node *yaml.Node) int {
	return e.Offset(diag.Position{Line: node.Line, Column: node.Column})
}

func (m frontMatter) endOfLine(line int) int {
	return m.Offset(diag.Position{Line: line + 1, Column: 1}) - 1
}

// entry returns the range of a value, from an offset on its first line. The blank lines
// and comments after it are left out.
func (m frontMatter) entry(start int, value *yaml.Node) record.Range {
	last := value
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	next, _ := slices.BinarySearch(m.starts, last.Line+1)
	end, depth := m.endOfLine(m.starts[min(next, len(m.starts)-1)]-1), len(m.lineBefore(start))
	for line := m.lineBefore(end); end-len(line) > start; line = m.lineBefore(end) {
		text := strings.TrimLeft(line, " \t")
		mayBeValue := len(line)-len(text) > depth && strings.Contains(last.Value, "#")
		if text != "" && (text[0] != '#' || mayBeValue) {
			break
		}
		end -= len(line) + 1
	}
	return record.Range{Start: start, End: max(start, end)}
}

func isBlockScalar(node *yaml.Node) bool { return node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

// hasOwnLines reports whether each entry of a collection starts a line.
func hasOwnLines(node *yaml.Node, kind yaml.Kind) bool {
	return node.Kind == kind && node.Style&yaml.FlowStyle == 0
}

// patchMap edits a mapping whose entries start below a line.
func (m frontMatter) patchMap(node *yaml.Node, old, now ast.MetaMap, line int) {
	end, margin := m.endOfLine(line), ""
	written := map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		at := m.entry(m.offsetOf(key), value)
		if !m.IsTOML || !strings.HasPrefix(strings.TrimSpace(m.lineBefore(at.Start)), "[") {
			end, margin = at.End, m.marginOf(at.Start)
		}
		written[key.Value] = true
		switch {
		case old[key.Value] == nil || m.patchValue(value, key.Value, old[key.Value], now[key.Value]):
		case now[key.Value] == nil:
			m.deleteLines(at)
		default:
			m.rewrite(at, m.spell(key.Value, now[key.Value], value), key, value)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(now)) {
		if !written[key] && !ast.Equal(old[key], now[key]) {
			m.insert(end, "\n"+margin+indent(m.spell(key, now[key], nil), margin))
		}
	}
}

// marginOf returns what starts a line for a sibling of the entry at offset. In TOML
// that takes in the first parts of a dotted key.
func (m frontMatter) marginOf(offset int) string {
	if m.IsTOML {
		return m.lineBefore(offset)
	}
	return strings.Repeat(" ", len(m.lineBefore(offset)))
}

func (m frontMatter) deleteLines(at record.Range) {
	if prefix := m.lineBefore(at.Start); m.IsTOML || isMargin(prefix) {
		at.Start -= len(prefix) + 1
	}
	m.replace(at, "")
}

// patchValue edits within a value, and reports whether that is enough.
func (m frontMatter) patchValue(node *yaml.Node, key string, old, now ast.MetaValue) bool {
	oldMap, _ := old.(ast.MetaMap)
	nowMap, _ := now.(ast.MetaMap)
	oldList, _ := old.(ast.MetaList)
	nowList, _ := now.(ast.MetaList)
	switch {
	case ast.Equal(old, now):
	case len(oldMap) > 0 && len(nowMap) > 0 && hasOwnLines(node, yaml.MappingNode):
		m.patchMap(node, oldMap, nowMap, node.Line)
	case len(oldList) > 0 && len(nowList) > 0 && hasOwnLines(node, yaml.SequenceNode):
		m.patchSequence(node.Content, key, oldList, nowList)
	default:
		return oldMap == nil && oldList == nil && m.patchMarkup(old, now)
	}
	return true
}

// patchMarkup edits a value that was read as markup, as it would the body, and reports whether
// it is one. That heeds no quoting, so if it fails the next attempt rewrites whole values.
func (m frontMatter) patchMarkup(old, now ast.MetaValue) bool {
	if m.rewritesValues || kindKey(piece{node: old}) != kindKey(piece{node: now}) {
		return false
	}
	for node := range ast.All[ast.Inline](old) {
		if value := enclosing(m.items[node], func(it *record.Item) bool { return it.Kind == record.MetaValue }); value != nil {
			owner := &ast.Para{} // for the value, which cannot be the key of a map
			m.patchList(childLists(old)[0], childLists(now)[0], value, owner)
			m.rewritesValues = m.methods[owner] != byEditing
			return true
		}
	}
	return false
}

func keysOf(list ast.MetaList) (keys []key) {
	for _, item := range list {
		keys = append(keys, key{text: ast.Dump(item)})
	}
	return keys
}

func (m frontMatter) patchSequence(nodes []*yaml.Node, key string, old, now ast.MetaList) {
	entry := func(i int) record.Range {
		if start := m.offsetOf(nodes[i]); m.IsTOML {
			return m.entry(start, nodes[i])
		}
		return m.entry(strings.LastIndexByte(m.Text[:m.offsetOf(nodes[i])], '-'), nodes[i])
	}
	item := func(value ast.MetaValue) string {
		_, text, _ := strings.Cut(m.spell(key, ast.MetaList{value}, nil), "\n  ")
		return strings.ReplaceAll(text, "\n  ", "\n")
	}
	margin := m.marginOf(entry(0).Start)
	for at, to := range between(match(keysOf(old), keysOf(now), maxDepth), pair{len(old), len(now)}) {
		for ; at.old < to.old && at.now < to.now; at = at.plus(pair{1, 1}) {
			if !m.patchValue(nodes[at.old], key, old[at.old], now[at.now]) {
				m.rewrite(entry(at.old), item(now[at.now]), nodes[at.old])
			}
		}
		for ; at.now < to.now && at.old == 0; at.now++ {
			m.insert(entry(0).Start, indent(item(now[at.now])+"\n", margin))
		}
		for ; at.now < to.now; at.now++ {
			m.insert(entry(at.old-1).End, indent("\n"+item(now[at.now]), margin))
		}
		for ; at.old < to.old; at.old++ {
			m.deleteLines(entry(at.old))
		}
	}
}

// rewrite replaces an entry, which is made of the old nodes. A comment that ends its first
// line stays. A comment starts at a # that is in none of the nodes.
func (m frontMatter) rewrite(at record.Range, text string, old ...*yaml.Node) {
	written, line := at.Of(m.Text), m.Position(at.Start).Line
	rest, _, _ := strings.Cut(written, "\n")
	hashes := strings.Count(written, "#")
	for _, node := range descendants(old...) {
		for range strings.Count(node.Value, "#") {
			hashes--
			if node.Line == line && !isBlockScalar(node) {
				_, rest, _ = strings.Cut(rest, "#")
			}
		}
	}
	var comment string
	if before, _, found := strings.Cut(rest, "#"); found {
		comment = rest[len(strings.TrimRight(before, " \t")):]
	}
	if hashes > strings.Count(comment, "#") {
		last := at.Start + strings.LastIndexByte(written, '#')
		m.lost = &record.Item{Range: record.Range{Start: last, End: last + 1}}
	}
	for _, aside := range m.asidesIn(at) {
		if aside.Kind == record.Comment {
			m.lost = aside
		}
	}
	end := strings.IndexByte(text+"\n", '\n')
	m.replace(at, indent(text[:end]+comment+text[end:], m.marginOf(at.Start)))
}

// spell returns an entry, in the style of the value that it replaces, if any.
func (m frontMatter) spell(key string, value ast.MetaValue, old *yaml.Node) string {
	text := m.write(&ast.Document{Meta: ast.MetaMap{key: value}}, byWritingAll)
	text = strings.TrimPrefix(strings.TrimSuffix(strings.TrimPrefix(text, "---\n"), "\n---"), "_:\n")
	var doc yaml.Node
	if !m.IsTOML && (old == nil || old.Style&yaml.FlowStyle == 0) || yaml.Unmarshal([]byte(text+"\n"), &doc) != nil || len(doc.Content) == 0 {
		return text
	}
	if m.IsTOML {
		return tomlEntries(doc.Content[0])
	}
	doc.Content[0].Content[1].Style |= yaml.FlowStyle
	flow, _ := yaml.Dump(doc.Content[0], yaml.WithLineWidth(-1), yaml.WithUnicode(true)) // reading the result shows any fault
	return strings.TrimSuffix(string(flow), "\n")
}

// tomlEntries returns what the writer gave as YAML, as the entries of an inline table.
func tomlEntries(mapping *yaml.Node) string {
	var entries []string
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key := mapping.Content[i].Value
		if strings.Trim(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
			key = tomlString(key)
		}
		entries = append(entries, key+" = "+tomlValue(mapping.Content[i+1]))
	}
	return strings.Join(entries, ", ")
}

func tomlValue(node *yaml.Node) string {
	_, notDate := time.Parse(time.DateOnly, node.Value)
	number, notNumber := strconv.Atoi(node.Value)
	switch {
	case node.Kind == yaml.MappingNode:
		return "{" + tomlEntries(node) + "}"
	case node.Kind == yaml.SequenceNode:
		items := make([]string, len(node.Content))
		for i, item := range node.Content {
			items[i] = tomlValue(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case isBlockScalar(node):
		return "'''\n" + node.Value + "'''"
	case node.ShortTag() == "!!bool", notDate == nil, notNumber == nil && strconv.Itoa(number) == node.Value:
		return node.Value
	}
	return tomlString(node.Value)
}

func tomlString(text string) string {
	quoted, _ := json.MarshalWithOption(text, json.DisableHTMLEscape()) // a string always has a form
	return string(quoted)
}
