package workspace

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// relist changes the entries of a project's input-files that are moved.
func (w *Workspace) relist(change *Change, p project, moves moves) (err error) {
	for _, setting := range p.defaults.Settings {
		if setting.Name != defaults.Inputs {
			continue
		}
		saved, _ := w.read(setting.File)
		list := plainFile(setting.File, saved)
		for i, entry := range setting.Paths {
			path := p.path(setting.Values[i])
			base, prefix := p.dir, ""
			switch {
			case strings.HasPrefix(entry.Text, "${.}"):
				base, prefix = filepath.Dir(setting.File), "${.}/"
			case strings.HasPrefix(entry.Text, "./"):
				prefix = "./"
			}
			old, name := relativePath(base, path), relativePath(moves.of(base), moves.of(path))
			if filepath.IsAbs(entry.Text) {
				old, name = path, moves.of(path)
			}
			if name == old {
				continue
			}
			at, ok := scalarAt(list.Text, list.Offset(entry.Position), entry.Text)
			if !ok || strings.Contains(strings.TrimPrefix(entry.Text, prefix)+name, "${") {
				err = fmt.Errorf("the entry %s in %s cannot be changed", entry.Text, filepath.Base(setting.File))
				continue
			}
			change.add(list, at, writtenLike(at.Of(list.Text), prefix, name))
		}
	}
	return err
}

// scalarAt finds a YAML value, unless it has an anchor, a tag or unusual escapes.
func scalarAt(text string, start int, value string) (at record.Range, ok bool) {
	for _, written := range []string{value, strconv.Quote(value), singleQuoted(value)} {
		if strings.HasPrefix(text[start:], written) {
			return record.Range{Start: start, End: start + len(written)}, true
		}
	}
	return at, false
}

// writtenLike keeps the quotes of the old entry, and adds some if name needs them.
func writtenLike(old, prefix, name string) string {
	plain, _ := yaml.Marshal(name) // a string cannot fail
	switch {
	case old[0] == '\'':
		return singleQuoted(prefix + name)
	case old[0] == '"' || string(plain) != name+"\n" || strings.ContainsAny(name, ",:?[]{}"):
		return strconv.Quote(prefix + name)
	}
	return prefix + name
}

func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
