package external

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

func (c *command) canNameInputs() bool {
	return c.installed.savesTrees && canEncode(c.scratch) && !slices.ContainsFunc(c.env.InputFiles, func(name string) bool { return !files.CanReread(name) })
}

// mayAskNames reports whether any code or template of the user's is in the run that
// could ask for the inputs' names. A custom reader makes a short run much longer.
func (r *run) mayAskNames() bool {
	return r.hasUnknownLua() || files.IsFolder(r.templateFolder()) ||
		slices.ContainsFunc(r.options(r.by), func(arg pandoc.Arg) bool { return arg.Name == "template" }) ||
		slices.ContainsFunc(r.tasks, func(t task) bool { return t.script != nil && t.script.mayAskNames })
}

// mayAskOutput reports whether any Lua or template is in the run that could ask for the
// name of the output file. Pandoc's own templates do not.
func (r *run) mayAskOutput() bool {
	templates, _ := filepath.Glob(filepath.Join(r.templateFolder(), "default.*"))
	for _, arg := range r.options(r.by) {
		if arg.Name == "template" {
			templates = []string{arg.Value}
		}
	}
	return r.hasUnknownLua() || slices.ContainsFunc(templates, mayNameOutput) ||
		slices.ContainsFunc(r.tasks, func(t task) bool { return t.script != nil && t.script.mayAskState })
}

func (r *run) templateFolder() string {
	return filepath.Join(pandoc.DataDir(r.by.opts.DataDir), "templates")
}

// mayNameOutput is false only for a template that is at hand, and that has neither
// the variable nor a partial.
func mayNameOutput(template string) bool {
	if filepath.Ext(template) == "" || !files.CanReread(template) {
		return true
	}
	text, err := os.ReadFile(template)
	return err != nil || bytes.Contains(text, []byte("outputfile")) || bytes.Contains(text, []byte("()"))
}

// hasUnknownLua reports whether pandoc may run Lua that is none of the tasks.
func (r *run) hasUnknownLua() bool {
	return r.conversion != nil && isLuaFormat(r.conversion.Format) || r.unread != nil && isLuaFormat(r.unread.Format) ||
		files.IsRegular(filepath.Join(pandoc.DataDir(r.by.opts.DataDir), "init.lua")) ||
		slices.ContainsFunc(r.options(r.by), func(arg pandoc.Arg) bool {
			return slices.Contains([]string{"", "lua-filter", "data-dir"}, arg.Name) || arg.Name == "defaults" && !isInline(arg)
		})
}

// canEncode reports whether pandoc is sure to find a reader at path, which it
// spells in the locale's encoding.
func canEncode(path string) bool {
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	return isASCII(path) || runtime.GOOS != "windows" && (strings.HasSuffix(locale, "utf-8") || strings.HasSuffix(locale, "utf8"))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// addNames has pandoc read the job's document from standard input, and yet know
// the names of the files that it came from.
func (c *command) addNames() {
	inputs := c.env.InputFiles
	switch {
	case len(inputs) == 0 || !c.writes && !c.has(luaStep):
		c.add("--from=", "json")
	case c.mayAskNames() && c.canNameInputs():
		// Pandoc 2 would turn a path after --from into lower case.
		path, _ := json.Marshal(c.save("reader.lua", luaReader)) // a string always encodes
		c.add("--defaults=", c.save("from.yaml", `{"from":`+string(path)+"}"))
		c.addFiles(inputs)
	default:
		c.add("--from=", "json")
		c.add("--variable=sourcefile=", inputs[0]) // for the title of a page that has none
	}
}

func (c *command) addFiles(names []string) {
	for _, name := range names {
		if name != "-" && strings.HasPrefix(name, "-") {
			name = asPath(name)
		}
		c.args = append(c.args, name)
	}
}
