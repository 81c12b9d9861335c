package external

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

var (
	//go:embed lua/reader.lua
	luaReader string
	//go:embed lua/restore.lua
	luaRestore string
	//go:embed lua/checkpoint.lua
	luaCheckpoint string
	//go:embed lua/filter.lua
	luaLoader string
)

// scratchVariable tells the scripts their folder. On Windows, Lua gets a variable
// in the code page in which io.open wants a name.
const scratchVariable = "DJOT2PANDOC_SCRATCH"

// checkpoint is a filter of ours among the user's, after done of them.
type checkpoint struct {
	done              int
	tree, media, stop bool
}

func (c checkpoint) script() string {
	return fmt.Sprintf("local point = {signal=%s, done=%d, tree=%t, media=%t, stop=%t} ",
		luaString(signalPrefix), c.done, c.tree, c.media, c.stop) + luaCheckpoint
}

// checkpoint returns the one after a number of the run's filters, or nil. There is one
// around each filter if it is to be timed, and one at the end if anything is saved there.
func (r *run) checkpoint(done int) *checkpoint {
	point := &checkpoint{done: done, tree: r.SavesEach && done > 0}
	if done == len(r.step.Filters) {
		point.stop = !r.Writes && r.To != "json"
		point.tree = (point.tree || r.SavesLast) && (r.Writes || point.stop) // or pandoc writes it
		point.media = r.Writes && r.SavesLast && r.writesLaTeX() || !r.Writes && (r.step.Has(pandoc.LuaFilter) || r.Source != nil)
	}
	isTimed := len(r.step.Filters) > 0 && (r.runner.opts.Observe != nil || r.runner.opts.Timeout > 0)
	if isTimed || point.tree || point.media {
		return point
	}
	return nil
}

// loader returns the script that runs the Lua filter with an index, whose text is in file.
func (r *run) loader(index int, file string) string {
	path := r.step.Filters[index].Path
	folder, _ := filepath.Abs(filepath.Dir(path)) // the filter may change directory
	fields := fmt.Sprintf("signal=%s, index=%d, script=%s, file=%s, folder=%s",
		luaString(signalPrefix), index, luaString(path), luaString(nameForLua(file)), luaString(nameForLua(folder)))
	if !r.Writes && r.To == "json" {
		fields += ", format=" + luaString(r.Target)
	}
	if !r.Writes || r.Source == nil && !r.NamesInputs && len(r.Inputs) > 0 {
		inputs := []string{luaString("-")}
		for i, name := range r.Inputs {
			inputs = append(inputs[:i], luaString(name))
		}
		output := "nil"
		if r.File != "" {
			output = luaString(r.File)
		}
		fields += fmt.Sprintf(", state={input_files={%s}, output_file=%s}", strings.Join(inputs, ","), output)
	}
	return "local run = {" + fields + "} " + luaLoader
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
