package slab

import (
	"slices"
	"testing"
)

func TestValuesAreSeparate(t *testing.T) {
	var s Slab[int]
	var lists [][]int
	for n := range 3000 {
		lists = append(lists, s.Copy(slices.Repeat([]int{n}, n%1500)))
		*s.New() = -1
	}
	for n, list := range lists {
		if len(list) != n%1500 || cap(list) != len(list) || slices.ContainsFunc(list, func(item int) bool { return item != n }) {
			t.Fatalf("list %d has capacity %d and holds %v", n, cap(list), list)
		}
	}
}

func TestStringsAreCopies(t *testing.T) {
	var s Strings
	text := []byte("one")
	first := s.Copy(text)
	copy(text, "two")
	if second := s.Copy(text); first != "one" || second != "two" || s.Copy(nil) != "" {
		t.Errorf("got %q and %q", first, second)
	}
}
