package external

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

var errNilDocument = errors.New("the document is nil")

// A tree is a document with its JSON, which is kept for as long as it stays the same.
type tree struct {
	doc *ast.Document
	// encoded is doc in encodedAs, or nil if doc has changed since.
	encoded   []byte
	encodedAs pandocjson.Version
}

func (t *tree) json(version pandocjson.Version) ([]byte, error) {
	if t.encoded == nil || t.encodedAs != version {
		var buffer chunks
		if err := pandocjson.Encode(&buffer, t.doc, pandocjson.EncodeOptions{Version: version}); err != nil {
			return nil, fmt.Errorf("encoding the document: %w", err)
		}
		t.encoded, t.encodedAs = buffer.bytes(), version
	}
	return t.encoded, nil
}

// accept takes a program's answer, which must be in version. One that differs from
// the last result of json is decoded at once, so that no later filter is blamed for
// it, and is encoded anew for the next, which sees the same spelling as under pandoc.
func (t *tree) accept(answer []byte, version pandocjson.Version) error {
	if t.encoded != nil && bytes.Equal(answer, t.encoded) {
		return nil
	}
	doc, err := decodeAnswer(answer, version)
	if err != nil {
		return err
	}
	*t.doc, t.encoded = *doc, nil
	return nil
}
