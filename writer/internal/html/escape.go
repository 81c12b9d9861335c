package html

import (
	"github.com/djot2pandoc/djot2pandoc/internal/swar"
)

// A context is where text stands, which decides what is escaped.
type context uint8

const (
	inText  context = 1 << iota
	inProse         // text in which a no-break space is spelt out
	inValue
	inName // an attribute's name, where nothing can be escaped

	anywhere = inText | inProse | inValue | inName
)

const noBreakSpace = "\u00a0"

// special gives the contexts in which a byte needs attention.
var special = [256]context{
	'&': anywhere, '<': anywhere, '>': anywhere, '"': inValue | inName,
	' ': inName, '\'': inName, '/': inName, '=': inName, '`': inName, 0x7f: inName,
	0xc2: inProse, // starts noBreakSpace
}

// appendEscaped is fastest for text with nothing to escape, which is most text.
func appendEscaped(buf []byte, text string, where context) []byte {
	if len(text) > 0 && len(text) <= swar.Size {
		word := swar.LoadShort(text)
		// Setting a bit makes < look like >, and " like &.
		if swar.Equal(word|0x0202020202020202, '>')|swar.Equal(word|0x0404040404040404, '&')|word&swar.HighBits == 0 {
			return swar.Append(buf, word, len(text))
		}
	}
	return appendEntities(buf, text, where)
}

// nextSpecial returns the first position from i on that needs attention, or the
// length of text.
func nextSpecial(text string, i int, where context) int {
	for ; i+4 <= len(text); i += 4 {
		if four := text[i : i+4]; (special[four[0]]|special[four[1]]|special[four[2]]|special[four[3]])&where != 0 {
			break
		}
	}
	for i < len(text) && special[text[i]]&where == 0 {
		i++
	}
	return i
}

func appendEntities(buf []byte, text string, where context) []byte {
	done := 0
	for i := nextSpecial(text, 0, where); i < len(text); i = nextSpecial(text, i+1, where) {
		entity, end := "", i+1
		switch text[i] {
		case '&':
			entity = "&amp;"
		case '<':
			entity = "&lt;"
		case '>':
			entity = "&gt;"
		case '"':
			entity = "&quot;"
		default:
			if end++; end > len(text) || text[i:end] != noBreakSpace {
				continue
			}
			entity = "&nbsp;"
		}
		buf = append(append(buf, text[done:i]...), entity...)
		done = end
	}
	return append(buf, text[done:]...)
}

// validName replaces with "_" each byte that could end an attribute's name.
func validName(name string) string {
	var mended []byte
	for i := range len(name) {
		if c := name[i]; c < ' ' || special[c]&inName != 0 {
			if mended == nil {
				mended = []byte(name)
			}
			mended[i] = '_'
		}
	}
	if mended == nil {
		return name
	}
	return string(mended)
}
