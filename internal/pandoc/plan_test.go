package pandoc_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/flags"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// describe returns a job's plan on one line. The job is a command line for pandoc, in
// which a filter "go" is one in Go, and "odd" one that pandoc cannot start.
func describe(t *testing.T, line string, version pandoc.Version, change func(*pandoc.Job)) string {
	t.Helper()
	settings, _, err := flags.Pandoc().Parse(strings.Fields(line))
	if err != nil {
		t.Fatal(err)
	}
	job := pandoc.Job{Target: "html", Inputs: []string{"a.dj"}, InputsAreFiles: true}
	job.Format, job.File = settings.Text("to"), settings.Text("output")
	job.Settings = slices.DeleteFunc(slices.Clone(settings), func(s pandoc.Setting) bool {
		return slices.Contains([]string{"from", "to", "output", "filter", "lua-filter", "citeproc"}, s.Name)
	})
	if job.Writes = job.Format != ""; job.Writes {
		job.Target = job.Writer()
	}
	if from := settings.Text("from"); from != "" {
		job.Source = &pandoc.Source{Format: from}
	}
	for _, s := range settings {
		switch {
		case s.Name == "citeproc":
			job.Filters = append(job.Filters, pandoc.Filter{Kind: pandoc.Citeproc})
		case s.Name == "lua-filter":
			job.Filters = append(job.Filters, pandoc.Filter{Kind: pandoc.LuaFilter, Name: s.Text()})
		case s.Name == "filter" && s.Text() == "go":
			job.Filters = append(job.Filters, pandoc.Filter{Name: "go"})
		case s.Name == "filter":
			job.Filters = append(job.Filters, pandoc.Filter{Kind: pandoc.JSONFilter, Name: s.Text(), PandocCanStart: s.Text() != "odd"})
		}
	}
	if change != nil {
		change(&job)
	}
	var steps []string
	for _, step := range pandoc.Plan(job, version) {
		text := step.String()
		if step.Run != nil && step.Run.NamesInputs {
			text += " (named)"
		}
		steps = append(steps, text)
	}
	return strings.NewReplacer("pandoc --from=", "", "--lua-filter=", "L:", "--filter=", "F:", "--citeproc", "C", "--to=", ">",
		"(stopped before it writes)", "(stop)").Replace(strings.Join(steps, " | "))
}

func TestPlan(t *testing.T) {
	latest, old, oldest := pandoc.Version{3, 12, 1}, pandoc.Version{2, 17}, pandoc.Version{2, 11}
	savesEach := func(job *pandoc.Job) { job.SavesEach = true }
	target := func(format string) func(*pandoc.Job) { return func(job *pandoc.Job) { job.Target = format } }
	for _, test := range []struct {
		line    string
		version pandoc.Version
		change  func(*pandoc.Job)
		want    string
	}{
		// We write.
		{"", nil, nil, ""},
		{"-F a -F go", nil, nil, "filter a | filter go"},
		{"-C", latest, nil, "json C >json"},
		{"-L a -C -L b", latest, nil, "json L:a C L:b >html (stop)"},
		{"-L a -F b -C", latest, nil, "json L:a >html (stop) | filter b | json C >json"},
		{"-L a", oldest, nil, "json L:a >json"},
		{"-L a", latest, target("latex"), "json L:a >latex (stop)"},
		{"-L a", latest, target("djot"), "json L:a >json"},
		{"-L a -L b", oldest, savesEach, "json L:a >json | json L:b >json"},
		{"-f rst --ascii --tab-stop 2", latest, nil, "rst --tab-stop=2 >json"},

		// Pandoc writes.
		{"-t docx", latest, nil, "json >docx"},
		{"-t docx -F a -L b -C -F c", latest, nil, "filter a | json L:b C F:c >docx"},
		{"-t docx -L a -F odd -F b", latest, nil, "json L:a >docx (stop) | filter odd | filter b | json >docx"},
		{"-t a.lua", oldest, nil, "json >a.lua"},
		{"-t a.lua", latest, func(job *pandoc.Job) { job.InputsAreFiles = false }, "json >a.lua"},
		{"-t latex --template t", old, nil, "json --template=t >latex (named)"},
		{"-t latex", latest, func(job *pandoc.Job) { job.HasDataDir = true }, "json >latex (named)"},
		{"-t latex -L a", latest, target("html"), "json L:a >html (stop) | json >latex"},
		{"-t latex -L a", oldest, savesEach, "json L:a >json | json >latex"},

		// Pandoc reads too.
		{"-f rst -t docx -F a -C", latest, nil, "rst F:a C >docx"},
		{"-f rst -t docx -F go", latest, nil, "rst --standalone >json | filter go | json >docx"},
		{"-f rst -t plain -L a -F go --file-scope", latest, nil, "rst L:a --file-scope >plain (stop) | filter go | json >plain"},

		// Each setting acts once.
		{"-t plain -M a=b -F go", latest, nil, "json --metadata=a=b >json | filter go | json >plain"},
		{"-t plain -C -F go --shift-heading-level-by 1 --toc", old, nil,
			"json C --toc >json | filter go | json --shift-heading-level-by=1 --toc >plain"},
		{"-t plain --katex=k/", latest, nil, `json --defaults={"html-math-method":{"method":"katex","url":"k/"}} >plain`},

		// Citations stay resolved in a later run.
		{"-t markdown+citations-smart -C -F go", latest, nil, "json C >json | filter go | json >markdown-smart-citations"},
		{"-t jats -C -F go", latest, nil, "json C >json | filter go | json >jats"},
		{"-t pdf --pdf-engine typst -C -F go", latest, nil, "json C --pdf-engine=typst >json | filter go | json --pdf-engine=typst >typst-citations"},
		{"-t markdown -C -F go", old, nil, "json C >json | filter go | json >markdown"},
	} {
		if got := describe(t, test.line, test.version, test.change); got != test.want {
			t.Errorf("%s with pandoc %v:\n got %s\nwant %s", test.line, test.version, got, test.want)
		}
	}
}

func TestFormatsAreThoseThatPandocLists(t *testing.T) {
	for trait, flag := range map[pandoc.FormatTrait]string{pandoc.Readable: "--list-input-formats", pandoc.Writable: "--list-output-formats"} {
		listed, err := exec.Command(testenv.Tool(t, testenv.Pandoc), flag).Output()
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(strings.Fields(string(listed)), slices.Sorted(slices.Values(pandoc.FormatNames(trait)))); diff != "" {
			t.Errorf("%s: %s", flag, diff)
		}
	}
}
