package transform

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// SafeOptions widens or narrows what [Safe] allows.
type SafeOptions struct {
	// Schemes are more URL schemes for links, such as "geo". They are trusted.
	Schemes []string
	// Keys are more attributes, such as "data-line". Their values are not checked.
	Keys []string

	// NoImages makes each image a link to it, so that a page loads nothing.
	NoImages bool
	// NoFollow gives rel="nofollow ugc" to each link that leaves the page.
	NoFollow bool
	// OnlyClasses, unless it is nil, lists the classes that stay, besides the
	// language of a code block and those that stand for syntax, such as "mark".
	// An entry may end in a star, as "note-*" does.
	OnlyClasses []string
	// OnlyKeys, unless it is nil, lists in the same way which of the inert
	// attributes stay. Those in Keys stay too.
	OnlyKeys []string
	// OnlyHosts, unless it is nil, lists the hosts that links and images may name.
	// "*.example.com" stands for the hosts under example.com. A URL without a
	// host, such as a relative one or a mailto:, is not affected.
	OnlyHosts []string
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
	for _, list := range []*[]string{&opts.Schemes, &opts.Keys, &opts.OnlyClasses, &opts.OnlyKeys, &opts.OnlyHosts} {
		*list = slices.Clone(*list)
	}
	return changes{func(doc *ast.Document, env filter.Env) error {
		cleanMeta(doc.Meta, env.Format)
		newCleaner(policy{&opts}).children(doc)
		return nil
	}}
}

type policy struct{ *SafeOptions }

// cleaner is one pass over a document. To clean a node twice does no harm.
type cleaner struct {
	policy
	inLink bool
	// Methods, bound once.
	inlines func(*[]ast.Inline)
	blocks  func(*[]ast.Block)
}

func newCleaner(p policy) *cleaner {
	c := &cleaner{policy: p}
	c.blocks = func(list *[]ast.Block) { rewrite(list, c.block) }
	c.inlines = func(list *[]ast.Inline) {
		if !isPlainText(*list) {
			rewrite(list, c.inline)
			*list = guarded(*list)
		}
	}
	return c
}

func (c *cleaner) children(node ast.Node) { ast.VisitChildren(node, c.inlines, c.blocks) }

// isPlainText picks out the lists that need no work.
func isPlainText(list []ast.Inline) bool {
	for _, inline := range list {
		switch inline := inline.(type) {
		case *ast.Space, *ast.SoftBreak:
		case *ast.Str:
			if strings.IndexByte(inline.Text, '\\') >= 0 {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func (c *cleaner) block(block ast.Block) ast.Block {
	raw, ok := block.(*ast.RawBlock)
	if !ok {
		c.cleanAttrs(block)
		c.children(block)
		return block
	}
	if raw.Text == "" {
		return nil
	}
	code := ast.NewCodeBlock(ast.Attr{}, raw.Format, raw.Text)
	c.cleanCode(code)
	return code
}

func (c *cleaner) inline(inline ast.Inline) ast.Inline {
	switch node := inline.(type) {
	case *ast.Str, *ast.Space, *ast.SoftBreak:
	case *ast.Code:
		c.cleanAttr(&node.Attr)
	case *ast.RawInline:
		if node.Text == "" {
			return nil
		}
		return &ast.Code{Text: node.Text}
	case *ast.Math:
		if hasActiveTeX(node.Text) {
			return &ast.Code{Text: node.Text}
		}
	case *ast.Link:
		return c.link(node)
	case *ast.Image:
		return c.image(node)
	case *ast.Span:
		if c.cleanAttr(&node.Attr); !isGuard(node) {
			c.children(node)
		}
	default:
		c.children(inline)
	}
	return inline
}

func (c *cleaner) link(link *ast.Link) ast.Inline {
	outer := c.inLink
	c.inLink = true
	c.children(link)
	c.inLink = outer
	if c.cleanAttr(&link.Attr); !c.allowsLink(link.URL) {
		return &ast.Span{Attr: link.Attr, Inlines: link.Inlines}
	}
	if c.NoFollow && link.URL != "" && link.URL[0] != '#' {
		relations := strings.Fields(link.Get("rel"))
		relations = slices.DeleteFunc(relations, func(word string) bool { return word == "nofollow" || word == "ugc" })
		link.Set("rel", strings.Join(append(relations, "nofollow", "ugc"), " "))
	}
	return link
}

// image gives a link to what may not be shown, or else its text.
func (c *cleaner) image(image *ast.Image) ast.Inline {
	if c.allowsImage(image.URL) {
		c.cleanAttr(&image.Attr)
		c.children(image)
		return image
	}
	if c.inLink || !c.allowsLink(image.URL) {
		return c.inline(&ast.Span{Attr: image.Attr, Inlines: image.Inlines})
	}
	link := &ast.Link{Attr: image.Attr, Inlines: image.Inlines, Target: image.Target}
	if len(link.Inlines) == 0 {
		link.Inlines = ast.Words(image.URL)
	}
	return c.link(link)
}
