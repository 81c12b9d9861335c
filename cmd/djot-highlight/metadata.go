package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/highlight"
)

func highlightByMetadata(ctx context.Context, doc *ast.Document, env filter.Env) error {
	s := settings{meta: doc.Meta}
	opts := highlight.Options{
		Style:          s.text("highlight-style"),
		DarkStyle:      s.text("highlight-dark-style"),
		Markup:         s.markup("highlight-markup"),
		LineNumbers:    s.flag("highlight-line-numbers", false),
		OmitStylesheet: !s.flag("highlight-stylesheet", true),
	}
	if s.err != nil {
		return s.err
	}
	return highlight.New(opts).Apply(ctx, doc, env)
}

// settings reads metadata and gathers what is wrong with it.
type settings struct {
	meta ast.MetaMap
	err  error
}

func (s *settings) reject(key, want string) {
	s.err = errors.Join(s.err, fmt.Errorf("metadata %s: want %s, found %q", key, want, ast.PlainText(s.meta[key])))
}

func (s *settings) text(key string) string {
	text, ok := s.meta.Text(key)
	if !ok && s.meta[key] != nil {
		s.reject(key, "one name")
	}
	return text
}

func (s *settings) flag(key string, otherwise bool) bool {
	value, ok := s.meta.Bool(key)
	if ok {
		return value
	}
	if s.meta[key] != nil {
		s.reject(key, "true or false")
	}
	return otherwise
}

func (s *settings) markup(key string) highlight.Markup {
	switch s.text(key) {
	case "", "classes":
	case "inline":
		return highlight.InlineStyles
	case "spans":
		return highlight.Spans
	default:
		s.reject(key, "classes, inline or spans")
	}
	return highlight.Classes
}
