package crossref

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// Outline is what an [Index] needs to know of a page. It keeps none of the page's
// memory alive, unless the page may use kinds of the author's own.
type Outline struct {
	name     string
	settings settings
	entries  []entry
	cited    []string // keys
	labels   []string // of \ref and \eqref
	// pending is a copy of the page, to be scanned when the site's kinds are known.
	pending *ast.Document
}

// Scan returns the outline of a page, which messages call name. It does not change
// doc, which must be as the page's filter is going to get it.
func Scan(opts Options, name string, doc *ast.Document) (*Outline, error) {
	if err := validate(doc); err != nil {
		return nil, err
	}
	own, _ := readSettings(doc.Meta)
	found := find(doc, opts, newKinds(nil))
	o := found.outline(name, own)
	if found.mayHaveOtherKinds {
		o.pending = ast.Clone(doc)
	}
	return o, nil
}

func (f *finder) outline(name string, own settings) *Outline {
	o := &Outline{name: name, settings: own}
	for _, it := range f.items {
		if e := it.entry; e.counted || e.id != "" || e.startsAppendix {
			e.id, e.anchor, e.ownNumber, e.text = strings.Clone(e.id), strings.Clone(e.anchor), strings.Clone(e.ownNumber), excerpt(e.text)
			o.entries = append(o.entries, e)
		}
	}
	for _, use := range f.uses {
		for _, citation := range use.cite.Citations {
			o.cited = append(o.cited, strings.Clone(citation.ID))
		}
	}
	for _, label := range f.texLabels {
		o.labels = append(o.labels, strings.Clone(label))
	}
	return o
}

// Index has the numbers of a whole site. Many goroutines may use it at once.
type Index struct {
	opts     Options
	settings settings
	kinds    kinds
	pages    []page
	// targets holds, for each identifier, what each page has under it.
	targets      map[string][]*target
	listed       [table + 1][]*target
	isReferenced bool
	citesSection bool // a reference has the number of a heading
	// nearest holds what some undefined identifiers may have been meant to be.
	nearest map[string]string
}

type page struct {
	name     string
	settings settings
	start    counter
	heading  string // the number of the first that has one
}

// target is what a reference can reach. An unnumbered heading has no number.
type target struct {
	entry
	numbered
	page int
}

// NewIndex numbers the pages in order. A nil outline stands for a page that could
// not be read. The first page that has a setting gives it to those that have none.
func NewIndex(opts Options, outlines []*Outline) *Index {
	x := &Index{opts: opts, pages: make([]page, len(outlines)), targets: map[string][]*target{}}
	outlines, own := slices.Clone(outlines), map[string]kind{}
	for i, o := range outlines {
		if o == nil {
			outlines[i] = &Outline{}
			continue
		}
		x.settings = x.settings.or(o.settings)
		for key, k := range o.settings.kinds {
			if _, defined := own[key]; !defined {
				own[key] = k
			}
		}
	}
	x.kinds = newKinds(own)
	for i, o := range outlines {
		if o.pending != nil && len(own) > 0 {
			outlines[i] = find(o.pending, opts, x.kinds).outline(o.name, o.settings)
		}
	}
	x.count(outlines)
	x.readReferences(outlines)
	return x
}

func (x *Index) count(outlines []*Outline) {
	count := counter{kinds: x.kinds, byChapter: x.settings.byChapter, top: deepestLevel,
		sections: slices.Clone(x.opts.NumberOffset), counts: map[string]int{}}
	if len(count.sections) > 0 {
		count.top = 1
	}
	for _, o := range outlines {
		for _, e := range o.entries {
			if e.kind.form == section && e.counted {
				count.top = min(count.top, e.level)
			}
		}
	}
	for i, o := range outlines {
		x.pages[i] = page{name: o.name, settings: o.settings, start: count.clone()}
		for _, e := range o.entries {
			t := &target{e, count.next(e), i}
			if e.kind.form == section && e.counted && x.pages[i].heading == "" {
				x.pages[i].heading = t.number.String()
			}
			if e.id == "" {
				continue
			}
			x.targets[e.id] = append(x.targets[e.id], t)
			if e.kind.form <= table && e.level == 0 {
				x.listed[e.kind.form] = append(x.listed[e.kind.form], t)
			}
		}
	}
}

func (x *Index) readReferences(outlines []*Outline) {
	var undefined []string
	for _, o := range outlines {
		for _, key := range o.cited {
			if id, _ := x.resolve(key); !x.noteReference(id) && id != "" {
				undefined = append(undefined, id)
			}
		}
		for _, label := range o.labels {
			x.noteReference(label)
		}
	}
	x.suggest(undefined)
}

func (x *Index) noteReference(id string) (isDefined bool) {
	targets := x.targets[id]
	if targets != nil {
		x.isReferenced, x.citesSection = true, x.citesSection || targets[0].kind.form == section && targets[0].counted
	}
	return targets != nil
}

// Identifier returns the identifier that a citation's key refers to, which need not be
// defined, or "" if it is the key of a work. It may be only the start of the key.
func (x *Index) Identifier(key string) string {
	id, _ := x.resolve(key)
	return id
}

// IsReferenced reports whether any page refers to something that gets a number.
func (x *Index) IsReferenced() bool { return x.isReferenced }

// HeadingNumber returns the first number that a heading of the page at position i gets
// to show, or "".
func (x *Index) HeadingNumber(i int) string {
	if i < 0 || i >= len(x.pages) || x.isIdle() || !x.numbersHeadings() {
		return ""
	}
	return x.pages[i].heading
}

func (x *Index) isIdle() bool { return x.opts.IfReferenced && !x.isReferenced }

func (x *Index) showsCitedHeadings() bool { return x.opts.NumberCitedHeadings && x.citesSection }

func (x *Index) numbersHeadings() bool { return !x.opts.PlainHeadings || x.showsCitedHeadings() }

// longestRunOn bounds the search for an identifier at the start of a key.
const longestRunOn = 200

// resolve returns the identifier that a citation's key refers to, or "" if it is the key
// of a work. Where words have no spaces between them, some may have run into the key.
func (x *Index) resolve(key string) (id, runOn string) {
	id = identifierOf(key)
	k := x.kinds.of(id)
	switch {
	case k == nil:
		return "", ""
	case x.targets[id] != nil:
		return id, ""
	}
	for end := min(len(id), longestRunOn); end > len(k.key); end-- {
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(id[end:], djotchar.CitationPunctuation))
		if djotchar.IsUnspaced(next) && x.targets[id[:end]] != nil {
			return id[:end], id[end:]
		}
	}
	if k.optional {
		return "", ""
	}
	return id, ""
}
