package confine

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
)

// namesOtherFiles reports whether the file is an SVG picture that loads anything, or a
// citation style that depends on another, or whether that cannot be told.
func namesOtherFiles(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	text := bufio.NewReader(file)
	head, _ := text.Peek(512) // a short file gives all that it has
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) || bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return true // compressed, or UTF-16
	}
	if head = bytes.TrimLeft(head, "\ufeff \t\r\n\x00"); len(head) > 0 && head[0] != '<' {
		return false
	}
	decoder := xml.NewDecoder(text)
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.Token()
		if err != nil || namesAFile(token) {
			return !errors.Is(err, io.EOF)
		}
	}
}

func namesAFile(token xml.Token) bool {
	switch token := token.(type) {
	case xml.ProcInst:
		return token.Target == "xml-stylesheet"
	case xml.Directive:
		return bytes.Contains(token, []byte("ENTITY"))
	case xml.CharData:
		return slices.ContainsFunc(weburl.InCSS(string(token)), isFile)
	case xml.StartElement:
		isLink := token.Name.Local == "a" || token.Name.Local == "link" && strings.Contains(token.Name.Space, "/xbiblio/")
		return slices.ContainsFunc(token.Attr, func(attr xml.Attr) bool {
			isURL := slices.Contains([]string{"href", "src", "data", "poster"}, attr.Name.Local) && !isLink
			return attr.Value == "independent-parent" || isURL && isFile(attr.Value) || slices.ContainsFunc(weburl.InCSS(attr.Value), isFile)
		})
	}
	return false
}

func isFile(url string) bool {
	return !slices.ContainsFunc([]string{"#", "data:image/png", "data:image/jpeg", "data:image/gif", "data:font/", "data:application/font", "data:application/x-font"},
		func(prefix string) bool { return strings.HasPrefix(url, prefix) })
}
