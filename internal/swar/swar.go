// Package swar tests eight bytes of text at once, in one machine word. Most
// words and names end within eight bytes, so this saves the mispredicted branch
// that ends a loop over single bytes.
//
// A test returns a mask with the high bit set in each byte that passes. Bytes
// after the first that passes may be marked wrongly.
package swar

import (
	"encoding/binary"
	"math/bits"
)

// Size is the number of bytes in a word.
const Size = 8

const (
	lowBits        = 0x0101010101010101
	padding uint64 = lowBits * 'a' &^ 0xff // for all but the first byte
)

// HighBits has the high bit of every byte.
const HighBits = lowBits << 7

// Load returns the first Size bytes of text.
func Load(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// LoadShort returns text, of one to Size bytes, padded with the letter a.
func LoadShort(text string) uint64 {
	n := len(text)
	var word uint64
	if n >= 4 {
		word = load4(text) | load4(text[n-4:])<<((n-4)*8&63)
	} else {
		word = uint64(text[0]) | uint64(text[n/2])<<(n/2*8&63) | uint64(text[n-1])<<((n-1)*8&63)
	}
	return word | padding<<((n-1)*8&63)
}

func load4(text string) uint64 {
	_ = text[3]
	return uint64(uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24)
}

// Append appends the first n bytes of word.
func Append(buf []byte, word uint64, n int) []byte {
	return binary.LittleEndian.AppendUint64(buf, word)[:len(buf)+n]
}

// Below marks the bytes that are less than limit, which is at most 128.
func Below(word uint64, limit byte) uint64 { return (word - lowBits*uint64(limit)) &^ word & HighBits }

// Equal marks the bytes that are c.
func Equal(word uint64, c byte) uint64 { return Below(word^lowBits*uint64(c), 1) }

// First returns the position of the first marked byte, or Size.
func First(mask uint64) int { return bits.TrailingZeros64(mask) / 8 }
