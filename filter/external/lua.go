package external

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

var (
	//go:embed wrapper.lua
	luaWrapper string
	//go:embed save_media.lua
	luaMediaSaver string
)

// runLua runs a Lua filter through a wrapper, and then a script that saves the
// media bag, which would otherwise end with pandoc.
func (r *Runner) runLua(ctx context.Context, name string, j *job) error {
	script, sought := r.findFile(name)
	if script == "" {
		return notFound(sought)
	}
	if script == asPath(name) {
		script = name // PANDOC_SCRIPT_FILE is the name as given
	}
	folder, err := filepath.Abs(filepath.Dir(script))
	if err != nil {
		return err
	}
	return withScratch(func(scratch string) error {
		// Pandoc's messages name the wrapper, so it is named after the script.
		wrapper := filepath.Join(scratch, "wrapped-"+filepath.Base(script))
		saver, media := filepath.Join(scratch, "save-media.lua"), filepath.Join(scratch, "media")
		run := r.luaParameters(j.format, script, folder, media)
		if err := errors.Join(
			os.WriteFile(wrapper, []byte(run+luaWrapper), 0o600),
			os.WriteFile(saver, []byte(run+luaMediaSaver), 0o600),
			os.WriteFile(media, j.media.pack(), 0o600),
		); err != nil {
			return err
		}
		args := append(writerOptions(r.opts.PandocArgs), "--lua-filter="+wrapper, "--lua-filter="+saver)
		if err := r.filterInPandoc(ctx, j, scratch, args...); err != nil {
			return err
		}
		packed, err := os.ReadFile(media)
		if err != nil {
			return err
		}
		j.media, err = unpackMedia(packed)
		return err
	})
}

// writerOptions returns those of args that a filter can read in
// PANDOC_WRITER_OPTIONS and that change nothing in JSON. The flags for math are
// not among them, as newer pandocs warn that those are deprecated.
func writerOptions(args []string) []string {
	picked := pick(args, "--toc-depth", "--id-prefix", "--wrap", "--columns", "--dpi", "--slide-level", "--top-level-division", "--variable", "-V")
	for _, arg := range args {
		switch flag, _, _ := strings.Cut(arg, "="); flag {
		case "--toc", "--table-of-contents", "--number-sections", "-N", "--natbib", "--biblatex":
			picked = append(picked, arg)
		}
	}
	return picked
}

// luaParameters returns the definition of the table that both scripts read.
func (r *Runner) luaParameters(format, script, folder, media string) string {
	inputs, output := []string{luaString("-")}, "nil"
	for i, name := range r.opts.InputFiles {
		inputs = append(inputs[:i], luaString(name))
	}
	if r.opts.OutputFile != "" {
		output = luaString(r.opts.OutputFile)
	}
	return fmt.Sprintf("local run = {format=%s, script=%s, folder=%s, media=%s, input_files={%s}, output_file=%s} ",
		luaString(format), luaString(script), luaString(folder), luaString(media), strings.Join(inputs, ","), output)
}

// luaString returns a Lua literal for any bytes.
func luaString(text string) string {
	literal := []byte{'"'}
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			literal = fmt.Appendf(literal, `\%03d`, b)
		} else {
			literal = append(literal, b)
		}
	}
	return string(literal) + `"`
}
