package crossref

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A number such as S2.1 is held in parts, since the first two may be long and shared.
type number struct{ prefix, chapter, last string }

func (n number) String() string { return n.prefix + n.chapter + n.last }

// precedes reports whether next comes right after n, as 2.10 after 2.9 or 1b after 1a.
func (n number) precedes(next number) bool {
	if len(n.last) > longestCount {
		return false
	}
	stem := strings.TrimRight(n.last, "0123456789")
	count, err := strconv.Atoi(n.last[len(stem):])
	successor := stem + strconv.Itoa(count+1)
	if end := len(stem) - 1; err != nil && end >= 0 {
		successor = stem[:end] + string(rune(stem[end]+1))
	}
	return next == number{n.prefix, n.chapter, successor}
}

// longestCount keeps a long tag from being read at each reference.
const longestCount = 40

// counter hands out numbers in the order of the text.
type counter struct {
	kinds     kinds
	byChapter bool
	top       int // the level of the highest numbered heading

	sections   []int
	inAppendix bool
	chapter    string // the number of the current one, and a dot
	counts     map[string]int
	latest     [statement + 1]numbered // of each form, but no subfigure
	subfigures int
}

// numbered is a number with the kind that references call it.
type numbered struct {
	number number
	role   *kind
}

func (c counter) clone() counter {
	c.sections, c.counts = slices.Clone(c.sections), maps.Clone(c.counts)
	return c
}

func (c *counter) next(e entry) numbered {
	if e.startsAppendix && !c.inAppendix {
		c.inAppendix, c.sections = true, nil
	}
	k := cmp.Or(c.kinds.byKey[e.kind.key], e.kind) // another page may have changed it
	switch latest := c.latest[k.form]; {
	case !e.counted:
		return numbered{role: k}
	case e.isAlias:
		return latest
	case k.form == section:
		return c.nextSection(e, k)
	case e.level > 0:
		c.subfigures++
		latest.number.last += strings.ToLower(letters(c.subfigures))
		return numbered{latest.number, cmp.Or(latest.role, k)}
	case k.form == figure:
		c.subfigures = 0
	}
	n := number{last: e.ownNumber}
	if shared := cmp.Or(k.counter, k.key); e.ownNumber == "" {
		c.counts[shared]++
		n = number{k.prefix, c.chapter, strconv.Itoa(c.counts[shared])}
	}
	c.latest[k.form] = numbered{n, k}
	return c.latest[k.form]
}

func (c *counter) nextSection(e entry, role *kind) numbered {
	// Appendices may be of a lower level, as under an unnumbered "Appendices".
	if c.inAppendix && (c.sections == nil || e.level < c.top) {
		c.top = e.level
	}
	depth := max(e.level-c.top, 0)
	for len(c.sections) <= depth {
		c.sections = append(c.sections, 0)
	}
	c.sections = c.sections[:depth+1]
	c.sections[depth]++

	parts := make([]string, len(c.sections))
	for i, n := range c.sections {
		parts[i] = strconv.Itoa(n)
	}
	if c.inAppendix {
		parts[0] = letters(c.sections[0])
	}
	text := cmp.Or(e.ownNumber, strings.Join(parts, "."))
	switch {
	case depth > 0 || role.like != "":
	case c.inAppendix:
		role = appendix
	case c.byChapter:
		role = chapter
	}
	if depth == 0 && c.byChapter {
		c.chapter, c.counts = text+".", map[string]int{}
	}
	return numbered{number{last: text}, role}
}

// letters counts A, B, … Z, AA, AB.
func letters(n int) (text string) {
	for ; n > 0; n = (n - 1) / 26 {
		text = string(rune('A'+(n-1)%26)) + text
	}
	return text
}
