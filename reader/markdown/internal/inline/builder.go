package inline

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// builder makes lists of inlines, and joins neighbours as pandoc does: pieces of
// a word, whitespace, and emphasis of one kind. Nested lists share one stack.
type builder struct {
	stack []ast.Inline
	// floor is where the current list starts on the stack.
	floor int
	// The word in the making is in word while it has one piece, then in pieces.
	word   string
	pieces []byte

	strs    slab.Slab[ast.Str]
	spaces  slab.Slab[ast.Space]
	lists   slab.Slab[ast.Inline]
	strings slab.Strings
}

// begin starts a list, and returns what end needs to resume the one around it.
func (b *builder) begin() (outer int) {
	b.endWord()
	outer, b.floor = b.floor, len(b.stack)
	return outer
}

func (b *builder) end(outer int) []ast.Inline {
	b.endWord()
	list := b.lists.Copy(b.stack[b.floor:])
	b.stack, b.floor = b.stack[:b.floor], outer
	return list
}

// addText continues the current word.
func (b *builder) addText(piece string) {
	if b.word == "" && len(b.pieces) == 0 {
		b.word = piece
		return
	}
	b.pieces, b.word = append(append(b.pieces, b.word...), piece...), ""
}

func (b *builder) endWord() {
	if len(b.pieces) > 0 {
		b.word, b.pieces = b.strings.Copy(b.pieces), b.pieces[:0]
	}
	if b.word != "" {
		str := b.strs.New()
		str.Text, b.word = b.word, ""
		b.stack = append(b.stack, str)
	}
}

// last ends the word, and returns the last inline of the list or nil.
func (b *builder) last() ast.Inline {
	if b.endWord(); len(b.stack) == b.floor {
		return nil
	}
	return b.stack[len(b.stack)-1]
}

// addTextAndSpace is the common case, with no gap before the space to look for.
func (b *builder) addTextAndSpace(piece string) {
	b.addText(piece)
	b.endWord()
	b.stack = append(b.stack, b.spaces.New())
}

func (b *builder) addSpace() {
	if gapRank(b.last()) == 0 {
		b.stack = append(b.stack, b.spaces.New())
	}
}

func (b *builder) add(next ast.Inline) {
	last := b.last()
	lastRank, nextRank := gapRank(last), gapRank(next)
	switch {
	case lastRank > 0 && nextRank > lastRank:
		b.stack[len(b.stack)-1] = next
	case lastRank > 0 && nextRank > 0 && nextRank < lineBreakRank:
	case !joinEmphasis(last, next):
		b.stack = append(b.stack, next)
	}
}

const lineBreakRank = 3

// gapRank orders whitespace, of which the stronger swallows the weaker.
func gapRank(inline ast.Inline) int {
	switch inline.(type) {
	case *ast.Space:
		return 1
	case *ast.SoftBreak:
		return 2
	case *ast.LineBreak:
		return lineBreakRank
	}
	return 0
}

// joinEmphasis moves the content of next to last if they are the same emphasis.
func joinEmphasis(last, next ast.Inline) bool {
	lastMark, content := asEmphasis(last)
	nextMark, more := asEmphasis(next)
	if lastMark == "" || lastMark != nextMark {
		return false
	}
	*content = append(*content, *more...)
	return true
}

func asEmphasis(inline ast.Inline) (marks string, content *[]ast.Inline) {
	switch inline := inline.(type) {
	case *ast.Emph:
		return "*", &inline.Inlines
	case *ast.Strong:
		return "**", &inline.Inlines
	case *ast.Strikeout:
		return "~~", &inline.Inlines
	}
	return "", nil
}
