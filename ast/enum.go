package ast

import "strconv"

// Alignment is the horizontal alignment of a table column or cell.
type Alignment uint8

// The alignments.
const (
	AlignDefault Alignment = iota
	AlignLeft
	AlignRight
	AlignCenter
)

// NumberStyle is how an [OrderedList] counts.
type NumberStyle uint8

// The number styles. Example is pandoc's numbered example list.
const (
	DefaultStyle NumberStyle = iota
	Example
	Decimal
	LowerRoman
	UpperRoman
	LowerAlpha
	UpperAlpha
)

// NumberDelimiter is the punctuation around a number of an [OrderedList].
type NumberDelimiter uint8

// The number delimiters.
const (
	DefaultDelim NumberDelimiter = iota
	Period                       // 1.
	OneParen                     // 1)
	TwoParens                    // (1)
)

// QuoteType is the kind of marks around [Quoted] text.
type QuoteType uint8

// The quote types.
const (
	SingleQuote QuoteType = iota
	DoubleQuote
)

// MathType says whether [Math] stands in the line or on its own.
type MathType uint8

// The math types.
const (
	InlineMath MathType = iota
	DisplayMath
)

// CitationMode says where the author's name of a [Citation] goes.
type CitationMode uint8

// The citation modes.
const (
	NormalCitation CitationMode = iota // (Doe 2020)
	AuthorInText                       // Doe (2020)
	SuppressAuthor                     // (2020)
)

// String returns Pandoc's name for the value.
func (a Alignment) String() string {
	return enumName(a, "AlignDefault", "AlignLeft", "AlignRight", "AlignCenter")
}

// String returns Pandoc's name for the value.
func (s NumberStyle) String() string {
	return enumName(s, "DefaultStyle", "Example", "Decimal", "LowerRoman", "UpperRoman", "LowerAlpha", "UpperAlpha")
}

// String returns Pandoc's name for the value.
func (d NumberDelimiter) String() string {
	return enumName(d, "DefaultDelim", "Period", "OneParen", "TwoParens")
}

// String returns Pandoc's name for the value.
func (q QuoteType) String() string { return enumName(q, "SingleQuote", "DoubleQuote") }

// String returns Pandoc's name for the value.
func (m MathType) String() string { return enumName(m, "InlineMath", "DisplayMath") }

// String returns Pandoc's name for the value.
func (m CitationMode) String() string {
	return enumName(m, "NormalCitation", "AuthorInText", "SuppressAuthor")
}

// enumName returns the number itself for a value that has no name.
func enumName[E ~uint8](value E, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}
