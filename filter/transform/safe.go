package transform

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/nodeattr"
)

// SafeOptions widens what [Safe] allows. What is added here is trusted.
type SafeOptions struct {
	// Schemes are more URL schemes for links, such as "geo".
	Schemes []string
	// Keys are more attributes, such as "data-line". Their values are not checked.
	Keys []string
}

// Safe makes an untrusted document fit to publish as HTML, whether through
// package writer or through JSON and pandoc. Run it after every other filter.
// It covers the metadata too, and keeps the document's text:
//
//   - Raw content becomes code.
//   - Attributes are dropped unless they are known to be inert. Identifiers,
//     classes and the keys of the conventions in package ast stay.
//   - A link or image whose URL is not relative or of a harmless scheme becomes
//     a Span of its text.
//   - A formula with a command that makes links, styles or attributes under
//     MathJax becomes code.
//   - Metadata that a page would use as a stylesheet or a script is dropped.
//
// The manual's page docs/safe.md has the lists.
func Safe(opts SafeOptions) filter.Filter {
	p := policy{schemes: slices.Clone(opts.Schemes), keys: slices.Clone(opts.Keys)}
	return filter.Chain{
		onTree(func(doc *ast.Document) { cleanMeta(doc.Meta) }),
		filter.Walk{Block: p.block, Inline: p.inline, Inlines: guardText},
	}
}

type policy struct{ schemes, keys []string }

func (p policy) block(c *filter.BlockCursor, block ast.Block) error {
	nodeattr.Visit(block, p.cleanAttr)
	if raw, ok := block.(*ast.RawBlock); ok {
		if raw.Text == "" {
			c.Delete()
			return nil
		}
		code := ast.NewCodeBlock(ast.Attr{}, raw.Format, raw.Text)
		p.cleanAttr(&code.Attr)
		c.Replace(code)
	}
	return nil
}

func (p policy) inline(c *filter.InlineCursor, inline ast.Inline) error {
	nodeattr.Visit(inline, p.cleanAttr)
	switch node := inline.(type) {
	case *ast.RawInline:
		if node.Text == "" {
			c.Delete()
		} else {
			c.Replace(&ast.Code{Text: node.Text})
		}
	case *ast.Math:
		if hasActiveTeX(node.Text) {
			c.Replace(&ast.Code{Text: node.Text})
		}
	case *ast.Link:
		if !p.allowsLink(node.URL) {
			c.Replace(&ast.Span{Attr: node.Attr, Inlines: node.Inlines})
		}
	case *ast.Image:
		if !allowsImage(node.URL) {
			c.Replace(p.imageStandIn(c, node))
		}
	}
	return nil
}

// imageStandIn is a link to what may not be shown, or else its text.
func (p policy) imageStandIn(c *filter.InlineCursor, image *ast.Image) ast.Inline {
	if _, inLink := filter.Enclosing[*ast.Link](c); inLink || !p.allowsLink(image.URL) {
		return &ast.Span{Attr: image.Attr, Inlines: image.Inlines}
	}
	link := &ast.Link{Attr: image.Attr, Inlines: image.Inlines, Target: image.Target}
	if len(link.Inlines) == 0 {
		link.Inlines = guardedWords(image.URL)
	}
	return link
}

// cleanAttr never writes to the lists, which another node may share.
func (p policy) cleanAttr(attr *ast.Attr) {
	attr.Classes = without(attr.Classes, isActiveClass)
	attr.KeyValues = without(attr.KeyValues, func(pair ast.KeyValue) bool {
		return !isInert(pair) && !slices.Contains(p.keys, pair.Key)
	})
}

func without[T any](list []T, unwanted func(T) bool) []T {
	if !slices.ContainsFunc(list, unwanted) {
		return list
	}
	return append([]T(nil), slices.DeleteFunc(slices.Clone(list), unwanted)...)
}

func isInert(pair ast.KeyValue) bool {
	switch pair.Key {
	case "wrapper", "footnote", "reference", "alias", "no-language", "data-pos", // the conventions
		"title", "alt", "lang", "dir", "translate", "role", "loading", "datetime", "scope", "headers", "abbr", // HTML's
		"custom-style", "short-caption", "entry-spacing", "line-spacing": // pandoc's
		return true
	case numberKey:
		return !strings.Contains(pair.Value, `\`) // it may become text after TeX has been checked
	case "width", "height", "start", "startFrom":
		return isQuantity(pair.Value) // pandoc copies these into CSS
	}
	name, isARIA := strings.CutPrefix(pair.Key, "aria-")
	return isARIA && consistsOf(name, lowerCase)
}

const (
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	letters   = lowerCase + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits    = "0123456789"
)

func consistsOf(text, characters string) bool {
	return text != "" && strings.TrimLeft(text, characters) == ""
}

// isQuantity accepts a number and its unit, such as 3, 2.5cm or 50%.
func isQuantity(text string) bool {
	return consistsOf(strings.TrimRight(text, lowerCase+"%"), digits+".")
}
