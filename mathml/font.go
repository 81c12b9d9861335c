package mathml

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type family uint8

const (
	mathDefault family = iota // italic letters, upright digits and capital Greek
	roman
	sans
	mono
	script
	fraktur
	doubleStruck
)

// A font says how letters are written. MathML Core has no attribute for that, so
// they become those of Unicode's mathematical alphabets.
type font struct {
	family           family
	isBold, isItalic bool
	isHeavy          bool // within \boldsymbol, which outlasts other fonts
	isText           bool // not mathematics
	isName           bool // within \operatorname, where - is a hyphen
	isSmallCaps      bool
}

var textFont = font{family: roman, isText: true}

// asText returns the font with which \text starts.
func (f font) asText() font {
	if f.isText {
		return f
	}
	return textFont
}

// joinsLetters reports whether letters in a row are taken for a word.
func (f font) joinsLetters() bool {
	return f.family == roman && !f.isBold && !f.isHeavy || f.family == sans || f.family == mono
}

// mathFont returns the font that a name selects, such as the "bf" of \mathbf and \bf.
// A name has a weight, a family and a shape, of which any may be left out: "bfsfit".
func mathFont(name string) (f font, ok bool) {
	name, f.isBold = strings.CutPrefix(name, "bf")
	name, f.isItalic = strings.CutSuffix(name, "it")
	switch strings.TrimSuffix(name, "up") {
	case "normal":
	case "", "rm":
		f.family = roman
	case "sf":
		f.family = sans
	case "tt":
		f.family = mono
	case "cal", "scr":
		f.family = script
	case "frak":
		f.family = fraktur
	case "bb", "bbm", "ds":
		f.family = doubleStruck
	default:
		return f, false
	}
	return f, true
}

// changedText returns the font for text that \textbf or \bfseries makes of f.
func (f font) changedText(command string) (_ font, ok bool) {
	f = f.asText()
	switch command {
	case `\text`, `\mbox`, `\hbox`:
	case `\textnormal`, `\normalfont`:
		f = textFont
	case `\textrm`, `\rmfamily`:
		f.family = roman
	case `\textsf`, `\sffamily`:
		f.family = sans
	case `\texttt`, `\ttfamily`:
		f.family = mono
	case `\textbf`, `\bfseries`:
		f.isBold = true
	case `\textmd`, `\mdseries`:
		f.isBold = false
	case `\textit`, `\textsl`, `\itshape`, `\slshape`:
		f.isItalic = true
	case `\emph`, `\em`:
		f.isItalic = !f.isItalic
	case `\textup`, `\upshape`:
		f.isItalic, f.isSmallCaps = false, false
	case `\textsc`, `\scshape`, `\sc`:
		f.isSmallCaps = true
	default:
		return f, false
	}
	return f, true
}

func takesText(command string) bool {
	return strings.HasPrefix(command, `\text`) || command == `\mbox` || command == `\hbox` || command == `\emph`
}

// inFont reads the argument of a command in the given font.
func (p *parser) inFont(f font, command string) *node {
	outer := p.font
	p.font = f
	n := p.argument(command)
	p.font = outer
	return n
}

// fontCommand reads a command that sets its argument in a font.
func (p *parser) fontCommand(command string) *node {
	if f, ok := p.font.changedText(command); ok && takesText(command) {
		if command == `\hbox` && p.peek().text == "t" {
			p.fail(`\hbox to a width is not supported`)
		}
		return enclose(p.inFont(f, command), ordinary)
	}
	switch command {
	case `\boldsymbol`, `\bm`, `\pmb`:
		f := p.font
		f.isHeavy = true
		return p.inFont(f, command)
	case `\ensuremath`:
		if p.font.isText {
			return p.inFont(font{}, command)
		}
		return p.splice(p.argument(command))
	}
	name, isFont := strings.CutPrefix(command, `\math`)
	if !isFont {
		name, isFont = strings.CutPrefix(command, `\sym`)
	}
	f, ok := mathFont(name)
	if !isFont || !ok || name == "" {
		return nil
	}
	f.isHeavy = p.font.isHeavy
	return enclose(p.inFont(f, command), ordinary)
}

// fontSwitch reads a command that sets the rest of its group in a font.
func (p *parser) fontSwitch(command string) bool {
	switch command {
	case `\rm`, `\bf`, `\it`, `\sf`, `\tt`, `\cal`, `\scr`:
		f, _ := mathFont(command[1:])
		f.isText, f.isHeavy = p.font.isText, p.font.isHeavy
		p.font = f
		return true
	case `\boldmath`, `\unboldmath`:
		p.font.isHeavy = command == `\boldmath`
		return true
	}
	f, ok := p.font.changedText(command)
	if ok && p.font.isText {
		p.font = f
	}
	return ok
}

// An alphabet has the first code points of a font's Latin letters, Greek letters
// and digits. Zero means that Unicode has none.
type alphabet struct{ latin, greek, digits rune }

func (f font) alphabet() alphabet {
	bold := f.isBold || f.isHeavy && !f.isText
	pick := func(plain, inBold alphabet) alphabet {
		if bold {
			return inBold
		}
		return plain
	}
	switch {
	case f.family == sans && f.isItalic:
		return pick(alphabet{'𝘈', 0, '𝟢'}, alphabet{'𝘼', '𝞐', '𝟬'})
	case f.family == sans:
		return pick(alphabet{'𝖠', 0, '𝟢'}, alphabet{'𝗔', '𝝖', '𝟬'})
	case f.family == mono:
		return alphabet{'𝙰', 0, '𝟶'}
	case f.family == script:
		return pick(alphabet{'𝒜', 0, 0}, alphabet{'𝓐', '𝚨', '𝟎'})
	case f.family == fraktur:
		return pick(alphabet{'𝔄', 0, 0}, alphabet{'𝕬', '𝚨', '𝟎'})
	case f.family == doubleStruck:
		return alphabet{'𝔸', 0, '𝟘'}
	case f.isItalic:
		return pick(alphabet{'𝐴', '𝛢', 0}, alphabet{'𝑨', '𝜜', '𝟎'})
	}
	return pick(alphabet{}, alphabet{'𝐀', '𝚨', '𝟎'})
}

// greekOrder is that of the Greek letters in each mathematical alphabet.
const greekOrder = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ"

// letter returns r in the alphabet, or r itself if that does not have it.
func (a alphabet) letter(r rune) rune {
	switch {
	case '0' <= r && r <= '9' && a.digits != 0:
		return a.digits + r - '0'
	case 'A' <= r && r <= 'Z' && a.latin != 0:
		return fillHole(a.latin + r - 'A')
	case 'a' <= r && r <= 'z' && a.latin != 0:
		return fillHole(a.latin + 26 + r - 'a')
	case r >= utf8.RuneSelf && a.greek != 0:
		if before, _, ok := strings.Cut(greekOrder, string(r)); ok {
			return a.greek + rune(utf8.RuneCountInString(before))
		}
	}
	return r
}

// fillHole gives the letters that Unicode had before it had their alphabets.
func fillHole(r rune) rune {
	const holes = "\U0001d455ℎ\U0001d49dℬ\U0001d4a0ℰ\U0001d4a1ℱ\U0001d4a3ℋ\U0001d4a4ℐ\U0001d4a7ℒ\U0001d4a8ℳ" +
		"\U0001d4adℛ\U0001d4baℯ\U0001d4bcℊ\U0001d4c4ℴ\U0001d506ℭ\U0001d50bℌ\U0001d50cℑ\U0001d515ℜ\U0001d51dℨ" +
		"\U0001d53aℂ\U0001d53fℍ\U0001d545ℕ\U0001d547ℙ\U0001d548ℚ\U0001d549ℝ\U0001d551ℤ"
	if i := strings.IndexRune(holes, r); i >= 0 {
		r, _ = utf8.DecodeRuneInString(holes[i+utf8.RuneLen(r):])
	}
	return r
}

// isSlanted reports whether browsers make r italic when it is alone in an mi.
func isSlanted(r rune) bool {
	return r < utf8.RuneSelf && isLetter(byte(r)) || r == 'ı' || r == 'ȷ' || r >= utf8.RuneSelf && strings.ContainsRune(greekOrder, r)
}

// identifier returns a letter or a word in the current font.
func (p *parser) identifier(text string) *node {
	f := p.font
	first, size := utf8.DecodeRuneInString(text)
	isAlone := size == len(text)
	if f.family == mathDefault && isSlanted(first) && (first < utf8.RuneSelf || !unicode.IsUpper(first) && first != '∇') {
		if isAlone && !f.isHeavy {
			return p.leaf("mi", text)
		}
		f.isItalic = true
	}
	n := p.leaf("mi", strings.Map(f.alphabet().letter, text))
	if n.text == text && isAlone && isSlanted(first) {
		n.with(` mathvariant="normal"`)
	}
	if n.text == text && (f.isHeavy || f.isBold) {
		n.with(boldAttrs)
	}
	return n
}

// boldAttrs are for the characters that have no bold form.
const boldAttrs = ` style="font-weight:bold"`

func (p *parser) number(text string) *node {
	return p.leaf("mn", strings.Map(p.font.alphabet().letter, text))
}
