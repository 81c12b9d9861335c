package pandoc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Version is that of an installed pandoc, as in {3, 12, 1}.
type Version []int

// AtLeast reports whether v is the given version or a later one.
func (v Version) AtLeast(parts ...int) bool { return slices.Compare(v, parts) >= 0 }

func (v Version) String() string {
	parts := make([]string, len(v))
	for i, part := range v {
		parts[i] = strconv.Itoa(part)
	}
	return strings.Join(parts, ".")
}

// A Job is a document's way through filters, with all that [Plan] must know of the
// files and programs that it names.
type Job struct {
	// Source is set if pandoc reads the document, and Writes if it writes it.
	Source  *Source
	Filters []Filter
	Writes  bool
	// Output has the settings for every run. Its File is set even if we write it.
	Output
	// Target is the format that filters are told.
	Target string

	// Inputs are the names that filters are told, and InputsAreFiles says that pandoc
	// could open each.
	Inputs         []string
	InputsAreFiles bool
	// HasDataDir says that the data directory exists, and so may hold templates and Lua.
	HasDataDir bool

	// SavesEach asks for the document after each filter, and SavesLast for the one
	// that pandoc writes.
	SavesEach, SavesLast bool
}

// IsStandalone reports whether pandoc would make a whole document, and not a fragment.
func (j Job) IsStandalone() bool {
	return len(j.Settings.With(Standalone)) > 0 || Is(j.Target, Binary) || j.IsPDF()
}

// A Source is what pandoc reads.
type Source struct {
	Format  string // "" leaves it to the suffix
	Files   []string
	Sandbox bool
}

// A Filter is a filter of any kind.
type Filter struct {
	Kind FilterKind
	// Name is as the user gave it, and Path is where a JSON or Lua filter was found.
	Name, Path string
	// PandocCanStart says that pandoc would start a JSON filter just as we do.
	PandocCanStart bool
}

// A FilterKind says who can run a [Filter].
type FilterKind uint8

// The kinds of filter.
const (
	GoFilter   FilterKind = iota // only we can
	JSONFilter                   // we or pandoc
	LuaFilter                    // only pandoc
	Citeproc                     // only pandoc
)

// NeedsPandoc reports whether only pandoc can run the filter.
func (f Filter) NeedsPandoc() bool { return f.Kind == LuaFilter || f.Kind == Citeproc }

// A Step is one filter that we run, or one run of pandoc.
type Step struct {
	// Filters are those of the job from the index First on.
	First   int
	Filters []Filter
	// Run is nil for a step of ours.
	Run *Run
}

// A Run says how to start pandoc.
type Run struct {
	// Source is nil if pandoc gets our tree, as JSON.
	Source *Source
	// Writes is set for the run that makes the output. Any other gives the tree back.
	Writes bool
	// To is pandoc's --to. If a run that does not write has another than "json", it
	// is stopped after its last filter.
	To       string
	Settings Settings

	// RunsUserCode says that the run writes with Lua or a template of the user's, which
	// can ask for the names of the files. Pandoc then writes to the output itself, not to
	// a draft. With NamesInputs it is given the inputs' names too, and a custom reader
	// that takes our tree in place of their text. That is slow, and Lua filters do not
	// need it: the script that loads them has the names.
	RunsUserCode, NamesInputs bool
	// SavesEach and SavesLast say after which filters a script of ours saves the tree.
	SavesEach, SavesLast bool
}

// Plan returns the steps of a job. Each unbroken row of Lua filters and citeproc is
// one run of pandoc. The first run also reads, and the last also writes, unless a
// filter of ours comes between. The version may be nil if no step needs pandoc.
func Plan(job Job, version Version) []Step {
	p := planner{Job: job, version: version, canSave: version.AtLeast(2, 17)}
	// A filter of ours must see what pandoc reads, and the metadata that it adds.
	mustRun := job.Source != nil || job.Writes && len(job.Settings.With(Metadata)) > 0
	end := p.startOfLastRun(mustRun)
	for first := 0; first < end; mustRun = false {
		next := first
		for next < end && job.Filters[next].NeedsPandoc() && (next == first || p.canSave || !job.SavesEach) {
			next++
		}
		if next > first || mustRun {
			p.addRun(first, next, false)
		}
		if next == first {
			next++
			p.steps = append(p.steps, Step{First: first, Filters: job.Filters[first:next]})
		}
		first = next
	}
	if job.Writes || mustRun {
		p.addRun(end, len(job.Filters), job.Writes)
	}
	return p.steps
}

type planner struct {
	Job
	version Version
	// canSave says that pandoc has custom readers, and pandoc.write for our scripts.
	canSave bool

	steps            []Step
	hasRun, hasCited bool
}

// startOfLastRun returns the index of the first filter that goes to the run that writes.
func (p *planner) startOfLastRun(mustRun bool) int {
	start := len(p.Filters)
	if !p.Writes || p.Target != p.Writer() || p.SavesEach && !p.canSave {
		return start
	}
	for start > 0 && (p.Filters[start-1].NeedsPandoc() || p.Filters[start-1].PandocCanStart) {
		start--
	}
	// We explain the faults of a JSON filter better, so we start it if that costs no run.
	for (start > 0 || !mustRun) && start < len(p.Filters) && p.Filters[start].Kind == JSONFilter {
		start++
	}
	return start
}

func (p *planner) addRun(first, end int, writes bool) {
	step := Step{First: first, Filters: p.Filters[first:end]}
	run := &Run{Writes: writes, To: p.formatFor(step, writes), SavesEach: p.SavesEach && p.canSave}
	if !p.hasRun {
		run.Source = p.Source
	}
	for _, s := range p.Settings {
		if p.wants(run, step, s) {
			run.Settings = append(run.Settings, s)
		}
	}
	if writes {
		hasOtherCode := p.HasDataDir || IsLua(p.Format) || run.Source != nil && IsLua(run.Source.Format) ||
			slices.ContainsFunc(run.Settings, Setting.mayBringCode)
		run.RunsUserCode = hasOtherCode || step.Has(LuaFilter)
		run.NamesInputs = hasOtherCode && run.Source == nil && p.InputsAreFiles && p.canSave
		run.SavesLast = p.SavesLast && p.canSave && (len(step.Filters) > 0 || run.Source != nil)
	} else {
		run.SavesLast = run.To != "json"
		if run.Source != nil && p.IsStandalone() && !run.Settings.On("standalone") { // which some readers heed
			run.Settings = append(run.Settings, SetOn("standalone"))
		}
	}
	step.Run = run
	p.steps, p.hasRun, p.hasCited = append(p.steps, step), true, p.hasCited || step.Has(Citeproc)
}

// mayBringCode reports whether the setting may add a template or Lua, which can ask
// for the names of the files.
func (s Setting) mayBringCode() bool {
	return slices.Contains([]string{"template", "lua-filter", "defaults", "data-dir"}, s.Name) || Named(s.Name) == nil
}

// formatFor returns the --to of a run.
func (p *planner) formatFor(step Step, writes bool) string {
	switch {
	case writes && p.hasCited && !step.Has(Citeproc) && Is(p.Writer(), Cites) && p.version.AtLeast(3, 6, 4):
		// Under --citeproc pandoc would write the text of citations, and not their keys.
		name, changes := SplitFormat(p.Format)
		if name == "" || name == "pdf" {
			name = p.Writer()
		}
		return name + strings.ReplaceAll(changes, "+citations", "") + "-citations"
	case writes:
		return p.Format
	case !step.Has(LuaFilter) || !p.canSave:
		return "json"
	case p.Writes && p.Target == p.Writer():
		return cmp.Or(p.Format, p.Target)
	case Is(p.Target, Writable) && !Is(p.Target, Recent) && p.Target != "pdf":
		return p.Target // so that Lua filters see its writer's options
	}
	return "json"
}

func (p *planner) wants(run *Run, step Step, s Setting) bool {
	switch {
	case s.Has(Metadata):
		return !p.hasRun // or it is in the document by now, where filters may have changed it
	case s.Name == "file-scope":
		return run.Source != nil
	case s.Has(HTML): // filters can look at these
		return run.Writes || len(step.Filters) > 0
	case s.Name == "template":
		return run.Writes || run.To != "json"
	}
	return run.Writes || !s.Has(LastRun|Query)
}

// Has reports whether the step has a filter of a kind.
func (s Step) Has(kind FilterKind) bool {
	return slices.ContainsFunc(s.Filters, func(f Filter) bool { return f.Kind == kind })
}
