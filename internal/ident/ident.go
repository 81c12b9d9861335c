// Package ident holds the rules for identifiers that readers, writers and
// commands share: how a heading gets one, and what a #link can reach.
package ident

import (
	"strconv"
	"strings"
	"unicode"
)

// FromHeading returns the identifier that Djot makes from the text of a
// heading, before it is made unique. The text is without markup, footnotes and
// symbols, and has apostrophes, dashes and ellipses as they were typed.
//
// The separators are those of djot.js and pandoc, so that links into a
// published document keep working; both keep colons, semicolons and quotes.
func FromHeading(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("][~!@#$%^&*(){}`,.<>\\|=+/?", r)
	})
	return strings.Join(words, "-")
}

// Letters returns the letters and digits of id in lower case, which the identifiers
// that Djot and Markdown make of one heading have in common.
func Letters(id string) string {
	var letters strings.Builder
	letters.Grow(len(id))
	for _, r := range id {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			letters.WriteByte(byte(r))
		} else if unicode.IsLetter(r) || unicode.IsNumber(r) {
			letters.WriteRune(unicode.ToLower(r))
		}
	}
	return letters.String()
}

// Set is a set of identifiers in use. The zero value is empty.
type Set struct {
	// suffixes holds, for each identifier, the last number tried after it, so
	// that many identical headings take linear time.
	suffixes map[string]int
}

// Has reports whether id is in use.
func (s *Set) Has(id string) bool {
	_, used := s.suffixes[id]
	return used
}

// Add marks id as in use.
func (s *Set) Add(id string) {
	if s.suffixes == nil {
		s.suffixes = map[string]int{}
	}
	s.suffixes[id] += 0
}

// Peek returns the identifier that Unique would, without using it up.
func (s *Set) Peek(base string) string {
	if base != "" && !s.Has(base) {
		return base
	}
	s.Add(base)
	stem := base
	if stem == "" {
		stem = "s"
	}
	for {
		id := stem + "-" + strconv.Itoa(s.suffixes[base]+1)
		if !s.Has(id) {
			return id
		}
		s.suffixes[base]++
	}
}

// Unique returns base, or else the first of base-1, base-2… that is free, and
// marks it as in use. An empty base gives s-1, s-2…
func (s *Set) Unique(base string) string {
	id := s.Peek(base)
	s.Add(id)
	return id
}
