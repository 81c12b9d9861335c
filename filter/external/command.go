package external

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// A command is a run's command line as it is put together, with the files in the
// scratch folder that it names.
type command struct {
	*run
	args  []string
	files int
	err   error
}

// command returns the process for a run, but for its output.
func (r *run) command(ctx context.Context) (process, error) {
	c := &command{run: r}
	c.add("--data-dir=", r.runner.opts.DataDir)
	c.add("--resource-path=", strings.Join(r.runner.opts.ResourcePath, string(filepath.ListSeparator)))
	c.add("--to=", r.To)
	c.addFilters(ctx)
	c.addSettings(ctx)
	// These come last, to win over a defaults file among the settings.
	c.add("--output=", r.output)
	stdin := c.addInput()

	env := []string{scratchVariable + "=" + r.scratch}
	// What a killed pandoc or PDF engine leaves behind goes with scratch, but the output
	// may refer to a filter's temporary files.
	if r.Writes && !r.RunsUserCode && !r.step.Has(pandoc.JSONFilter) {
		env = append(env, "TMPDIR="+r.scratch, "TMP="+r.scratch)
	}
	return process{path: r.installed.path, args: c.args, env: env, stdin: stdin, interruptible: true}, errors.Join(c.err, ctx.Err())
}

// add adds a flag with its value, unless that is "".
func (c *command) add(flag, value string) {
	if value != "" {
		c.args = append(c.args, flag+value)
	}
}

// save writes a file in the scratch folder, and returns its path.
func (c *command) save(name, text string) string {
	c.files++
	path := c.file(strconv.Itoa(c.files) + "-" + name)
	c.err = errors.Join(c.err, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (c *command) addFilters(ctx context.Context) {
	if len(c.media) > 0 {
		c.err = errors.Join(c.err, os.WriteFile(c.file("media"), c.media.pack(), 0o600))
		c.add("--lua-filter=", c.save("restore.lua", luaRestore))
	}
	c.addCheckpoint(0)
	for i, f := range c.step.Filters {
		path := f.Path
		if f.Kind == pandoc.LuaFilter {
			path = c.save("filter.lua", c.loader(i, c.rereadable(ctx, f.Path)))
			c.loaders = append(c.loaders, path, f.Path)
		}
		c.args = append(c.args, f.Arg(path))
		c.addCheckpoint(i + 1)
	}
}

func (c *command) addCheckpoint(done int) {
	if point := c.checkpoint(done); point != nil {
		c.add("--lua-filter=", c.save("checkpoint.lua", point.script()))
	}
}

func (c *command) addSettings(ctx context.Context) {
	for _, s := range c.Settings {
		if s.Has(pandoc.Content) && slices.ContainsFunc(s.Values, files.IsStream) {
			s = pandoc.Set(s.Name, slices.Clone(s.Values)...)
			for i, path := range s.Values {
				s.Values[i] = c.rereadable(ctx, path)
			}
		}
		c.args = append(c.args, s.Args(func(json string) string { return c.save("defaults.yaml", json) })...)
	}
}

// addInput says what pandoc is to read, and returns its standard input.
func (c *command) addInput() io.Reader {
	if c.Source != nil {
		c.args = append(c.args, c.Source.Args()...)
		return c.conversion.Source.stdin()
	}
	if c.NamesInputs {
		// Pandoc 2 would turn a path after --from into lower case.
		path, _ := json.Marshal(c.save("reader.lua", luaReader)) // a string always encodes
		c.add("--defaults=", c.save("from.yaml", `{"from":`+string(path)+"}"))
		c.args = append(c.args, pandoc.FileArgs(c.Inputs)...)
	} else if c.add("--from=", "json"); len(c.Inputs) > 0 {
		c.add("--variable=sourcefile=", c.Inputs[0]) // for the title of a page that has none
	}
	input, err := c.json(c.installed.api())
	c.err = errors.Join(c.err, err)
	return bytes.NewReader(input)
}

// canSpell reports whether pandoc is sure to find a custom reader under dir, whose name
// it spells in the locale's encoding.
func canSpell(dir string) bool {
	if dir, _ = filepath.Abs(dir); isASCII(nameForLua(dir)) {
		return true
	}
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	return runtime.GOOS != "windows" && (strings.HasSuffix(locale, "utf-8") || strings.HasSuffix(locale, "utf8"))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
