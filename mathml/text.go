package mathml

import (
	"strings"
	"unicode"
)

// isText reports whether t is part of a run of text, in text mode.
func isText(t token) bool {
	if t.isCommand() {
		return textCharacter(t.text) != "" || combiningAccent(t.text) != ""
	}
	return t.text != "{" && !endsRow(t.text)
}

// textRun reads the text that t starts, up to a command, a brace or a formula.
func (p *parser) textRun(t token) *node {
	var text strings.Builder
	for ; isText(t); t = p.expanded() {
		if mark := combiningAccent(t.text); mark != "" {
			text.WriteString(strings.NewReplacer(`\i`, "i", `\j`, "j").Replace(p.wordArgument(t.text)) + mark)
		} else if t.isCommand() || t.text == "~" {
			text.WriteString(textCharacter(t.text))
		} else {
			text.WriteString(t.text)
		}
	}
	p.back(t)
	run := text.String()
	if p.font.family != mono && strings.ContainsAny(run, "-`'") {
		for _, ligature := range [...][2]string{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"`", "‘"}, {"'", "’"}} {
			run = strings.ReplaceAll(run, ligature[0], ligature[1])
		}
	}
	return p.mtext(run)
}

// mtext returns text in the current font, by way of CSS if Unicode has that for
// only some of its letters.
func (p *parser) mtext(text string) *node {
	// Browsers drop the spaces at the ends of an element.
	if rest, ok := strings.CutPrefix(text, " "); ok {
		text = "\u00a0" + rest
	}
	if rest, ok := strings.CutSuffix(text, " "); ok {
		text = rest + "\u00a0"
	}
	f := p.font
	if f == textFont {
		return p.leaf("mtext", text)
	}
	a := f.alphabet()
	isLacking := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Mark) && a.letter(r) == r }
	if !f.isSmallCaps && !strings.ContainsFunc(text, isLacking) {
		return p.leaf("mtext", strings.Map(a.letter, text))
	}
	css := ""
	for _, rule := range [...]struct {
		applies bool
		css     string
	}{
		{f.family == sans, "font-family:sans-serif;"}, {f.family == mono, "font-family:monospace;"},
		{f.isBold, "font-weight:bold;"}, {f.isItalic, "font-style:italic;"}, {f.isSmallCaps, "font-variant:small-caps;"},
	} {
		if rule.applies {
			css += rule.css
		}
	}
	if css == "" {
		return p.leaf("mtext", text)
	}
	return p.leaf("mtext", text).with(` style="` + css + `"`)
}

// nestedFormula reads from after $ or \( in text to after its end.
func (p *parser) nestedFormula(start string) *node {
	end := "$"
	if start != end {
		end = `\)`
	}
	p.enter()
	outer := p.font
	p.font = font{isHeavy: outer.isHeavy}
	n := enclose(p.group(end), ordinary)
	p.font = outer
	p.leave()
	return n
}

// textCharacter returns what a command such as \% stands for in text, or "".
func textCharacter(command string) string {
	const pairs = ` \%=% \&=& \#=# \$=$ \_=_ \{={ \}=} \ss=ß \ae=æ \AE=Æ \oe=œ \OE=Œ \o=ø \O=Ø \aa=å \AA=Å \l=ł \L=Ł` +
		` \i=ı \j=ȷ \dots=… \ldots=… \textellipsis=… \textendash=– \textemdash=— \textbackslash=\ \textasciitilde=~` +
		` \textasciicircum=^ \textunderscore=_ \textbar=| \textless=< \textgreater=> \textbraceleft={ \textbraceright=}` +
		` \textdollar=$ \textdegree=° \textmu=µ \textbullet=• \textperiodcentered=· \textquoteleft=‘ \textquoteright=’` +
		` \textquotedblleft=“ \textquotedblright=” \textquotesingle=' \textregistered=® \texttrademark=™ \textdagger=†` +
		` \textsterling=£ \texteuro=€ \textperthousand=‰ \texttimes=× \textpm=± `
	switch command {
	case "~", `\ `:
		return "\u00a0"
	}
	return lookUp(pairs, command)
}

// combiningAccent returns the mark of an accent in text, such as \', or "".
func combiningAccent(command string) string {
	if len(command) != 2 || command[0] != '\\' {
		return ""
	}
	const names = "`'^~=u.\"rHvdck"
	marks := [len(names)]rune{0x300, 0x301, 0x302, 0x303, 0x304, 0x306, 0x307, 0x308, 0x30a, 0x30b, 0x30c, 0x323, 0x327, 0x328}
	if i := strings.IndexByte(names, command[1]); i >= 0 {
		return string(marks[i])
	}
	return ""
}
