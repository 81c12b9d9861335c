package pandoc

import (
	"cmp"
	"fmt"
	"strings"
)

// String describes the step. A run is shown as a command line, without our scripts
// and temporary files.
func (s Step) String() string {
	if s.Run == nil {
		return "filter " + cmp.Or(s.Filters[0].Name, "in Go")
	}
	words := []string{"pandoc"}
	if source := s.Run.Source; source == nil {
		words = append(words, "--from=json")
	} else {
		words = append(words, source.Args()...)
	}
	for _, f := range s.Filters {
		words = append(words, f.Arg(f.Name))
	}
	for _, setting := range s.Run.Settings {
		words = append(words, setting.Args(func(json string) string { return json })...)
	}
	if s.Run.To != "" {
		words = append(words, "--to="+s.Run.To)
	}
	if !s.Run.Writes && s.Run.To != "json" {
		words = append(words, "(stopped before it writes)")
	}
	return strings.Join(words, " ")
}

// Args returns the arguments that have pandoc read the source.
func (s *Source) Args() (args []string) {
	if s.Format != "" {
		args = append(args, "--from="+s.Format)
	}
	if s.Sandbox {
		args = append(args, "--sandbox")
	}
	return append(args, FileArgs(s.Files)...)
}

// FileArgs returns the names of files such that none is taken for a flag.
func FileArgs(names []string) (args []string) {
	for _, name := range names {
		if name != "-" && strings.HasPrefix(name, "-") {
			name = "./" + name
		}
		args = append(args, name)
	}
	return args
}

// Arg returns the argument that has pandoc run the filter from path.
func (f Filter) Arg(path string) string {
	switch f.Kind {
	case LuaFilter:
		return "--lua-filter=" + path
	case Citeproc:
		return "--citeproc"
	}
	return "--filter=" + path
}

// Args returns the setting as pandoc's arguments. A key stays a key, since its flag may
// be deprecated or newer than the user's pandoc; save makes a defaults file of it.
func (s Setting) Args(save func(json string) (path string)) []string {
	switch flag := "--" + s.Name; {
	case s.JSON != "":
		return []string{"--defaults=" + save(s.JSON)}
	case s.Type == Math: // in the one form that every pandoc takes without a warning
		method, url := s.Values[0], s.Values[1]
		if method == "webtex" { // pandoc 2 has this default only for the flag
			url = cmp.Or(url, "https://latex.codecogs.com/png.latex?")
		}
		if url != "" {
			url = fmt.Sprintf(`,"url":%q`, url)
		}
		return []string{"--defaults=" + save(fmt.Sprintf(`{"html-math-method":{"method":%q%s}}`, method, url))}
	case s.Type == Switch && s.On, s.Has(Optional) && s.Text() == "":
		return []string{flag}
	case s.Type == Numbers:
		return []string{flag + "=" + strings.Join(s.Values, ",")}
	default:
		args := make([]string, len(s.Values))
		for i, value := range s.Values {
			args[i] = flag + "=" + value
		}
		return args
	}
}
