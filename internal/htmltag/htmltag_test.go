package htmltag_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/htmltag"
)

var examples = map[string]string{
	`a<A HREF = 'x>y' b c=d/e f="">g</a >`:          `a href="x>y" b="" c="d/e" f="";/a;`,
	`<!-- <p> --><!-->1 < 2<br/><p title="it's" x>`: `;;;br;p title="it's" x="";`,
	`<script>"<p>"</SCRIPT><style>a<b`:              `script("<p>");/script;style(a<b);`,
	`<p a="open`:                                    `p a="open";`,
}

// describe also checks that no text is lost, and that each value is at its offset.
func describe(t *testing.T, page string) string {
	var found, whole strings.Builder
	for rest := page; rest != ""; {
		before, tag, after := htmltag.Cut(rest)
		if whole.WriteString(before + tag.Text + tag.Code); tag.Text == "" {
			break
		}
		if rest = after; tag.IsEnd {
			found.WriteString("/")
		}
		found.WriteString(tag.Name)
		for a := range tag.Attributes() {
			if !strings.HasPrefix(tag.Text[a.Offset:], a.Value) {
				t.Errorf("%q is not at %d in %q", a.Value, a.Offset, tag.Text)
			}
			fmt.Fprintf(&found, " %s=%q", a.Name, a.Value)
		}
		if tag.Code != "" {
			found.WriteString("(" + tag.Code + ")")
		}
		found.WriteString(";")
	}
	if whole.String() != page {
		t.Errorf("the parts of %q make %q", page, &whole)
	}
	return found.String()
}

func FuzzCut(f *testing.F) {
	for page := range examples {
		f.Add(page)
	}
	f.Fuzz(func(t *testing.T, page string) {
		if got, want := describe(t, page), examples[page]; want != "" && got != want {
			t.Errorf("%s\ngot  %s\nwant %s", page, got, want)
		}
	})
}
