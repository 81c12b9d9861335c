package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"regexp"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
)

func tracked(t *testing.T, format string) *ast.Document {
	t.Helper()
	deleted := ast.NewDeleted(ast.Words("old"))
	deleted.Set("author", "Legal")
	doc := &ast.Document{
		Meta:   ast.MetaMap{"author": ast.MetaString("Editorial")},
		Blocks: []ast.Block{&ast.Para{Inlines: []ast.Inline{ast.NewInserted(ast.Words("new")), deleted}}},
	}
	if err := (filter.Walk{Span: track}).Apply(t.Context(), doc, filter.Env{Format: format}); err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestOnlyDocxIsChanged(t *testing.T) {
	for format, want := range map[string]string{"html": "inserted deleted ", "docx": "insertion deletion "} {
		got := ""
		for span := range ast.All[*ast.Span](tracked(t, format)) {
			got += span.Classes[0] + " "
		}
		if got != want {
			t.Errorf("%s: got the classes %s", format, got)
		}
	}
}

func TestWordGetsTrackedChanges(t *testing.T) {
	runner := external.NewRunner(external.Options{Pandoc: testenv.Tool(t, testenv.Pandoc)})
	var docx bytes.Buffer
	if err := runner.Convert(t.Context(), &docx, tracked(t, "docx"), "docx"); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(docx.Bytes()), int64(docx.Len()))
	if err != nil {
		t.Fatal(err)
	}
	xml, err := fs.ReadFile(archive, "word/document.xml")
	want := regexp.MustCompile(`(?s)<w:ins [^>]*w:author="Editorial".*>new<.*<w:del [^>]*w:author="Legal".*>old<`)
	if err != nil || !want.Match(xml) {
		t.Errorf("got %s, %v", xml, err)
	}
}
