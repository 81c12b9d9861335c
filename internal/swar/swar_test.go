package swar

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAgainstSingleBytes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		data := make([]byte, 1+r.IntN(Size))
		for i := range data {
			data[i] = " !\"\x00\x1f\x7f\x80\xa0\xffz"[r.IntN(10)]
		}
		text := string(data)
		padded := (text + "aaaaaaaa")[:Size]
		word := LoadShort(text)
		if word != Load(padded) || string(Append([]byte("x"), word, len(text))) != "x"+text {
			t.Fatalf("%q loads as %x", text, word)
		}
		if got, want := First(Equal(word, '"')), strings.IndexByte(padded+`"`, '"'); got != want {
			t.Fatalf("the first quote in %q is at %d, not %d", text, want, got)
		}
		if got, want := First(Below(word, '!')), strings.IndexAny(padded+" ", " \x00\x1f"); got != want {
			t.Fatalf("the first blank in %q is at %d, not %d", text, want, got)
		}
	}
}
