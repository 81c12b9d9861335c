package pandoc

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestOptionsAreThoseOfPandocsHelp(t *testing.T) {
	for _, pandoc := range []string{testenv.Pandoc, testenv.OldPandoc} {
		help, err := exec.Command(testenv.Tool(t, pandoc), "--help").Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(` (--?[A-Za-z][a-z-]*)(=| [A-Z]|)`).FindAllStringSubmatch(string(help), -1) {
			if o := Split(match[1:2])[0]; o.Name == "" || (o.Argument == Required) != (match[2] != "") {
				t.Errorf("%s: got %+v for%s", pandoc, o, match[0])
			}
		}
	}
}

func TestSplit(t *testing.T) {
	var got []string
	for _, arg := range Split(strings.Fields("-V -s -Ma=b --toc a.md --stand=false --new x --katex --to=html -w rst --list")) {
		got = append(got, fmt.Sprintf("%s:%s:%d", arg.Name, arg.Value, len(arg.Words)))
	}
	const want = "variable:-s:2 metadata:a=b:1 toc::1 :a.md:1 standalone:false:1 :x:2 katex::1 to:html:1 to:rst:2 ::1"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}
