package djot

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// The layout of front matter is written like that of lists, so that a value of
// blocks is a | block whatever it holds. The YAML library spells the scalars.

// longestSimpleKey is within YAML's limit for a key that has no ? before it.
const longestSimpleKey = 500

func (r *renderer) frontMatter(meta ast.MetaMap) {
	if len(meta) == 0 {
		return
	}
	r.line("---")
	entries := r.entries(meta)
	if first := &entries[0]; !opensFrontMatter(first.spelled) {
		if inQuotes := `"` + first.key + `"`; opensFrontMatter(inQuotes) && strconv.Quote(first.key) == inQuotes {
			first.spelled = inQuotes
		} else {
			r.line("_:") // a key that the reader ignores
		}
	}
	for _, entry := range entries {
		r.warnings.position = position{metaKey: entry.key}
		r.entry(entry)
	}
	r.line("---")
	r.warnings.position = position{}
}

type metaEntry struct {
	key, spelled string
	value        ast.MetaValue
}

// entries returns a mapping in the order to write: what names a document or a
// work first, and the rest sorted.
func (r *renderer) entries(meta ast.MetaMap) []metaEntry {
	entries := make([]metaEntry, 0, len(meta))
	for _, key := range slices.Sorted(maps.Keys(meta)) {
		name := key
		for strings.HasSuffix(name, "_") || name != key && meta[name] != nil {
			name += "-"
		}
		if name != key {
			r.warnings.position = position{metaKey: cmp.Or(r.warnings.metaKey, key)}
			r.warn(codeMetadata, "a key that ends with _ would be ignored; "+quoted(key)+" is written as "+quoted(name))
		}
		entries = append(entries, metaEntry{name, r.yamlScalar(name), meta[key]})
	}
	rank := func(key string) int { return slices.Index([]string{"date", "author", "subtitle", "title", "id"}, key) }
	slices.SortFunc(entries, func(a, b metaEntry) int { return cmp.Or(rank(b.key)-rank(a.key), cmp.Compare(a.key, b.key)) })
	return entries
}

// opensFrontMatter reports whether the reader knows a first line by this key.
func opensFrontMatter(key string) bool {
	if quote := key[:1]; quote == `"` || quote == "'" {
		return len(key) <= longestSimpleKey && strings.Count(key, quote) == 2
	}
	return len(key) <= longestSimpleKey && !strings.ContainsFunc(key, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c) && !strings.ContainsRune("_-./", c)
	})
}

func (r *renderer) entry(entry metaEntry) {
	if len(entry.spelled) > longestSimpleKey {
		r.line("? " + entry.spelled)
		entry.spelled = ""
	}
	outer := r.open(entry.spelled+": ", "  ")
	r.metaValue(entry.value, entry.key, true)
	r.close(outer)
}

// metaValue writes the value of key, or an item of that value.
func (r *renderer) metaValue(value ast.MetaValue, key string, afterKey bool) {
	switch value := value.(type) {
	case ast.MetaMap:
		r.startCollection(len(value), "{}", afterKey)
		for _, entry := range r.entries(value) {
			r.entry(entry)
		}
	case ast.MetaList:
		r.startCollection(len(value), "[]", afterKey)
		for _, item := range value {
			outer := r.open("- ", "  ")
			r.metaValue(item, key, false)
			r.close(outer)
		}
	case ast.MetaBool:
		r.line(ast.PlainText(value))
	case ast.MetaString:
		if text := strings.Trim(string(value), " \t\r\n"); metavalue.HoldsPath(key) && text != "" {
			r.line(r.yamlScalar(text))
		} else if value != "" {
			r.line(r.yamlScalar(r.metaText(ast.Words(text), key)))
		}
	case ast.MetaInlines:
		r.line(r.yamlScalar(r.metaText(value, key)))
	case ast.MetaBlocks:
		r.line("|")
		r.inYAML = true
		r.blocks(lower(value), spaced)
		r.inYAML = false
	}
}

func (r *renderer) startCollection(size int, empty string, afterKey bool) {
	if size == 0 {
		r.line(empty)
	} else if afterKey {
		r.endMarkers()
	}
}

// metaText returns the string that the reader makes inlines of. It takes paths
// and single words as they are, and the rest as Djot.
func (r *renderer) metaText(inlines []ast.Inline, key string) string {
	r.metaKey = key
	if isUnformatted(inlines) {
		if text := r.clean(ast.PlainText(inlines...)); text == "" || metavalue.HoldsPath(key) || metavalue.IsTypedWord(key, text) {
			return strings.Trim(text, " \t\n")
		}
	}
	if metavalue.HoldsPath(key) {
		r.warn(codeMetadata, "the value of "+quoted(key)+" is read as a path; its formatting is written as text")
	}
	return string(r.passage(inMetadata, inlines))
}
