package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/editor/internal/workspace"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// publish sends what has changed in the diagnostics of the open files and of the
// other files of their books, and withdraws those of any other file.
func (s *server) publish(ctx context.Context) {
	if !s.stale {
		return
	}
	s.stale = false
	current := map[string]publishParams{}
	for _, path := range s.workspace.OpenPaths() {
		if _, done := current[path]; !done {
			if err := s.diagnoseDocument(ctx, path, current); err != nil {
				s.log.Printf("%s: %v", path, err)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.published)) {
		if _, kept := current[path]; !kept {
			s.send(publishParams{URI: s.published[path].URI, Diagnostics: []diagnostic{}})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(current)) {
		if was, sent := s.published[path]; !sent || was.Version != current[path].Version || !slices.EqualFunc(was.Diagnostics, current[path].Diagnostics, sameDiagnostic) {
			s.send(current[path])
		}
	}
	s.published = current
}

func sameDiagnostic(a, b diagnostic) bool { return a.Range == b.Range && a.Message == b.Message }

func (s *server) send(params publishParams) {
	encoded, err := json.Marshal(params)
	if err == nil {
		err = s.stream.WriteObject(json.RawMessage(fmt.Appendf(nil, `{"jsonrpc":"2.0","method":"textDocument/publishDiagnostics","params":%s}`, encoded)))
	}
	if err != nil {
		s.log.Print(err)
	}
}

func (s *server) diagnoseDocument(ctx context.Context, path string, into map[string]publishParams) (err error) {
	defer s.survive(&err)
	file, err := s.workspace.File(ctx, path)
	if err != nil {
		return err
	}
	for _, sibling := range file.Siblings() {
		v := s.viewOf(sibling)
		into[sibling.Name] = publishParams{v.document.URI, v.document.Version, s.diagnose(ctx, v)}
	}
	return nil
}

func (s *server) diagnose(ctx context.Context, v view) []diagnostic {
	diagnostics := []diagnostic{}
	for _, problem := range s.workspace.Problems(ctx, v.file) {
		d := diagnostic{Range: v.spanOf(problem.Range), Severity: severityWarning, Code: problem.Code, Source: Name, Message: problem.Message}
		switch {
		case problem.Severity == diag.Error:
			d.Severity = severityError
		case slices.Contains(s.NoWarn, problem.Code):
			continue
		case problem.Code == workspace.CodeUnusedReference:
			d.Severity, d.Tags = severityHint, []int{tagUnnecessary}
		case problem.Code == reader.CodeUnusedFootnote:
			d.Tags = []int{tagUnnecessary}
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}
