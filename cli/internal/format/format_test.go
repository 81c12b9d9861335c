package format

import "testing"

func TestInputNamesParse(t *testing.T) {
	for _, name := range InputNames() {
		if in, err := ParseInput(name); err != nil || in.Name() != name {
			t.Errorf("%s is %q, %v", name, in.Name(), err)
		}
	}
}

func TestCaseOfNames(t *testing.T) {
	for spec, want := range map[string]string{"LaTeX": "latex", "JSON": "json", "GFM+Smart": "gfm", "My.lua+smart": "My.lua"} {
		if in, err := ParseInput(spec); err != nil || in.Name() != want {
			t.Errorf("-f %s is %q, %v", spec, in.Name(), err)
		}
		if out, err := ParseOutput(spec); err != nil || out.Name != want {
			t.Errorf("-t %s is %q, %v", spec, out.Name, err)
		}
	}
}

func TestSuffixes(t *testing.T) {
	for spec, want := range map[string]string{
		"html5": ".html", "djot": ".dj", "gfm+smart": ".md", "markdown_strict": ".md", "beamer": ".tex", "epub3": ".epub",
		"docx": ".docx", "revealjs": ".html", "plain": ".txt", "my-writer.lua": ".txt",
	} {
		if out, err := ParseOutput(spec); err != nil || out.Suffix() != want {
			t.Errorf("%s has the suffix %q, %v; want %q", spec, out.Suffix(), err, want)
		}
	}
}
