package confine

import (
	"context"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/mathml"
)

// active has the characters that could end a name, or start a command, in TeX, Typst or
// roff. Pandoc escapes them in text, but not in every name.
const active = "\\{}^\"`\n"

// Typesetting returns the filter that keeps TeX, Typst and roff from running any part of
// a document as code, which could read files. Keys are those of the document's own
// metadata. It comes after transform.Safe, which leaves no raw content.
func Typesetting(keys []string) filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		for _, key := range keys {
			if _, isSwitch := doc.Meta[key].(ast.MetaBool); !isSwitch && !isText(key, env) {
				delete(doc.Meta, key) // a template would put it among its own commands
			}
		}
		for attr := range ast.Attrs(doc) {
			if isActive(attr.ID) {
				attr.ID = ""
			}
			attr.Classes = slices.DeleteFunc(attr.Classes, isActive)
			attr.KeyValues = slices.DeleteFunc(attr.KeyValues, func(pair ast.KeyValue) bool { return isActive(pair.Key + pair.Value) })
		}
		walk := filter.Walk{Cite: func(c *filter.InlineCursor, cite *ast.Cite) error {
			if slices.ContainsFunc(cite.Citations, func(citation ast.Citation) bool { return isActive(citation.ID) }) {
				c.Replace(cite.Inlines...)
			}
			return nil
		}}
		if pandoc.Is(env.Format, pandoc.TeX) {
			walk.Math, walk.CodeBlock = confineMath, confineCode
		}
		return walk.Apply(ctx, doc, env)
	})
}

func isActive(name string) bool { return strings.ContainsAny(name, active) }

// isText reports whether pandoc's templates set a field as text, or whether it has been
// checked as a word or as the name of a file.
func isText(key string, env filter.Env) bool {
	const keys = "title subtitle author institute date abstract abstract-title thanks subject description toc-title " +
		"include-before include-after lang dir bibliography csl nocite"
	return slices.Contains(strings.Fields(keys), key) || key == "keywords" && env.Format != "typst"
}

// confineMath makes code of a formula that has more than the commands of ordinary math.
func confineMath(c *filter.InlineCursor, math *ast.Math) error {
	if command := firstUnknown(math.Text); command != "" {
		c.Env().Report(diag.Diagnostic{Code: Code, Subject: command,
			Message: "the formula is shown as code, since untrusted text may not use " + command + " in TeX"})
		c.Replace(&ast.Code{Text: math.Text})
	}
	return nil
}

// firstUnknown returns the first part of a formula that is not known to be harmless, or "".
func firstUnknown(tex string) string {
	if strings.Contains(tex, "^^") { // which spells any character
		return "^^"
	}
	for {
		_, rest, found := strings.Cut(tex, `\`)
		if !found || rest == "" {
			return ""
		}
		tex = strings.TrimLeftFunc(rest, isLetter)
		name := rest[:len(rest)-len(tex)]
		switch name {
		case "": // as in \\ and \,
			tex = rest[1:]
		case "begin", "end": // these run the command that they name
			argument, isBraced := strings.CutPrefix(strings.TrimLeft(tex, " "), "{")
			environment, _, _ := strings.Cut(argument, "}")
			if !isBraced || !isHarmless(strings.TrimSuffix(environment, "*")) {
				return `\` + name + "{" + environment[:min(len(environment), 40)] + "}"
			}
		default:
			if !isHarmless(name) {
				return `\` + name
			}
		}
	}
}

func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

// isHarmless refuses the commands that define others, and so could build any name.
func isHarmless(name string) bool {
	defines := strings.HasSuffix(name, "def") || strings.HasSuffix(name, "let") && name != "bullet" ||
		strings.Contains(name, "command") || strings.Contains(name, "environment") || strings.HasPrefix(name, "Declare")
	return !defines && strings.TrimLeftFunc(name, isLetter) == "" && mathml.Knows(name)
}

// confineCode makes lines of a code block that could end TeX's verbatim mode.
func confineCode(c *filter.BlockCursor, code *ast.CodeBlock) error {
	if !strings.Contains(code.Text, `\end`) && !strings.Contains(code.Text, `\stop`) {
		return nil
	}
	lines := &ast.LineBlock{}
	for line := range strings.SplitSeq(code.Text, "\n") {
		lines.Lines = append(lines.Lines, []ast.Inline{&ast.Code{Text: line}})
	}
	c.Replace(lines)
	return nil
}
