package lsp

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/editor/internal/workspace"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// These requests change nothing.

func (s *server) definition(ctx context.Context, q query) (*location, error) {
	at, ok := s.workspace.Definition(ctx, q.file, q.offset)
	if !ok {
		return nil, nil
	}
	return &s.locationsOf(at)[0], nil
}

func (s *server) references(ctx context.Context, q query) ([]location, error) {
	return s.locationsOf(s.workspace.References(ctx, q.file, q.offset, q.Context.IncludeDeclaration)...), nil
}

func (s *server) locationsOf(places ...workspace.Location) []location {
	locations := make([]location, len(places))
	var v view
	for i, at := range places {
		if v.file != at.File {
			v = s.viewOf(at.File)
		}
		locations[i] = location{v.document.URI, v.spanOf(at.Range)}
	}
	return locations
}

func (s *server) hover(ctx context.Context, q query) (*hover, error) {
	text, at := s.workspace.Hover(ctx, q.file, q.offset)
	if text == "" {
		return nil, nil
	}
	return &hover{markupContent{"plaintext", text}, q.spanOf(at)}, nil
}

func (s *server) complete(ctx context.Context, q query) ([]completionItem, error) {
	start, candidates := s.workspace.Complete(ctx, q.file, q.offset)
	typed := q.spanOf(record.Range{Start: start, End: q.offset})
	items := make([]completionItem, len(candidates))
	for i, c := range candidates {
		items[i] = completionItem{Label: c.Text, Kind: completionReference, Detail: c.Detail, TextEdit: textEdit{typed, c.Text}}
		switch c.Kind {
		case workspace.Work:
			items[i].FilterText = c.Text + " " + c.Detail
		case workspace.FileName:
			items[i].Kind = completionFile
		case workspace.FolderName:
			items[i].Kind = completionFolder
		}
	}
	return items, nil
}

func (s *server) symbols(_ context.Context, q query) ([]symbol, error) {
	if s.client.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return q.symbolTree(q.file.Outline()), nil
	}
	return q.symbolList([]symbol{}, "", q.file.Outline()), nil
}

func (v view) symbolTree(sections []workspace.Section) []symbol {
	symbols := make([]symbol, len(sections))
	for i, section := range sections {
		symbols[i] = symbol{Name: section.Title, Kind: symbolString, Range: new(v.spanOf(section.Range)),
			SelectionRange: new(v.spanOf(section.Heading)), Children: v.symbolTree(section.Subsections)}
	}
	return symbols
}

func (v view) symbolList(list []symbol, container string, sections []workspace.Section) []symbol {
	for _, section := range sections {
		list = append(list, symbol{Name: section.Title, Kind: symbolString, Location: &location{v.document.URI, v.spanOf(section.Range)}, ContainerName: container})
		list = v.symbolList(list, section.Title, section.Subsections)
	}
	return list
}

func (s *server) folds(_ context.Context, q query) ([]foldingRange, error) {
	folds := []foldingRange{}
	for _, fold := range q.file.Folds() {
		at := q.spanOf(fold)
		folds = append(folds, foldingRange{at.Start.Line, at.End.Line})
	}
	return folds, nil
}
