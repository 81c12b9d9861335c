package confine

import (
	"html"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// namesOtherFiles reports whether the file is an SVG picture that loads anything, or a
// citation style that depends on another, or whether that cannot be told.
func namesOtherFiles(path string) bool {
	file, err := files.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	head, err := file.Head()
	head = strings.TrimLeft(head, "\ufeff \t\r\n")
	switch {
	case err != nil || strings.HasPrefix(head, "\x1f\x8b") || charset.BOM(head) != "": // compressed, or UTF-16
		return true
	case head != "" && head[0] != '<':
		return false
	}
	text, err := file.Text(reader.DefaultMaxSize)
	// A link loads nothing.
	text = html.UnescapeString(regexp.MustCompile(`<a\s+(xlink:)?href="[^"<>(&@]*"`).ReplaceAllString(text, ""))
	if err != nil || regexp.MustCompile(`\x00|independent-parent|<!ENTITY|<\?xml-stylesheet`).MatchString(text) {
		return true
	}
	if filepath.Ext(path) == ".csl" { // whose other links are only for people
		return false
	}
	urls := regexp.MustCompile(`(?i)(?:[\s:](?:href|src|data|poster)\s*=|url\(|@import)\s*["']?([^"'\s>]*)`).FindAllStringSubmatch(text, -1)
	return slices.ContainsFunc(urls, func(match []string) bool { return isFile(match[1]) })
}

func isFile(url string) bool {
	return !slices.ContainsFunc([]string{"#", "data:image/png", "data:image/jpeg", "data:image/gif", "data:font/", "data:application/font", "data:application/x-font"},
		func(prefix string) bool { return strings.HasPrefix(url, prefix) })
}
