package inline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// goldmark stops only at punctuation, so a bare link is noticed at its first
// colon, dot or @, and takes its beginning back from the text before it.

// bareURL reads a URL that starts with a scheme or with "www.".
func (r *Reader) bareURL(at int) gold.Node {
	s := r.source.Content
	var start, host int
	var scheme string
	switch {
	case s[at] == '.' && strings.HasSuffix(s[:at], "www"):
		start, host, scheme = at-len("www"), at-len("www"), "http://"
	case strings.HasPrefix(s[at:], "://"):
		start, host = len(strings.TrimRightFunc(s[:at], unicode.IsLetter)), at+len("://")
		if name := s[start:at]; name != "http" && name != "https" && name != "ftp" {
			return nil
		}
	default:
		return nil
	}
	if start > 0 && strings.IndexByte(syntax.Whitespace+"*_~([", s[start-1]) < 0 {
		return nil
	}
	domain := domainLength(s[host:])
	if domain == 0 {
		return nil
	}
	return r.bareLink(start, host+domain+pathLength(s[host+domain:]), scheme)
}

// bareAddress reads an e-mail address.
func (r *Reader) bareAddress(at int) gold.Node {
	s := r.source.Content
	start := len(strings.TrimRightFunc(s[:at], func(r rune) bool {
		return syntax.IsAlphanumeric(r) || strings.ContainsRune(".-_+", r)
	}))
	if start > 0 && start < at && syntax.IsEscape(s, start-1) {
		start++
	}
	if domain := domainLength(s[at+1:]); start < at && domain > 0 {
		return r.bareLink(start, at+1+domain, "mailto:")
	}
	return nil
}

// bareLink makes a link of the source from start to end, if all that was read of
// it so far is text or delimiters.
func (r *Reader) bareLink(start, end int, scheme string) gold.Node {
	if !r.takeBack(start) {
		return nil
	}
	written := r.source.Content[start:end]
	return r.finished(start, end, newAutolink(written, scheme+written))
}

func newAutolink(written, url string) *ast.Link {
	return &ast.Link{Inlines: []ast.Inline{&ast.Str{Text: written}}, Target: ast.Target{URL: url}}
}

// takeBack removes what was read from start on, unless that is part of an
// element.
func (r *Reader) takeBack(start int) bool {
	parent := &r.leaf.paragraph
	first := parent.LastChild()
	for {
		if !isText(first) {
			return false
		}
		if first.Pos() <= start {
			break
		}
		first = first.PreviousSibling()
	}
	for last := r.context.LastDelimiter(); last != nil && last.Pos() >= start; last = r.context.LastDelimiter() {
		r.context.RemoveDelimiter(last)
	}
	for parent.LastChild() != nil && parent.LastChild().Pos() >= start {
		parent.RemoveChild(parent.LastChild())
	}
	if last, ok := parent.LastChild().(*gold.Text); ok && last.Value.Index().Stop > start {
		last.Value = last.Value.WithStop(start)
	}
	return true
}

// domainLength measures two or more names with dots between, or returns 0.
func domainLength(s string) int {
	length, names := -1, 0
	for names == 0 || syntax.At(s, length) == '.' {
		name := syntax.Word(s[length+1:], "-_")
		if name == 0 || s[length+name] == '-' || s[length+name] == '_' {
			break
		}
		length, names = length+1+name, names+1
	}
	if names < 2 {
		return 0
	}
	return length
}

// pathLength measures the rest of a URL, which leaves out a closing bracket
// that it did not open and the punctuation of the sentence.
func pathLength(s string) int {
	var length, parentheses, brackets int
	for length < len(s) {
		r, size := utf8.DecodeRuneInString(s[length:])
		switch r {
		case '(':
			parentheses++
		case ')':
			parentheses--
		case '[':
			brackets++
		case ']':
			brackets--
		}
		if r == '<' || parentheses < 0 || brackets < 0 || util.IsSpaceRune(r) {
			break
		}
		length += size
	}
	for path := s[:length]; ; {
		if entity := finalEntity(path); entity > 0 && path[len(path)-entity+1] != '#' {
			path = path[:len(path)-entity]
		} else if strings.IndexByte(`?!.,:;*_~'"`, syntax.At(path, len(path)-1)) >= 0 {
			path = path[:len(path)-1]
		} else {
			return len(path)
		}
	}
}

func isText(n gold.Node) bool {
	switch n.(type) {
	case *gold.Text, *parser.Delimiter:
		return true
	}
	return false
}
