// Package syntax holds what the block and inline phases of reading Markdown
// share: extensions, definitions, and the syntax of attributes and link targets.
package syntax

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/util"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// Job is the reading of one Markdown document.
type Job struct {
	*markup.Job
	On Extensions
	// References and Footnotes are keyed by [LabelKey]. A footnote's value is
	// its label as the definition spells it.
	References markup.Labels[*Reference]
	Footnotes  markup.Labels[string]
	// Headings has those that [their text] links to, keyed alike.
	Headings markup.Labels[*Heading]

	foundHTML bool
}

// Heading is a heading, and the links to it that wait for its identifier.
type Heading struct {
	At     markup.Place
	Header ast.Header
	Links  []*ast.Link
}

// Reference is a link reference definition.
type Reference struct {
	At markup.Place
	ast.Target
	Attributes Attributes
	// Size is the length of the source.
	Size int
}

// Cost returns the expansion that a use of the reference is charged.
func (r *Reference) Cost() int {
	const perAttribute = 32 // each is copied, while text is shared
	return r.Size + perAttribute*len(r.Attributes)
}

// NewJob returns the Markdown side of job.
func NewJob(job *markup.Job) *Job {
	j := &Job{Job: job, On: extensionsOf(job.Format)}
	if job.Citations && !job.Refuses(markup.Citations) {
		j.On |= Citations
	}
	return j
}

// PandocsName is the format that shares its name, and the files that it reads by
// default, with pandoc's own Markdown.
const PandocsName = "markdown"

// MayBePandocs reports whether the text may have been written for pandoc's own
// Markdown. Whoever names another format knows which dialect they have.
func (j *Job) MayBePandocs() bool { return j.Name() == PandocsName }

// WarnOfPandocs reports a construct that only pandoc's own Markdown has, such as
// "this grid table".
func (j *Job) WarnOfPandocs(at markup.Place, construct string) {
	j.Advise(at, markup.CodePandocMarkdown, "", construct+" is pandoc's own Markdown, and is read as text",
		"let pandoc read the file, with filter-runner -f markdown")
}

// LabelKey returns what labels that match have in common.
func LabelKey(label string) string {
	return util.ToLinkReference(util.StringToReadOnlyBytes(markup.NormalLabel(label)))
}

// Apply puts attributes in front of those that attr has.
func (j *Job) Apply(at markup.Place, attributes Attributes, attr *ast.Attr) {
	if len(attributes) == 0 {
		return
	}
	id := attr.ID
	if *attr = attributes.before(*attr); attr.ID != id {
		j.Identifier(at, attr.ID)
	}
}

// WarnUnattached reports attributes that are left out.
func (j *Job) WarnUnattached(at markup.Place) {
	j.Advise(at, markup.CodeUnattachedAttribute, "", "these attributes have nothing to apply to and are left out", `write \{ for a brace`)
}

// Raw records raw content. Pandoc keeps HTML even without raw_html, which must
// not pass in silence for someone who meant to be rid of it.
func (j *Job) Raw(at markup.Place, format, text string) {
	if format != "html" {
		return
	}
	j.RawHTML(text)
	if !j.On.Has(RawHTML) && !j.foundHTML {
		j.Warn(at, markup.CodeRawHTML, "", "as in pandoc, raw HTML is kept even without the extension raw_html; --safe removes it")
	}
	j.foundHTML = true
}

// MayBeProse reports whether attributes that follow a byte of plain text, or 0, could as
// well be text themselves, as in f{x=1}, {{ .Name }}, ${#list} and "the files {.c .h}".
func (j *Job) MayBeProse(before byte, attributes Attributes) bool {
	return j.MayBePandocs() && (before == '{' || before == '$' || !slices.ContainsFunc(attributes, func(pair ast.KeyValue) bool {
		return pair.Key == "id" || pair.Key == "class" && strings.IndexByte(Whitespace, before) < 0
	}))
}
