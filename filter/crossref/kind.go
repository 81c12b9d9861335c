package crossref

import (
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// A form is what a kind labels, and so how its number is shown.
type form uint8

const (
	figure form = iota
	table
	equation
	listing
	section
	statement // a theorem or the like
)

// A kind is a sort of numbered thing: a row of crossref.kinds.
type kind struct {
	key   string // the prefix of its identifiers
	form  form
	class string // of a statement's div, and LaTeX's environment

	name    *name  // or else the language's word for like, or for key
	like    string // the built-in kind that it copies
	counter string // the kind that it is counted with, if not itself
	prefix  string // starts its numbers
	// optional is set if the key could also start a citation's, or the class be meant
	// for a stylesheet. Only an identifier brings such a kind into play.
	optional bool
}

var builtIn = [...]kind{
	{key: "fig", form: figure},
	{key: "tbl", form: table},
	{key: "eq", form: equation},
	{key: "lst", form: listing},
	{key: "sec", form: section},
	{key: "thm", form: statement, class: "theorem"},
	{key: "lem", form: statement, class: "lemma"},
	{key: "cor", form: statement, class: "corollary"},
	{key: "def", form: statement, class: "definition"},
	{key: "ex", form: statement, class: "example"},
	{key: "prop", form: statement, class: "proposition", optional: true},
	{key: "rem", form: statement, class: "remark", optional: true},
	{key: "exr", form: statement, class: "exercise", optional: true},
}

// These have a word, but no identifiers of their own.
var (
	chapter  = &kind{key: "chapter", form: section}
	appendix = &kind{key: "appendix", form: section}
	proof    = &kind{key: "proof", form: statement, class: "proof"}
)

func builtInKind(key string) (kind, bool) {
	if i := slices.IndexFunc(builtIn[:], func(k kind) bool { return k.key == key }); i >= 0 {
		return builtIn[i], true
	}
	return kind{key: key, form: statement}, false
}

// kinds is the table of a document or a site.
type kinds struct{ byKey, byClass map[string]*kind }

// newKinds lays the author's rows over the built-in ones.
func newKinds(own map[string]kind) kinds {
	t := kinds{map[string]*kind{}, map[string]*kind{proof.class: proof}}
	add := func(k kind) {
		if t.byKey[k.key] = &k; k.class != "" && (t.byClass[k.class] == nil || t.byClass[k.class].key == k.key) {
			t.byClass[k.class] = &k
		}
	}
	for _, k := range builtIn {
		add(k)
	}
	for _, key := range slices.Sorted(maps.Keys(own)) {
		add(own[key])
	}
	return t
}

// of returns the kind that an identifier's prefix names, or nil.
func (t kinds) of(id string) *kind { return t.byKey[prefixOf(id)] }

// labels reports whether id has the prefix of a kind of that form.
func (t kinds) labels(id string, f form) bool { return t.of(id) != nil && t.of(id).form == f }

// ofStatement goes by the class, so that a lemma may be labelled thm:, and else by
// the identifier. It returns nil for any other div.
func (t kinds) ofStatement(div *ast.Div) (k *kind, numbered bool) {
	switch k = t.of(div.ID); {
	case k != nil && k.form != statement:
		return nil, false
	case k != nil && div.HasClass(k.class):
		return k, true
	}
	for _, class := range div.Classes {
		if named := t.byClass[class]; named != nil && (k != nil || !named.optional) {
			return named, k != nil && named != proof
		}
	}
	return k, k != nil
}

// prefixOf returns what comes before the colon in "fig:map", or "".
func prefixOf(id string) string {
	if prefix, name, _ := strings.Cut(id, ":"); name != "" {
		return prefix
	}
	return ""
}

// identifierOf undoes the capital that asks for a capital in the reference.
func identifierOf(key string) string {
	if key != "" && key[0] >= 'A' && key[0] <= 'Z' {
		return strings.ToLower(key[:1]) + key[1:]
	}
	return key
}
