package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
)

// manual is what a man page and the completions say of a program.
type manual struct {
	name, summary, synopsis string
	description             string
	verbatim                string // follows the description, line for line
	groups                  []options.Group
	exitStatuses            string
	examples                []options.Example
}

func (m manual) flags() []options.Flag { return options.FlagsOf(m.groups) }

func manualOf(command options.Command) manual {
	return manual{
		name: command.Name, summary: command.Summary, synopsis: command.Synopsis, description: command.Description,
		groups: command.Groups(), exitStatuses: options.ExitStatuses, examples: command.Examples,
	}
}

// manuals has one for each folder in cmd. A program that does not take its flags
// from package options is asked for its --help.
func manuals() ([]manual, error) {
	all := []manual{manualOf(options.Converter()), manualOf(options.FilterRunner()), manualOf(options.Server())}
	folders, err := os.ReadDir("cmd")
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		name := folder.Name()
		if slices.ContainsFunc(all, func(m manual) bool { return m.name == name }) {
			continue
		}
		help, err := exec.Command("go", "run", "./cmd/"+name, "--help").Output()
		if err != nil {
			return nil, fmt.Errorf("%s --help: %w", name, err)
		}
		parsed, err := parseHelp(name, strings.TrimSpace(string(help)))
		if err != nil {
			return nil, err
		}
		all = append(all, parsed)
	}
	return all, nil
}

// parseHelp reads "NAME is SUMMARY.", other text, "Options:", and pflag's list.
// The synopsis is from an indented line such as "NAME [OPTION]...", and a flag's
// choices from help that ends like ": this, that or another".
func parseHelp(name, help string) (manual, error) {
	text, list, _ := strings.Cut(help, "\nOptions:\n")
	first, rest, _ := strings.Cut(text, "\n")
	var flags []options.Flag
	for _, match := range regexp.MustCompile(`(?m)^ +(?:-(\w), )?--([\w-]+)(?: (\w+))?(?:\[=\S+\])?  +(.+)$`).FindAllStringSubmatch(list, -1) {
		sentence := strings.ToUpper(match[4][:1]) + match[4][1:]
		flag := options.Flag{Spellings: []string{"--" + match[2]}, Value: match[3], Help: sentence}
		if match[1] != "" {
			flag.Spellings = []string{"-" + match[1], "--" + match[2]}
		}
		if listed := regexp.MustCompile(`: ((?:\w+, )*\w+) or (\w+)(?:$|,| \()`).FindStringSubmatch(sentence); listed != nil {
			flag.Choices = append(strings.Split(listed[1], ", "), listed[2])
		}
		flags = append(flags, flag)
	}
	summary, ok := strings.CutPrefix(strings.TrimSuffix(first, "."), name+" is ")
	if !ok || len(flags) != strings.Count(strings.TrimSpace(list), "\n")+1 {
		return manual{}, fmt.Errorf("cannot make a man page of what %s --help prints", name)
	}
	synopsis := "[OPTION]..."
	if _, usage, found := strings.Cut(rest, "\n  "+name+" ["); found {
		synopsis, _, _ = strings.Cut("["+usage, "\n")
	}
	return manual{
		name: name, summary: summary, synopsis: synopsis, description: first, verbatim: strings.TrimSpace(rest),
		groups: []options.Group{{Flags: flags}},
	}, nil
}
