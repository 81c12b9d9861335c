package workspace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/editor/internal/bibliography"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/suggest"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// The codes of problems that the reader does not know.
const (
	CodeUnusedReference   = "unused-reference"
	CodeUndefinedCitation = "undefined-citation"
	CodeBibliography      = "bibliography"
)

// Problem is a warning or an error in a file.
type Problem struct {
	record.Range
	Severity      diag.Severity
	Code, Message string
}

func problemOf(d diag.Diagnostic, at record.Range) Problem {
	return Problem{at, d.Severity, d.Code, strings.TrimSuffix(d.Message+"; "+d.Hint, "; ")}
}

func (d *document) failed() bool {
	return len(d.faults) > 0 && d.faults[len(d.faults)-1].Severity == diag.Error
}

// Problems returns those of a file, in the order of the text.
func (w *Workspace) Problems(ctx context.Context, f *File) []Problem {
	var problems []Problem
	for _, d := range f.doc.faults {
		if (d.File == f.Name || d.File == "" && f == f.doc.files[0]) && !w.isResolvedByBuild(ctx, f, d) {
			problems = append(problems, problemOf(d, f.rangeOf(d)))
		}
	}
	if err := f.doc.broken; err != nil {
		problems = append(problems, Problem{Range: f.restOfLine(0), Code: defaults.Code, Message: fmt.Sprintf("this file is read alone, not as a part of its book: %v", err)})
	}
	problems = slices.Concat(problems, w.unusedReferences(f), w.crossrefProblems(ctx, f), w.brokenLinks(ctx, f), w.unknownCitations(ctx, f))
	unwanted := f.doc.defaults.All("no-warn")
	problems = slices.DeleteFunc(problems, func(p Problem) bool { return p.Severity == diag.Warning && slices.Contains(unwanted, p.Code) })
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.Start - b.Start })
	return problems
}

// isResolvedByBuild reports whether the reader warns of a label or a #link whose target a build
// finds after it: on another page of the site, or in a formula.
func (w *Workspace) isResolvedByBuild(ctx context.Context, f *File, d diag.Diagnostic) bool {
	if d.Code == reader.CodeUndefinedReference {
		_, isDefined := w.sharedLabel(ctx, f, d.Subject)
		return isDefined
	}
	id, isBare := strings.CutPrefix(d.Subject, "#")
	if d.Code != reader.CodeMissingTarget || !isBare {
		return false
	}
	reached, fault := w.follow(ctx, f, d.Subject)
	return fault == "" && (reached != f || f.identifier(id).item != nil)
}

// rangeOf gives a diagnostic without an end that of the construct which starts
// there, or of the line.
func (f *File) rangeOf(d diag.Diagnostic) record.Range {
	start := f.Offset(d.Start)
	if d.End.Line > 0 {
		return record.Range{Start: start, End: max(start, f.Offset(d.End))}
	}
	if item := f.Root.At(start); item.Start == start && !item.Kind.IsBlock() {
		return item.Range
	}
	return f.restOfLine(start)
}

func (f *File) restOfLine(start int) record.Range {
	line, _, _ := strings.Cut(f.Text[start:], "\n")
	return record.Range{Start: start, End: start + len(line)}
}

func (w *Workspace) unusedReferences(f *File) (problems []Problem) {
	if f.doc.record.Document == nil {
		return nil // nothing was resolved
	}
	used := map[*record.Item]bool{}
	for _, file := range f.doc.files {
		for _, m := range file.mentions {
			if m.kind == label {
				used[m.item.Target] = true
			}
		}
	}
	for _, m := range f.mentions {
		if m.kind == definition && m.item.Kind == record.Reference && !used[m.item] && !w.isInOtherPage(f, "["+m.value+"]") {
			problems = append(problems, Problem{Range: m.item.Range, Code: CodeUnusedReference, Message: fmt.Sprintf("the reference [%s] is never used", m.value)})
		}
	}
	return problems
}

// isInOtherPage reports whether another page of the file's site has some text in it.
func (w *Workspace) isInOtherPage(f *File, text string) bool {
	site := w.siteOf(f.Name)
	return site != nil && slices.ContainsFunc(site.documentPaths(), func(path string) bool {
		source, _ := w.read(path)
		return path != f.Name && strings.Contains(source, text)
	})
}

// unknownCitations warns only if there is a bibliography, and all of it was read.
func (w *Workspace) unknownCitations(ctx context.Context, f *File) (problems []Problem) {
	// Each suggestion compares a key with all the others.
	const mostSuggestions = 20
	l := w.ownLibrary(ctx, f.doc)
	front, _ := f.frontMatter()
	for _, name := range slices.Sorted(maps.Keys(l.unreadable)) {
		at := f.restOfLine(0)
		if start := strings.Index(front.Of(f.Text), name); start >= 0 {
			at = record.Range{Start: start, End: start + len(name)}
		} else if f != f.doc.files[0] {
			continue
		}
		if err := l.unreadable[name]; !errors.Is(err, bibliography.ErrFormat) { // pandoc can read the other formats
			problems = append(problems, Problem{Range: at, Code: CodeBibliography, Message: fmt.Sprintf("cannot read the bibliography %s: %v", name, err)})
		}
	}
	if !slices.ContainsFunc(f.mentions, func(m mention) bool { return m.kind == citationKey }) {
		return problems
	}
	if l = w.libraryOf(ctx, f.doc); !l.isWhole() {
		return problems
	}
	var keys []string
	for _, m := range f.mentions {
		if _, known := l.find(m.value); m.kind != citationKey || known || m.value == "*" || w.referenceIn(ctx, f, m.value) != "" {
			continue
		}
		if keys == nil {
			keys = l.keys()
		}
		message := fmt.Sprintf("the bibliography has no key %q", m.value)
		if len(problems) < mostSuggestions {
			if meant := suggest.Closest(m.value, keys); meant != "" {
				message += fmt.Sprintf("; did you mean %q?", meant)
			}
		}
		problems = append(problems, Problem{Range: m.item.Range, Code: CodeUndefinedCitation, Message: message})
	}
	return problems
}
