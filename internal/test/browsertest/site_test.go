package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestReaderFindsAPageOfASite(t *testing.T) {
	testenv.Slow(t)
	chromium, modules := testenv.Program(t, "chromium"), testenv.Tool(t, testenv.NodeModules)
	dir := t.TempDir()
	for name, text := range map[string]string{
		"index.dj":       "# Bread\n\nA starter is `<img src=x onerror=alert(1)>` alive.",
		"guide/index.dj": "# Guide",
		"guide/start.dj": "# Beginning\n\nFlour and water.\n\n## Starters\n\nFeed it. Crème is no food for it.\n\n## Ovens\n\nSteam helps.[^n]\n\n[^n]: Use lava rocks.",
		"ja.dj":          "---\nlang: ja\n---\n# 日本語\n\n{#kama}\n## 窯\n\n東京では天然酵母のパンを焼きます。",
		"zh.dj":          "---\nlang: zh\n---\n# 中文\n\n{#fajiao}\n## 发酵\n\n面团需要在温暖的地方放一夜。",
	} {
		testenv.WriteFile(t, dir, "pages/"+name, text)
	}
	public := filepath.Join(dir, "public")
	output(t, exec.Command(testenv.Build(t, "./cmd/djot2pandoc"), "-s", "--metadata-file", testenv.WriteFile(t, dir, "book.yaml", "lang: en"),
		"--output-dir", public, filepath.Join(dir, "pages")))
	run := func(script string, args ...string) []string {
		node := exec.Command(testenv.Program(t, "node"), append([]string{"testdata/" + script, chromium}, args...)...)
		node.Env = append(os.Environ(), "NODE_PATH="+modules)
		return strings.Split(strings.TrimSpace(output(t, node)), "\n")
	}

	got := run("site.js", public, "starter", "CREME", "beginning steam", "lava", `"water flour"`, "温暖", "温暖面团", "酵母", "パン")
	got = append(got, run("audit.js", filepath.Join(public, "guide/start.html"), filepath.Join(public, "ja.html"))...)
	want := []string{
		"desktop shows: Bread, Bread, Guide, Beginning, 日本語, 中文, Starters, Ovens",
		"desktop heading: guide/start.html#Ovens", "desktop current: Beginning", "desktop home: index.html",
		"phone shows: Bread",
		"phone heading: guide/start.html#Ovens", "phone current: Beginning", "phone home: index.html",
		"starter: start.html#Starters index.html#Bread",
		"CREME: start.html#Starters",
		"beginning steam: start.html#Ovens",
		"lava: start.html#fn1",
		`"water flour": No results`,
		"温暖: zh.html#fajiao", "温暖面团: zh.html#fajiao", "酵母: ja.html#kama", "パン: ja.html#kama",
		"excerpt: A <mark>starter</mark> is &lt;img src=x onerror=alert(1)&gt; alive.",
		"Enter: guide/start.html#Starters",
		"without the default style, the text is clear of the headings: true",
		"start.html: checked", "ja.html: checked",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
