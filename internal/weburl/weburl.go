// Package weburl finds and replaces the URLs in HTML and CSS.
package weburl

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/htmltag"
)

// cssURL is compiled on first use, so that other runs do not pay for it.
var cssURL = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)/\*.*?\*/|(?:\burl\(|@import)\s*(?:"([^"]*)"|'([^']*)')|\burl\(\s*([^\s)]+)`)
})

// RawHTML returns the text of node if that is raw HTML, or else nil.
func RawHTML(node ast.Node) *string {
	if raw, ok := node.(*ast.RawInline); ok && strings.HasPrefix(raw.Format, "html") {
		return &raw.Text
	}
	if raw, ok := node.(*ast.RawBlock); ok && strings.HasPrefix(raw.Format, "html") {
		return &raw.Text
	}
	return nil
}

// InHTML returns the URLs that the tags and styles in text refer to.
func InHTML(text string) (urls []string) {
	ReplaceInHTML(text, func(_, url string) string { return collect(&urls)(url) })
	return urls
}

// InCSS returns those that a stylesheet refers to.
func InCSS(text string) (urls []string) {
	ReplaceInCSS(text, collect(&urls))
	return urls
}

// InSourceSet returns those in the value of a srcset.
func InSourceSet(value string) (urls []string) {
	ReplaceInSourceSet(value, collect(&urls))
	return urls
}

func collect(urls *[]string) func(string) string {
	return func(url string) string {
		*urls = append(*urls, url)
		return url
	}
}

// ReplaceInHTML changes nothing but the URLs for which replace returns another. That
// is told the attribute in lower case, or "" for a style element.
func ReplaceInHTML(text string, replace func(attribute, url string) string) string {
	var result strings.Builder
	done := 0
	put := func(start, length int, changed string) {
		result.WriteString(text[done:start])
		result.WriteString(changed)
		done = start + length
	}
	for rest := text; rest != ""; {
		var tag htmltag.Tag
		_, tag, rest = htmltag.Cut(rest)
		start := len(text) - len(rest) - len(tag.Code) - len(tag.Text)
		for a := range tag.Attributes() {
			value := strings.TrimSpace(html.UnescapeString(a.Value))
			if value == "" {
				continue
			}
			if changed := replaceInAttribute(a.Name, value, func(url string) string { return replace(a.Name, url) }); changed != value {
				put(start+a.Offset, len(a.Value), html.EscapeString(changed))
			}
		}
		if tag.Name == "style" {
			put(start+len(tag.Text), len(tag.Code), ReplaceInCSS(tag.Code, func(url string) string { return replace("", url) }))
		}
	}
	return result.String() + text[done:]
}

func replaceInAttribute(name, value string, replace func(string) string) string {
	switch name {
	case "href", "src", "poster", "data":
		return replace(value)
	case "style":
		return ReplaceInCSS(value, replace)
	case "srcset":
		return ReplaceInSourceSet(value, replace)
	}
	return value
}

// ReplaceInSourceSet is [ReplaceInHTML] for the value of a srcset.
func ReplaceInSourceSet(value string, replace func(url string) string) string {
	if strings.Contains(value, "data:") { // its commas part nothing
		return value
	}
	candidates := strings.Split(value, ",")
	for i, candidate := range candidates {
		if fields := strings.Fields(candidate); len(fields) > 0 {
			candidates[i] = strings.Replace(candidate, fields[0], replace(fields[0]), 1)
		}
	}
	return strings.Join(candidates, ",")
}

// ReplaceInCSS is [ReplaceInHTML] for a stylesheet.
func ReplaceInCSS(text string, replace func(url string) string) string {
	if lower := strings.ToLower(text); !strings.Contains(lower, "url(") && !strings.Contains(lower, "@import") {
		return text // the pattern is slow, and each page of a site has the same styles
	}
	var result strings.Builder
	done := 0
	for _, match := range cssURL().FindAllStringSubmatchIndex(text, -1) {
		for group := 1; 2*group < len(match); group++ {
			if start, end := match[2*group], match[2*group+1]; start < end {
				result.WriteString(text[done:start])
				result.WriteString(replace(text[start:end]))
				done = end
			}
		}
	}
	return result.String() + text[done:]
}
