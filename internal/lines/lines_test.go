package lines

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

func TestEveryPlaceInAnyOrder(t *testing.T) {
	text := "a\n\n" + strings.Repeat("é😀x語", 200) + "\n" + strings.Repeat("line 😀\n", 150) + "end"
	for _, x := range []*Index{New(text), NewUTF16(text)} {
		var offsets []int
		for offset := range text + " " {
			offsets = append(offsets, offset)
		}
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(offsets)) {
			before := strings.Split(text[:offsets[i]], "\n")
			last := []rune(before[len(before)-1])
			want := diag.Position{Line: len(before), Column: len(last) + 1}
			if x.utf16 {
				want.Column = len(utf16.Encode(last)) + 1
			}
			if offset, at := x.Offset(want), x.Position(offsets[i]); at != want || offset != offsets[i] {
				t.Fatalf("%d is at %v, and %v at %d", offsets[i], at, want, offset)
			}
		}
	}
}

func TestPlacesOutsideTheText(t *testing.T) {
	x := NewUTF16("ab\r\n😀\nc")
	for at, want := range map[[2]int]int{{0, 0}: 0, {1, -1}: 0, {1, 4}: 2, {1, 99}: 2, {2, 2}: 8, {2, 99}: 8, {3, 99}: 10, {99, 1}: 10} {
		if got := x.Offset(diag.Position{Line: at[0], Column: at[1]}); got != want {
			t.Errorf("%v is at %d, not %d", at, got, want)
		}
	}
	if got := x.Position(99); got != (diag.Position{Line: 3, Column: 2}) {
		t.Errorf("the end is at %v", got)
	}
}
