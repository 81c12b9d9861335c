package djot

// token is a piece of inline syntax. The text between tokens is ordinary text.
type token struct {
	kind tokenKind
	// closer is the index of the token that closes this one, or 0.
	closer int
	extent
	// detail is, for attributes, their items in the scanner's list; for
	// verbatim text, its content; for a near miss, where it failed and how.
	detail extent
}

type tokenKind uint8

const (
	// literal is a delimiter that found no partner, and is ordinary text.
	literal tokenKind = iota
	// nearMissBrace is a literal { at which attributes failed to parse.
	nearMissBrace

	escape
	nonBreakingSpace
	hardBreak
	dashes
	ellipsis
	leftSingleQuote
	rightSingleQuote
	leftDoubleQuote
	rightDoubleQuote

	code
	inlineMath
	displayMath
	rawInline
	urlAutolink
	emailAutolink
	symbol
	noteReference
	attributes
	citationKey

	// These have a closer.
	emphasis
	strong
	superscript
	subscript
	mark
	insertion
	deletion
	singleQuoted
	doubleQuoted
	span
	link            // [ closed by ](destination) or ][label]
	image           // ![ closed likewise
	citationGroup   // [ closed by ]
	locatedCitation // @key closed by the ] of the brackets after it

	closer
	citationCloser
)

// region is a part of a passage with the tokens in it.
type region struct {
	extent
	firstToken, endToken int
}

// inside returns the region between tokens[i] and its closer.
func inside(tokens []token, i int) region {
	end := tokens[i].closer
	return region{extent{tokens[i].end, tokens[end].start}, i + 1, end}
}
