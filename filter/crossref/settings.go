package crossref

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/suggest"
)

// settings is what a document's metadata asks for. It holds no node, so that an
// index can keep it.
type settings struct {
	byChapter, statesChapters bool
	lang                      string
	ownWords                  map[string]*name
	kinds                     map[string]kind
	lists                     [table + 1]bool // "lof" and "lot"
}

// faults holds a warning for each setting that cannot be followed.
type faults []diag.Diagnostic

func (f *faults) add(path, problem, hint string) {
	*f = append(*f, diag.Diagnostic{Code: CodeSetting, Subject: path[strings.LastIndexByte(path, '.')+1:],
		Message: "crossref." + path + " in the metadata " + problem, Hint: hint})
}

func (f *faults) unknown(parent, key, known string) {
	hint := "the keys are " + strings.ReplaceAll(known, " ", ", ")
	if closest := suggest.Closest(key, strings.Fields(known)); closest != "" {
		hint = "did you mean " + closest + "?"
	}
	f.add(parent+key, "is no setting", hint)
}

func readSettings(meta ast.MetaMap) (s settings, f faults) {
	lang, _ := meta.Text("lang")
	s.lang, s.ownWords = strings.Clone(lang), map[string]*name{}
	s.byChapter, s.statesChapters = meta.Bool("chapters")
	for k, key := range listKeys {
		s.lists[k], _ = meta.Bool(key)
	}
	own := meta.Map("crossref")
	for _, key := range slices.Sorted(maps.Keys(own)) {
		_, isBool := own[key].(ast.MetaBool)
		switch flag, isFlag := own.Bool(key); {
		case key == "kinds" && own.Map(key) == nil:
			f.add(key, "is ignored", "write a row for each, as in kinds: {conj: {name: Conjecture}}")
		case key == "kinds":
			s.kinds = f.readKinds(own.Map(key))
		case key == "chapters" && !isFlag:
			f.add(key, "is ignored", "write true or false")
		case key == "chapters":
			if !s.statesChapters {
				s.byChapter, s.statesChapters = flag, true
			}
		case !slices.Contains(strings.Fields(wordKeys), key):
			f.unknown("", key, "chapters kinds "+wordKeys)
		case isBool && key == chapter.key:
			f.add(key, "is the word for a chapter", "did you mean chapters?")
		default:
			if word := f.readName(own, "", key); word != nil {
				s.ownWords[strings.Clone(key)] = word
			}
		}
	}
	return s, f
}

func (f *faults) readName(fields ast.MetaMap, parent, key string) *name {
	texts := fields.Strings(key)
	if _, isBool := fields[key].(ast.MetaBool); isBool || fields.Map(key) != nil || len(texts) == 0 || len(texts) > 2 {
		f.add(parent+key, "is ignored", "write a word in quotes, or [singular, plural]")
		return nil
	}
	return &name{strings.Clone(texts[0]), strings.Clone(texts[len(texts)-1])}
}

// longestChain bounds the kinds that may each be counted with the next.
const longestChain = 15

func (f *faults) readKinds(rows ast.MetaMap) map[string]kind {
	own := map[string]kind{}
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		_, isBuiltIn := builtInKind(key)
		switch {
		case key == "" || key[0] < 'a' || strings.ContainsFunc(key, isNotInKey) || !isBuiltIn && slices.Contains(strings.Fields(wordKeys), key):
			f.add("kinds."+key, "cannot be the prefix of identifiers", "choose a word in lower case, such as conj")
		case rows.Map(key) == nil:
			f.add("kinds."+key, "is ignored", "write its settings in braces, as in {name: Conjecture}")
		default:
			k := f.readKind(strings.Clone(key), rows.Map(key))
			own[k.key] = k
		}
	}
	for _, key := range slices.Sorted(maps.Keys(own)) {
		k := own[key]
		if other, isBuiltIn := builtInKind(k.counter); k.counter != "" && (other.form == section || !isBuiltIn && own[k.counter].key == "") {
			f.add("kinds."+key+".counter", "is ignored", "name a kind that has a count of its own, such as thm")
			k.counter = ""
		}
		for range longestChain { // it may be counted with a third; a circle ends anywhere
			k.counter = cmp.Or(own[k.counter].counter, k.counter)
		}
		own[key] = k
	}
	return own
}

func (f *faults) readKind(key string, fields ast.MetaMap) kind {
	k, isBuiltIn := builtInKind(key)
	path := "kinds." + key + "."
	text := func(field string) string {
		value, _ := fields.Text(field)
		return strings.Clone(value)
	}
	if like, ok := builtInKind(text("like")); ok && (!isBuiltIn || like.form == k.form) {
		k.like, k.form, k.class = like.key, like.form, cmp.Or(k.class, like.class)
	} else if fields["like"] != nil {
		f.add(path+"like", "is ignored", "a new kind can be like fig, tbl, eq, lst, sec or thm")
	}
	if !isBuiltIn && k.like == "" {
		k.name = &name{capitalized(key), capitalized(key)}
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		switch {
		case field == "name":
			k.name = cmp.Or(f.readName(fields, path, field), k.name)
		case k.form == section && (field == "counter" || field == "prefix"):
			f.add(path+field, "is ignored", `give a heading the attribute number="…" instead`)
		case field != "counter" && field != "prefix" && field != "like":
			f.unknown(path, field, "name counter prefix like")
		}
	}
	if k.form == statement && !isBuiltIn && k.name != nil {
		if k.class = strings.ToLower(k.name.one); k.class == "" || strings.ContainsFunc(k.class, isNotInKey) {
			k.class = key
		}
	}
	k.counter, k.prefix, k.optional = text("counter"), text("prefix"), false
	return k
}

// or fills in what s leaves open from other.
func (s settings) or(other settings) settings {
	if !s.statesChapters {
		s.byChapter, s.statesChapters = other.byChapter, other.statesChapters
	}
	if len(s.ownWords) == 0 && (s.lang == "" || other.lang == "" || s.lang == other.lang) {
		s.ownWords = other.ownWords
	}
	s.lang = cmp.Or(s.lang, other.lang)
	return s
}
