package transform

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// cleanMeta deals with the keys that the page templates, ours and pandoc's, put
// elsewhere than in the text of the page. The walk then cleans the values.
func cleanMeta(meta ast.MetaMap) {
	for key, value := range meta {
		switch {
		case isActiveMetaKey(key):
			delete(meta, key)
		case key == "lang" || key == "dir":
			if meta[key] = asPlainText(value); !consistsOf(ast.PlainText(value), letters+digits+"-_") {
				delete(meta, key)
			}
		case key == "keywords" || key == "pagetitle" || key == "title-prefix":
			meta[key] = mapMeta(value, asPlainText)
		default:
			meta[key] = mapMeta(value, exposeActiveTeX)
		}
	}
}

func isActiveMetaKey(key string) bool {
	switch key {
	case "css", "header-includes", "math", "highlighting-css", "csl-entry-spacing", // stylesheets and scripts
		"mainfont", "monofont", "fontsize", "fontcolor", "linkcolor", "linestretch", "maxwidth", // within <style>
		"backgroundcolor", "monobackgroundcolor", "margin-top", "margin-right", "margin-bottom", "margin-left",
		"author-meta", "date-meta", "description-meta", "idprefix", "pandoc-version", // within attributes
		"mathjaxurl", "revealjs-url", "slidy-url", "slideous-url", "s5-url", "dzslides-core": // the scripts of slide shows
		return true
	}
	return false
}

// mapMeta replaces each value that is not a list or a mapping.
func mapMeta(value ast.MetaValue, replace func(ast.MetaValue) ast.MetaValue) ast.MetaValue {
	switch value := value.(type) {
	case nil:
	case ast.MetaList:
		for i, item := range value {
			value[i] = mapMeta(item, replace)
		}
	case ast.MetaMap:
		for key, item := range value {
			value[key] = mapMeta(item, replace)
		}
	default:
		return replace(value)
	}
	return value
}

// exposeActiveTeX makes inlines of a string that guardText needs to see.
func exposeActiveTeX(value ast.MetaValue) ast.MetaValue {
	if text, ok := value.(ast.MetaString); ok && hasActiveTeX(string(text)) {
		return ast.MetaInlines(ast.Words(string(text)))
	}
	return value
}

// asPlainText is for values that stand in an attribute or in <title>, which a
// tag or a quotation mark could end.
func asPlainText(value ast.MetaValue) ast.MetaValue {
	text := ast.PlainText(value)
	words, isLine := value.(ast.MetaInlines)
	if isLine && !slices.ContainsFunc(words, isMarkup) && !strings.ContainsAny(text, `"\`) {
		return value
	}
	return ast.MetaString(strings.ReplaceAll(text, `"`, "”"))
}

func isMarkup(inline ast.Inline) bool {
	switch inline.(type) {
	case *ast.Str, *ast.Space:
		return false
	}
	return true
}
