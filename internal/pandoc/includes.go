package pandoc

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// includeSyntax has the ways to name another file. Each captures the name.
const includeSyntax = `\\(?:input|include|subfile|lstinputlisting)\s*(?:\[[^]]*\])?\{([^}]+)\}` + // LaTeX
	`|(?:include::|:file:)[ \t]*([^[\r\n]+)` + // reStructuredText, AsciiDoc
	`|(?i:include:?|import|setupfile:)[ \t]+"([^"\n]+)"` + // Org, Typst
	`|(?m:^\.so[ \t]+(\S+))` + // roff
	`|([\pL\pN_./-]+)\(\)(?:\[[^]]*\])?(?:/[^$}]*)?\s*[$}]` // a template's partial

// Includes returns the files that pandoc may read because a document or a template
// includes them, directly or through each other. Pandoc itself does not tell.
func Includes(path string) (included []string) {
	syntax, seen := regexp.MustCompile(includeSyntax), map[string]bool{}
	for queue := []string{path}; len(queue) > 0; queue = queue[1:] {
		if !files.CanReread(queue[0]) || Is(InputOf(queue[0]), Binary) {
			continue
		}
		text, _ := os.ReadFile(queue[0]) // pandoc will say why not
		for _, match := range syntax.FindAllStringSubmatch(string(text), -1) {
			name := strings.TrimSpace(strings.Join(match[1:], ""))
			for _, folder := range []string{"", filepath.Dir(path), filepath.Dir(queue[0])} {
				for _, suffix := range []string{"", filepath.Ext(path)} {
					if file := filepath.Join(folder, name+suffix); !seen[file] && files.IsRegular(file) {
						seen[file], included, queue = true, append(included, file), append(queue, file)
					}
				}
			}
		}
	}
	return included
}
