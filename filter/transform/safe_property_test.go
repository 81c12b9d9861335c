package transform_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/test/asttest"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

var (
	hostileURLs = []string{
		"javascript:evil", "JaVaScRiPt:evil", " javascript:evil", "\x01javascript:evil", "java\tscript:evil", "java\nscript:evil",
		"javascript\r:evil", "javascript&colon;evil", "&#106;avascript:evil", "vbscript:evil", "data:text/html,evil",
		"data:image/svg+xml;base64,evil", "file:///evil", "blob:evil", "view-source:evil", `a" onclick="evil`,
		"https://example.com/a.html", "a.pdf?b.png", "a.png?b c.html", "a.png#b.html", "a.htm%6c", "a.html.gz", "a.png", "#a",
	}
	hostileKeys = []string{
		"onclick", "ONERROR", "style", "href", "src", "srcset", "formaction", "name", "is", "data-hx-get", "x-init", "ping",
		"aria-x onclick", "title onclick", "width", "height", "start", "number", "wrapper", "footnote", "title", "lang",
	}
	hostileTexts = []string{
		"<script>evil</script>", `"><img src=x onerror=evil>`, `" onclick="evil`, "</style></title><base href=evil>", "1;color:evil", "1",
		`\(\href{javascript:evil}{a}\)`, `\`, `\hr`, `ef{evil}`, `\style{evil}{a}`, "*/evil{",
	}
	metaKeys = strings.Fields(`title subtitle author date abstract description keywords lang dir pagetitle title-prefix css math
		header-includes include-before include-after table-of-contents toc-title mainfont monofont fontsize linkcolor maxwidth
		backgroundcolor margin-left highlighting-css author-meta date-meta description-meta idprefix abstract-title`)
)

// hostileDocument puts attacks in every place of a random tree that holds a
// string, and numbered markers in its text.
func hostileDocument(t *testing.T, seed int) *ast.Document {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	pick := func(list []string) string { return list[r.IntN(len(list))] }
	markers := 0
	text := func() string {
		markers++
		return "(m" + strconv.Itoa(markers) + ")" + pick(hostileTexts)
	}
	attack := func(attr *ast.Attr) {
		attr.ID, attr.Classes = pick(hostileTexts), []string{pick(hostileTexts)}
		attr.KeyValues = []ast.KeyValue{{Key: pick(hostileKeys), Value: pick(hostileURLs)}, {Key: pick(hostileKeys), Value: pick(hostileTexts)}}
	}
	doc := asttest.Document(r)
	for _, key := range metaKeys {
		doc.Meta[key] = []ast.MetaValue{
			ast.MetaString(pick(hostileTexts)), ast.MetaInlines{&ast.Str{}, &ast.Link{}, &ast.RawInline{}},
			ast.MetaBlocks{&ast.RawBlock{}}, ast.MetaList{ast.MetaString(pick(hostileURLs)), ast.MetaInlines{&ast.Span{}}},
		}[r.IntN(4)]
	}
	for node := range ast.All[ast.Node](doc) {
		if attributed, ok := node.(ast.Attributed); ok {
			attack(attributed.Attributes())
		}
		switch node := node.(type) {
		case *ast.Str:
			node.Text = pick([]string{text(), pick(hostileTexts)})
		case *ast.Math:
			node.Text = text()
		case *ast.RawInline:
			node.Format, node.Text = "html", text()
		case *ast.RawBlock:
			node.Format, node.Text = pick([]string{"html", pick(hostileTexts)}), text()
		case *ast.Link:
			node.Target = ast.Target{URL: pick(hostileURLs), Title: pick(hostileTexts)}
		case *ast.Image:
			node.Target = ast.Target{URL: pick(hostileURLs), Title: pick(hostileTexts)}
		case *ast.Table:
			attack(&node.Head.Attr)
			attack(&node.Foot.Attr)
			for i := range node.Bodies {
				attack(&node.Bodies[i].Attr)
				for _, rows := range [][]ast.Row{node.Head.Rows, node.Bodies[i].Head, node.Bodies[i].Rows, node.Foot.Rows} {
					for j := range rows {
						attack(&rows[j].Attr)
						for k := range rows[j].Cells {
							attack(&rows[j].Cells[k].Attr)
						}
					}
				}
			}
		}
	}
	return apply(t, doc, transform.TableOfContents(transform.TableOfContentsOptions{}))
}

var (
	allowedElements = strings.Fields(`html head body title meta style main header nav section div p span a img em strong u del ins
		mark sub sup code pre br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd blockquote figure figcaption table caption colgroup col
		thead tbody tfoot tr th td math semantics annotation mrow mi mn mo mtext mspace`)
	allowedAttributes = strings.Fields(`id class title alt lang xml:lang xmlns dir role width height start type colspan rowspan scope
		number wrapper footnote data-number data-wrapper data-footnote data-cites aria-hidden aria-level display encoding stretchy form mathvariant`)
	writersOwnStyle = regexp.MustCompile(`^((text-align|width|height): ?[a-z0-9.%]+;? ?)*$`)
	urlScheme       = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]*:`)
	activeCommand   = regexp.MustCompile(`\\(href|style)\b`)
	marker          = regexp.MustCompile(`\(m\d+\)`)
)

// dangers lists what a browser would find in a page that is not allowed.
func dangers(t *testing.T, page string) (found []string) {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		switch {
		case node.Type == html.TextNode && isActiveText(node):
			found = append(found, "the text "+node.Data)
		case node.Type == html.ElementNode && !slices.Contains(allowedElements, node.Data):
			found = append(found, "the element "+node.Data)
		case node.Type == html.ElementNode:
			for _, attr := range node.Attr {
				if !isAllowed(node.Data, attr) {
					found = append(found, node.Data+" "+attr.Key+"="+attr.Val)
				}
			}
		}
	}
	return found
}

func isActiveText(text *html.Node) bool {
	for parent := range text.Ancestors() {
		switch parent.Data {
		case "style":
			return strings.Contains(text.Data, "evil")
		case "code", "title": // which MathJax skips
			return false
		}
	}
	return activeCommand.MatchString(text.Data)
}

func isAllowed(element string, attr html.Attribute) bool {
	switch element + " " + attr.Key {
	case "a href", "img src":
		url := strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(attr.Val)
		scheme := urlScheme.FindString(strings.TrimLeftFunc(url, func(r rune) bool { return r <= ' ' }))
		return scheme == "" || scheme == "https:"
	case "table tabindex", "pre tabindex", "span tabindex":
		return attr.Val == "0"
	case "mo lspace", "mo rspace":
		return attr.Val == "0" || strings.HasSuffix(attr.Val, "em")
	case "meta charset", "meta name", "meta content":
		return true
	}
	return slices.Contains(allowedAttributes, attr.Key) || attr.Key == "style" && writersOwnStyle.MatchString(attr.Val)
}

func TestSafeOutputHasOnlyWhatIsAllowed(t *testing.T) {
	for seed := range 60 {
		doc, name := hostileDocument(t, seed), "seed "+strconv.Itoa(seed)
		unsafe := toHTML(t, doc, writer.HTMLOptions{})
		if len(dangers(t, unsafe)) == 0 {
			t.Fatalf("%s is harmless to begin with", name)
		}
		body := toHTML(t, apply(t, doc, safe()), writer.HTMLOptions{})
		check(t, name, nil, dangers(t, body))
		check(t, name+" as a page", nil, dangers(t, toHTML(t, doc, writer.HTMLOptions{Standalone: true})))
		for _, text := range marker.FindAllString(unsafe, -1) {
			if !strings.Contains(body, text) {
				t.Errorf("%s lost the text %s", name, text)
			}
		}
		once := toJSON(t, doc)
		check(t, name+" made safe twice", once, toJSON(t, apply(t, doc, safe())))
	}
}

func TestSafeJSONIsSafeThroughPandoc(t *testing.T) {
	for seed := range 12 {
		doc := hostileDocument(t, seed)
		for _, url := range hostileURLs {
			doc.Blocks = append(doc.Blocks, &ast.Plain{Inlines: []ast.Inline{&ast.Image{Target: ast.Target{URL: url}}}})
		}
		page := throughPandoc(t, apply(t, doc, safe()), "--standalone", "--to=html", "--syntax-highlighting=none")
		check(t, "seed "+strconv.Itoa(seed), nil, dangers(t, page))
	}
}
