package markup

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// The fences of front matter are also a thematic break, or plain text. So what
// lies between them is taken only if it looks the part (frontmatter_lines.go).
// What comes close is left as text, with a warning that names the cause.

// notation is the language of metadata, by the name of its extension.
type notation string

const (
	inYAML notation = YAMLMetadataBlock
	inTOML notation = TOMLMetadataBlock
)

// metadata is front matter or a metadata file, decoded but not yet read as markup.
type metadata struct {
	file   *File
	root   *yaml.Node // nil if there is nothing
	err    *syntaxError
	isTOML bool
}

// syntaxError is a fault in YAML or TOML.
type syntaxError struct {
	at            Place
	message, hint string
}

// fenced is a part of a file that starts with a line like a fence.
type fenced struct {
	file    *File
	opening string // without the blanks after it
	// The content runs from start to end, and the closing line on to after, which
	// is 0 if there is none.
	start, end, after int
}

func (f fenced) content() string { return f.file.Text[f.start:f.end] }

func (f fenced) closing() string {
	if f.opening == "+++" {
		return "+++"
	}
	return "--- or ..."
}

// fencedAt returns what the line at offset would open, if it starts like a fence.
func fencedAt(file *File, offset int) (_ fenced, ok bool) {
	first, _, _ := strings.Cut(file.Text[offset:], "\n")
	if !strings.HasPrefix(first, "---") && !strings.HasPrefix(first, "+++") {
		return fenced{}, false
	}
	f := fenced{file: file, opening: strings.TrimRight(first, " \t"), start: offset + len(first) + 1}
	closing, after := metavalue.ClosingFence(first, file.Text[f.start:])
	if f.end = f.start + closing; after > closing {
		f.after = f.start + after
	}
	return f, true
}

// notation returns what the fence, or else the first line, says the content is.
func (f fenced) notation(lines outline) (_ notation, known bool) {
	language, known := metavalue.Fence(f.opening)
	if language == "toml" || language == "" && known && (isAssignment(lines.first) || isTableHeader(lines.first)) {
		return inTOML, true
	}
	return inYAML, known
}

// cutFrontMatter decodes what is at the top of file, if anything, and moves
// file.Start past it.
func (j *Job) cutFrontMatter(file *File) metadata {
	top := len(file.Text) - len(strings.TrimLeft(file.Text, " \t\n"))
	if !j.Has(YAMLMetadataBlock) && !j.Has(TOMLMetadataBlock) {
		return metadata{}
	}
	f, ok := fencedAt(file, top)
	if !ok {
		if cause := missingFence(file.Text[top:]); cause != "" {
			paragraph, _, _ := strings.Cut(file.Text[top:], "\n\n")
			j.warnOfMisread(file.At(top), cause, top+len(paragraph))
		}
		return metadata{}
	}
	lines := outlineOf(f.content())
	language, known := f.notation(lines)
	if !j.Has(string(language)) {
		return metadata{}
	}
	if top == 0 && known && f.after > 0 {
		if found, ok := j.decodeFenced(f, language, lines); ok {
			file.Start = f.after
			return found
		}
	}
	if at, cause := f.obstacle(top, known, lines); cause != "" {
		j.warnOfMisread(file.At(at), cause, f.after)
	}
	return metadata{}
}

// warnOfMisread warns of front matter that is left as text, up to an offset.
func (j *Job) warnOfMisread(at Place, cause string, end int) {
	j.Warn(at.ToLineEnd(), CodeFrontMatter, "", "this looks like front matter, but "+cause+", so it is read as text")
	at.File.misread = end
}

// missingFence says why text is not front matter if it starts as that of Hugo's
// JSON, of Hexo or of Pelican does, or with hyphens that an editor made dashes.
func missingFence(text string) (cause string) {
	first, rest, _ := strings.Cut(text, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	// A line break shows that the lines are meant to be printed, as on a title page.
	breaks := strings.HasSuffix(first, "  ") && first[0] == 'T'
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	breaks = breaks || strings.HasSuffix(first, `\`) || strings.Contains(first, "<br")
	name, _ := cutName(first)
	switch {
	case (first == "{" || first == ";;;") && strings.HasPrefix(second, `"`) && startsWithKey(second):
		return "JSON needs a line of --- above and below it"
	case first != "" && strings.Trim(first, "-–—") == "" && strings.ContainsAny(first, "–—") && startsWithKey(second):
		return "its first line has dashes in place of ---"
	case (strings.EqualFold(name, "title") || name == "layout") && startsWithKey(first) && !breaks &&
		(startsWithKey(second) || second == "---" && name != "Title"):
		return "no line of --- comes before it"
	}
	return ""
}

// decodeFenced reports whether f is front matter, be it broken.
func (j *Job) decodeFenced(f fenced, language notation, lines outline) (_ metadata, ok bool) {
	named := f.opening != "---"
	switch {
	case lines.first == "":
		return metadata{}, lines.blanks == 0
	case lines.startsBlank && !named:
		return metadata{}, false
	case language == inTOML:
		found := j.decodeTOML(f.file, f.start, f.end)
		if found.err == nil {
			return found, named || lines.assignments > 0
		}
		return found, assignsText(lines.first) || named && (assigned(lines.first) != "" || isTableHeader(lines.first) || lines.mostlyEntries())
	}
	sure := named && lines.keys > 0 || startsWithKey(f.content())
	if !sure && !named && !lines.mayBeYAML() {
		return metadata{}, false
	}
	found := j.decodeYAML(f.file, f.start, f.end)
	return found, sure || found.err == nil || lines.mostlyEntries() && misspelledKey(lines.first) == ""
}

// obstacle says where and why f, which starts at top, is not read as front
// matter. There is no cause if it does not look like it.
func (f fenced) obstacle(top int, known bool, lines outline) (at int, cause string) {
	misspelled := misspelledKey(lines.first)
	switch {
	case f.after == 0:
		if top == 0 && known && (startsWithKey(f.content()) || isAssignment(lines.first) || lines.opensWithKeys()) {
			return top, "no line of " + f.closing() + " ends it"
		}
	case misspelled != "" && (lines.blanks == 0 || !lines.isProse()):
		return f.start + lines.firstAt, misspelled
	case !f.resemblesMetadata(known, lines):
	case top > 0 && f.file.Text[top-1] == '\n':
		return top, "a blank line comes before its first line"
	case top > 0:
		return top, "its first line is indented"
	case !known:
		return top, "its first line is not ---, ---yaml, ---toml or +++"
	case lines.startsBlank:
		return top, "a blank line follows the ---"
	default:
		return top, "it is not valid YAML or TOML"
	}
	return 0, ""
}

func (f fenced) resemblesMetadata(known bool, lines outline) bool {
	if lines.blanks == 0 && lines.first != "" && (known && f.opening != "---" || startsWithKey(f.content())) {
		return true
	}
	return !lines.isProse() && (lines.mostlyEntries() || lines.blanks == 0 && startsWithKey(lines.first))
}
