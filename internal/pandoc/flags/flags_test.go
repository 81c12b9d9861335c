package flags

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestOptionsAreThoseOfPandocsHelp(t *testing.T) {
	for _, tool := range []string{testenv.Pandoc, testenv.OldPandoc} {
		help, err := exec.Command(testenv.Tool(t, tool), "--help").Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(` (--?[A-Za-z][a-z-]*)(=| [A-Z]|)`).FindAllStringSubmatch(string(help), -1) {
			_, _, err := Syntax{Has: isPandocs}.Parse(match[1:2])
			needsValue := err != nil && strings.Contains(err.Error(), "needs a value")
			hasDefault := match[1] == "-D" || match[1] == "--print-default-template"
			if err != nil && !needsValue || needsValue != (match[2] != "") && !hasDefault {
				t.Errorf("%s: got %v for%s", tool, err, match[0])
			}
		}
	}
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"-V -s -Ma=b --toc a.md b.md -w rst":    "variable=-s metadata=a=b toc=true input-files=a.md,b.md to=rst",
		"--stand=false --shift-heading-level=1": "standalone=false shift-heading-level-by=1",
		"-sfalse -sN -sNo -x -ptrue":            "standalone=false standalone=true number-sections=true standalone=true number-sections=true output=-x preserve-tabs=true",
		"--new x --newer --katex --list":        "new=x newer= math-method=katex, list=",
		"--strip --table-of --css -- -- -s":     "strip-comments=true toc=true css=-- | -s",
		"--number-offset=1,2 --webtex=u":        "number-offset=1,2 math-method=webtex,u",
		"--columns x":                           `invalid value "x" for --columns: want a whole number from 1 to 1000000`,
		"-output a":                             "unknown option -output; did you mean --output?",
		"-s -é":                                 "unknown option",
	} {
		settings, after, err := Pandoc().Parse(strings.Fields(line))
		var got []string
		for _, s := range settings {
			got = append(got, s.Name+"="+strings.Join(s.Values, ","))
		}
		if len(after) > 0 {
			got = append(append(got, "|"), after...)
		}
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}
