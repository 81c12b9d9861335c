package rewrite_test

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/rewrite"
)

func TestDiffQuotesANameWithABlank(t *testing.T) {
	const want = `diff "my é.dj.orig" "my é.dj"
--- "my é.dj.orig"
+++ "my é.dj"
@@ -1,1 +1,1 @@
-a
+b
`
	if got := rewrite.Diff("my é.dj", "a\n", "b\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}
