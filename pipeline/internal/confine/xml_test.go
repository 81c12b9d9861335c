package confine

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestNamesOtherFiles(t *testing.T) {
	for text, want := range map[string]bool{
		"\x89PNG href='a'": false,
		`<svg><use xlink:href="#a"/><a href="https://example.org/"><rect fill="url(#b)"/></a></svg>`: false,
		`<svg><image href="data:image/png;base64,AA"/></svg>`:                                        false,
		"\ufeff\n<svg><image xlink:href = '../a.png'/></svg>":                                        true,
		`<svg><image href="&#46;./a.png"/></svg>`:                                                    true,
		`<svg><image href="data:image/svg+xml,a"/></svg>`:                                            true,
		`<svg><style>@import "a.css";</style></svg>`:                                                 true,
		`<svg><!-- /* --><rect style="fill: url(a.svg#b)"/><!-- */ --></svg>`:                        true,
		`<!DOCTYPE svg [<!ENTITY a SYSTEM "a">]><svg/>`:                                              true,
		`<style><link rel="independent&#45;parent"/></style>`:                                        true,
		"\x1f\x8b": true, "\xff\xfe<\x00": true, "<\x00s\x00": true,
	} {
		if got := namesOtherFiles(testenv.WriteFile(t, t.TempDir(), "a.svg", text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
