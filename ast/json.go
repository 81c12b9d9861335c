package ast

import "errors"

var errNotJSON = errors.New("a tree has no general JSON form; write its document with pandocjson.Encode")

// MarshalJSON fails, since a general encoder would leave out the types of the nodes.
// Package pandocjson writes a document as JSON.
func (Document) MarshalJSON() ([]byte, error) { return nil, errNotJSON }

// MarshalJSON fails as [Document.MarshalJSON] does, and so for any part of a tree
// that has text in it.
func (Str) MarshalJSON() ([]byte, error) { return nil, errNotJSON }
