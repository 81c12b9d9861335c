package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
)

const highlighter = "djot-highlight"

func programNames() []string {
	return []string{options.Converter().Name, options.FilterRunner().Name, highlighter}
}

// manual is what a man page and the completions say of a program.
type manual struct {
	name, summary, synopsis string
	description             string
	verbatim                string // follows the description, line for line
	groups                  []options.Group
	exitStatuses            string
	examples                []options.Example
}

func (m manual) flags() (flags []options.Flag) {
	for _, group := range m.groups {
		flags = append(flags, group.Flags...)
	}
	return flags
}

func manualOf(command options.Command) manual {
	return manual{
		name: command.Name, summary: command.Summary, synopsis: command.Synopsis, description: command.Description,
		groups: command.Groups(), exitStatuses: options.ExitStatuses, examples: command.Examples,
	}
}

// manuals has to run the highlighter, whose flags are in a main package.
func (r release) manuals() ([]manual, error) {
	help, err := output(r.root, []string{"CGO_ENABLED=0"}, "go", "run", "-trimpath", "./cmd/"+highlighter, "--help")
	if err != nil {
		return nil, err
	}
	parsed, err := parseHelp(highlighter, help)
	return []manual{manualOf(options.Converter()), manualOf(options.FilterRunner()), parsed}, err
}

// parseHelp reads the --help of a filter: "NAME is SUMMARY.", other text,
// "Options:", and pflag's list.
func parseHelp(name, help string) (manual, error) {
	text, list, _ := strings.Cut(help, "\nOptions:\n")
	first, rest, _ := strings.Cut(text, "\n")
	var flags []options.Flag
	for _, match := range regexp.MustCompile(`(?m)^ +(?:-(\w), )?--([\w-]+)(?: (\w+)|\[=\S+\])?  +(.+)$`).FindAllStringSubmatch(list, -1) {
		sentence := strings.ToUpper(match[4][:1]) + match[4][1:]
		flags = append(flags, options.Flag{Short: match[1], Name: match[2], Value: match[3], Help: sentence})
	}
	summary, ok := strings.CutPrefix(strings.TrimSuffix(first, "."), name+" is ")
	if !ok || len(flags) != strings.Count(strings.TrimSpace(list), "\n")+1 {
		return manual{}, fmt.Errorf("cannot make a man page of what %s --help prints", name)
	}
	return manual{
		name: name, summary: summary, synopsis: "[OPTION]... [FORMAT]", description: first, verbatim: strings.TrimSpace(rest),
		groups: []options.Group{{Flags: flags}},
	}, nil
}
