package external

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// command is a command line for pandoc that is being put together, with the files
// in the scratch folder that it names.
type command struct {
	*run
	args  []string
	files int
	err   error
}

// command returns the process for a run, but for its output.
func (r *run) command(ctx context.Context) (process, error) {
	c := &command{run: r}
	c.add("--data-dir=", r.by.opts.DataDir)
	c.add("--resource-path=", strings.Join(r.by.opts.ResourcePath, string(filepath.ListSeparator)))
	c.add("--to=", r.to)
	c.addFilters(ctx)
	c.addOptions(ctx)
	// These come last, to win over a defaults file among the options.
	c.add("--output=", r.output)
	p := process{path: r.installed.path, interruptible: true}
	if r.unread != nil {
		p.stdin = c.addSource(*r.unread)
	} else {
		input, err := r.json(r.installed.api)
		if err != nil {
			return p, err
		}
		c.addNames()
		p.stdin = bytes.NewReader(input)
	}

	var scripts []*script
	for _, t := range r.tasks {
		if t.script != nil {
			scripts = append(scripts, t.script)
		}
	}
	p.args, p.env = c.args, append(modulePath(scripts), scratchVariable+"="+r.scratch)
	// What a killed pandoc or PDF engine leaves behind goes with scratch, but the output
	// may refer to a filter's temporary files.
	if r.writes && !r.has(programStep) && !r.has(luaStep) && !r.hasUnknownLua() {
		p.env = append(p.env, "TMPDIR="+r.scratch, "TMP="+r.scratch)
	}
	return p, errors.Join(c.err, ctx.Err())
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
	for i, point := range c.points {
		if point != nil {
			c.add("--lua-filter=", c.save("checkpoint.lua", point.script()))
		}
		if i == len(c.tasks) {
			break
		}
		switch t := &c.tasks[i]; t.kind {
		case programStep:
			c.add("--filter=", t.path)
		case citeprocStep:
			c.args = append(c.args, "--citeproc")
		case luaStep:
			t.path = c.rereadable(ctx, t.script.path)
			if c.untold != "" || t.script.mayAskNames && c.unread == nil && len(c.env.InputFiles) > 0 && !c.canNameInputs() {
				t.path = c.save("untold.lua", c.untoldScript(t.path, c.untold))
			}
			c.add("--lua-filter=", t.path)
		}
	}
}

// addOptions adds those of the user's options that this run is to act on.
func (c *command) addOptions(ctx context.Context) {
	if c.unread != nil && !c.writes && c.isStandalone(c.by) { // which some readers heed
		c.args = append(c.args, "--standalone")
	}
	for _, arg := range c.options(c.by) {
		switch {
		case !c.wants(arg):
		case isInline(arg):
			c.add("--defaults=", c.save("defaults.yaml", arg.Value))
		case arg.IsReadAsFile() && files.IsStream(arg.Value):
			c.add("--"+arg.Name+"=", c.rereadable(ctx, arg.Value))
		default:
			c.args = append(c.args, arg.Words...)
		}
	}
}

// isInline reports whether arg holds the defaults, rather than naming their file.
func isInline(arg pandoc.Arg) bool {
	return arg.Name == "defaults" && strings.HasPrefix(arg.Value, "{")
}

func setsMetadata(arg pandoc.Arg) bool {
	return slices.Contains([]string{"metadata", "metadata-file", "bibliography", "csl", "citation-abbreviations"}, arg.Name) ||
		isInline(arg) && strings.HasPrefix(arg.Value, `{"metadata":`)
}

func (c *command) wants(arg pandoc.Arg) bool {
	if setsMetadata(arg) {
		return !c.hasRun // or it is in the document by now, where filters may have changed it
	}
	switch arg.Name {
	case "file-scope":
		return c.unread != nil
	case "defaults":
		return c.writes || isInline(arg)
	case "template":
		return c.untold == ""
	case "", "from", "to", "output", "filter", "lua-filter", "citeproc", "shift-heading-level-by", "base-header-level",
		"extract-media", "log", "fail-if-warnings":
		return c.writes
	}
	return c.writes || arg.Effect != pandoc.Query
}
