package version

import (
	"runtime/debug"
	"testing"
)

func TestOf(t *testing.T) {
	for module, want := range map[string]string{
		"v0.3.0":                               "0.3.0",
		"v0.3.0-rc.1":                          "0.3.0-rc.1",
		"v0.3.0+dirty":                         Next + "-dev+dirty",
		"v0.0.0-20260105093000-1a2b3c4d5e6f":   Next + "-dev+1a2b3c4",
		"v0.1.1-0.20260105093000-1a2b3c4d5e6f": Next + "-dev+1a2b3c4",
		"(devel)":                              Next + "-dev",
		"":                                     Next + "-dev",

		"v0.0.0-20260105093000-1a2b3c4d5e6f+dirty": Next + "-dev+1a2b3c4.dirty",
	} {
		if got := of(&debug.BuildInfo{Main: debug.Module{Version: module}}); got != want {
			t.Errorf("%q gives %q, want %q", module, got, want)
		}
	}
}
