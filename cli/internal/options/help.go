package options

import (
	"fmt"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// ExitStatuses is what --help and the man page say of the exit status.
const ExitStatuses = "0 for success, 1 for bad input or a failure to read or write, 2 for a wrong command line, " +
	"3 for warnings under --fail-if-warnings, 83 if a filter failed."

const (
	helpWidth  = 80
	helpIndent = 30
)

// Help returns the text of --help.
func (c Command) Help() string {
	var help strings.Builder
	fmt.Fprintf(&help, "Usage: %s %s\n\n%s\n\nExamples:\n", c.Name, c.Synopsis, fill(c.Description, 0))
	for _, example := range c.Examples {
		fmt.Fprintf(&help, "  # %s\n  %s\n", example.Purpose, example.Line)
	}
	for _, group := range c.Groups() {
		fmt.Fprintf(&help, "\n%s:\n", group.Title)
		for _, f := range group.Flags {
			usage := "  " + f.Usage()
			if strings.HasPrefix(f.Spellings[0], "--") {
				usage = "    " + usage
			}
			if len(usage)+2 > helpIndent {
				help.WriteString(usage + "\n")
				usage = ""
			}
			fmt.Fprintf(&help, "%-*s%s\n", helpIndent, usage, fill(f.Help, helpIndent))
		}
	}
	fmt.Fprintf(&help, "\n%s\n", fill("Exit status: "+ExitStatuses, 0))
	return help.String()
}

// A Flag is an option as --help, the man page and the shell completions show it.
type Flag struct {
	// Spellings has each way to type it, such as "-f" and "--from".
	Spellings []string
	// Value names the argument, such as "FILE". A switch has none.
	Value string
	// Optional says that the argument may be left out, so that it must follow "=".
	Optional bool
	// Choices are the arguments that a shell may offer.
	Choices []string
	Help    string
}

// A Group is a list of flags under a heading.
type Group struct {
	Title string
	Flags []Flag
}

// Groups returns the flags that the command implements.
func (c Command) Groups() (groups []Group) {
	choices := map[string][]string{
		"from": c.InputNames(), "to": c.OutputNames(), "target": c.OutputNames(),
		"list-extensions": format.InputNames(), "pandoc-api": {"1.22", "1.23"},
	}
	for _, option := range &pandoc.Options {
		if option.Help == "" || !c.has(&option) {
			continue
		}
		if len(groups) == 0 || groups[len(groups)-1].Title != string(option.Group) {
			groups = append(groups, Group{Title: string(option.Group)})
		}
		last := &groups[len(groups)-1]
		last.Flags = append(last.Flags, Flag{option.Spellings(), option.Value, option.Has(pandoc.Optional),
			append(strings.Fields(option.Choices), choices[option.Name]...), option.Help})
	}
	return groups
}

// FlagsOf returns the flags of all the groups.
func FlagsOf(groups []Group) (flags []Flag) {
	for _, group := range groups {
		flags = append(flags, group.Flags...)
	}
	return flags
}

// Usage returns the spellings and the argument, as in "-o, --output=FILE".
func (f Flag) Usage() string {
	usage := strings.Join(f.Spellings, ", ")
	switch {
	case f.Optional:
		return usage + "[=" + f.Value + "]"
	case f.Value != "":
		return usage + "=" + f.Value
	}
	return usage
}

// fill wraps text that starts in the column indent.
func fill(text string, indent int) string {
	var filled strings.Builder
	column := indent
	for i, word := range strings.Fields(text) {
		switch {
		case i == 0:
		case column+1+len(word) >= helpWidth:
			filled.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		default:
			filled.WriteByte(' ')
			column++
		}
		filled.WriteString(word)
		column += len(word)
	}
	return filled.String()
}
