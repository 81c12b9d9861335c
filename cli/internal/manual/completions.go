package main

import (
	"fmt"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
)

// offer is what a shell offers as the argument of a flag.
type offer uint8

const (
	offerNothing offer = iota
	offerChoices
	offerFiles
	offerFolders
	offerPrograms // files, and commands on PATH
)

func offerFor(flag options.Flag) offer {
	switch {
	case len(flag.Choices) > 0:
		return offerChoices
	case flag.Value == "FILE" || flag.Value == "URL":
		return offerFiles
	case flag.Value == "DIR" || flag.Value == "DIRS":
		return offerFolders
	case flag.Value == "PROGRAM":
		return offerPrograms
	}
	return offerNothing
}

func choices(flag options.Flag) string { return strings.Join(flag.Choices, " ") }

// summary returns the first clause of a flag's help.
func summary(flag options.Flag) string {
	text, _, _ := strings.Cut(flag.Help, "; ")
	text, _, _ = strings.Cut(text, " (default")
	return text
}

// Bash parts "--to=html" into three words. It falls back on file names, unless
// the option "default" is turned off.
const bashScript = `# bash completion for %[1]s
_%[2]s() {
	local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD-1]}
	if [[ $word == = ]]; then
		word= flag+==
	elif [[ $flag == = ]]; then
		flag=${COMP_WORDS[COMP_CWORD-2]}=
	fi
	case $flag in
%[3]s	*) [[ $word == -* ]] && COMPREPLY=($(compgen -W '%[4]s' -- "$word")) ;;
	esac
}
complete -o default -F _%[2]s %[1]s
`

func bashCompletion(m manual) string {
	var cases strings.Builder
	var names []string
	for _, flag := range m.flags() {
		var patterns []string
		for _, spelling := range flag.Spellings {
			if strings.HasPrefix(spelling, "--") {
				names, patterns = append(names, spelling), append(patterns, spelling+"=")
			}
			if !flag.Optional {
				patterns = append(patterns, spelling)
			}
		}
		action := "compopt +o default 2>/dev/null"
		switch offerFor(flag) {
		case offerChoices:
			action += `; COMPREPLY=($(compgen -W '` + choices(flag) + `' -- "$word"))`
		case offerFiles:
			action = ":"
		case offerFolders:
			action = "compopt +o default -o dirnames 2>/dev/null"
		case offerPrograms:
			action = `compopt -o filenames 2>/dev/null; local IFS=$'\n'; [[ -z $word ]] || COMPREPLY=($(compgen -cf -- "$word"))`
		}
		if flag.Value != "" {
			fmt.Fprintf(&cases, "\t%s) %s ;;\n", strings.Join(patterns, "|"), action)
		}
	}
	return fmt.Sprintf(bashScript, m.name, strings.ReplaceAll(m.name, "-", "_"), cases.String(), strings.Join(names, " "))
}

func zshCompletion(m manual) string {
	script := "#compdef " + m.name + "\n_arguments -s -S"
	escape := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	for _, flag := range m.flags() {
		var action string
		switch offerFor(flag) {
		case offerNothing:
			action = " "
		case offerChoices:
			action = "(" + choices(flag) + ")"
		case offerFiles:
			action = "_files"
		case offerFolders:
			action = "_files -/"
		case offerPrograms:
			action = "{_files; _command_names -e}"
		}
		for _, spelling := range flag.Spellings {
			joint, argument := "", ":"+escape(flag.Value)+":"+action
			switch long := strings.HasPrefix(spelling, "--"); {
			case flag.Value == "" || flag.Optional && !long:
				argument = ""
			case flag.Optional:
				joint, argument = "=-", ":"+argument
			case long:
				joint = "="
			default:
				joint = "+"
			}
			script += fmt.Sprintf(" \\\n\t'*%s%s[%s]%s'", spelling, joint, escape(summary(flag)), argument)
		}
	}
	return script + " \\\n\t'*:file:_files'\n"
}

func fishCompletion(m manual) string {
	var script strings.Builder
	for _, flag := range m.flags() {
		fmt.Fprintf(&script, "complete -c %s", m.name)
		for _, spelling := range flag.Spellings {
			if name, long := strings.CutPrefix(spelling, "--"); long {
				script.WriteString(" -l " + name)
			} else {
				script.WriteString(" -s " + spelling[1:])
			}
		}
		if flag.Value != "" && !flag.Optional {
			script.WriteString(" -r")
		}
		switch offer := offerFor(flag); {
		case offer == offerChoices:
			fmt.Fprintf(&script, " -f -a '%s'", choices(flag))
		case offer == offerFolders:
			script.WriteString(" -f -a '(__fish_complete_directories)'")
		case offer == offerNothing && flag.Value != "":
			script.WriteString(" -f")
		}
		fmt.Fprintf(&script, " -d '%s'\n", strings.ReplaceAll(summary(flag), "'", `\'`))
	}
	return script.String()
}
