package conformance

import "regexp"

// The ways in which this reader differs from djot.js 0.3.2, on purpose.
// docs/mapping.md lists them for users.

var (
	noteReferenceID    = regexp.MustCompile(` id="fnref\d+"`)
	paragraphTag       = regexp.MustCompile(`</?p>`)
	imageWithoutSource = regexp.MustCompile(`<img alt="[^"]*"((?: (?:class|id|k|title)="[^"]*")*)>`)
	headingInSection   = regexp.MustCompile(`<section([^>]*)>\n<(h\d)([^>]*)>`)
	nestedInItem       = regexp.MustCompile(`(?s)<li>.*<(blockquote|div|dl)\b.*</li>`)
)

// forgive removes from a page the differences that are too common to leave to
// explain, as they would hide others.
func forgive(page string) string {
	// djot.js repeats the id on every use of a footnote.
	page = noteReferenceID.ReplaceAllString(page, "")
	// It drops <p> at any depth within a tight item, not just from the item's
	// own paragraphs.
	page = nestedInItem.ReplaceAllStringFunc(page, func(items string) string { return paragraphTag.ReplaceAllString(items, "") })
	// It omits the alt text if the reference is undefined.
	page = imageWithoutSource.ReplaceAllString(page, "<img$1>")
	// It leaves a heading's classes and keys on the heading, where the reference
	// examples and pandoc's sections have them on the section.
	return sortAttributes(headingInSection.ReplaceAllString(page, "<section$1$3>\n<$2>"))
}

// attr matches the start of the attributes that the generators write.
const attr = `\{\s*([.#%]|[\w:-]+=)`

// differences matches the inputs, once shrunk, on which the two differ.
var differences = []struct {
	reason string
	input  *regexp.Regexp
}{
	// The reference examples are newer than djot.js 0.3.2, and side with us.
	{"a span needs attributes that parse", regexp.MustCompile(`(?s)\[.*\]\{([^}]*$|.*[^\w\s.#="%}])|\]\{\w+\}`)},
	{"nothing in a destination is markup", regexp.MustCompile("(?s)\\[.*\\]\\(.*[_*^~'\"`\\[\\]{}<$\\\\]")},
	{"a footnote label may span lines", regexp.MustCompile(`\[\^[^\]]*\n[^\]]*\]`)},
	{"a heading's identifier leaves out footnotes and raw text", regexp.MustCompile(`(?s)#\s.*(\[\^|\{=)`)},
	{"an identifier has no punctuation", regexp.MustCompile(`\{#\w*['";]`)},
	{"attributes above a blank line attach to nothing", regexp.MustCompile(`\}\s*\n[ >]*\n`)},
	{"a reference definition has a space after its colon", regexp.MustCompile(`\[[^\]]*\]:\S`)},
	{"a braced quote does not turn later ones", regexp.MustCompile(`(?s)\{['"].*['"]|['"]\}.*['"]|\{['"]\}`)},

	// The syntax reference sides with us.
	{"attributes take the whole word", regexp.MustCompile(`(?s)(\\.|'|\{[_*^~=+-]|\})\S*` + attr)},
	{"a thematic break ends a list", regexp.MustCompile(`(?s)[-*]\s.*[-*] [-* ]{2,}`)},
	{"attributes do not leave their container", regexp.MustCompile(`(?m)\S\s+\{[^}]*\}$|\}\n\s*:::`)},
	{"an item's content is indented past its own marker", regexp.MustCompile(`(?s) ([-*:]|\w+[.)])\s.*([-*:]|\w+[.)])\s.* \S`)},
	{"a cell is read as any other text", regexp.MustCompile(`\|.*(\{=|` + attr + `).*\||\|.*['"]\}`)},
	{"specifiers stack above a block", regexp.MustCompile(`(?m)^[^{]*\{[^}]*\}\{`)},
	{"text that fails as attributes is read as usual", regexp.MustCompile(`\{[^}]*(--|\.\.\.|[=_-]\})|\{[^}]*(\n|$)`)},
	{"a reference definition may end in spaces", regexp.MustCompile(`(?m)\]:.*[ \t]$|\]:.*\n.*[ \t]$`)},

	// Pandoc's model has no place for it.
	{"code ends with a newline unless it is empty", regexp.MustCompile("(```|~~~).*\n([ >]*\n|.+$)")},

	// djot.js loses text or attributes.
	{"a caption with nothing to caption is text", regexp.MustCompile(`(?m)(^|\s)\^ `)},
	{"attributes on punctuation, symbols, footnotes and raw text are kept", regexp.MustCompile(`(["':\]]|--|\.\.\.)` + attr)},
	{"text before an image is kept", regexp.MustCompile(`(?s).!\[`)},
	{"alt text is the text as it reads", regexp.MustCompile(`(?s)!\[.*([:'"]|--|\.\.\.|\\|\n|\{=)`)},
}

// explain returns why text gives another page than with djot.js, or "".
func explain(text string) string {
	for _, difference := range differences {
		if difference.input.MatchString(text) {
			return difference.reason
		}
	}
	return ""
}
