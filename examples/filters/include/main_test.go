package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func TestInclude(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.txt", []byte("one\r\ntwo\nthree\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ path, lines, want, wantErr string }{
		{want: "as written"},
		{path: "a.txt", want: "one\ntwo\nthree"},
		{path: "a.txt", lines: "2", want: "two"},
		{path: "a.txt", lines: "2-", want: "two\nthree"},
		{path: "a.txt", lines: "-2", want: "one\ntwo"},
		{path: "a.txt", lines: "2-4", wantErr: `a.txt: lines="2-4" is not a range within 1-3`},
		{path: "a.txt", lines: "x", wantErr: "not a range"},
		{path: filepath.Join("no", "file"), wantErr: filepath.Join("no", "file")},
	} {
		code := &ast.CodeBlock{Text: "as written"}
		for key, value := range map[string]string{"include": test.path, "lines": test.lines} {
			if value != "" {
				code.Set(key, value)
			}
		}
		err := filter.Walk{CodeBlock: include}.Apply(t.Context(), &ast.Document{Blocks: []ast.Block{code}}, filter.Env{})
		if test.wantErr != "" {
			if err == nil || !strings.Contains(err.Error(), test.wantErr) {
				t.Errorf("%+v: got the error %v", test, err)
			}
		} else if err != nil || code.Text != test.want || code.HasAttributes() {
			t.Errorf("%+v: got %+v, %v", test, code, err)
		}
	}
}
