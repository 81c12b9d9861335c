// Bench times whole processes side by side and prints the ratios. Run it from
// the top of the repository:
//
//	go run ./tools/bench [flags] [FILE.dj...]
//
// Without files it takes ../shared/corpus/*.dj.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

// bench is one run of the benchmark.
type bench struct {
	dir    string // scratch folder, with the programs in it
	pandoc string
	runs   int
	files  []string
	shapes string
}

func main() {
	var b bench
	pflag.StringVar(&b.pandoc, "pandoc", "pandoc", "the pandoc to compare with")
	pflag.IntVar(&b.runs, "runs", 9, "how often to run the slowest commands; quick ones run more often")
	pflag.StringVar(&b.shapes, "shapes", "", "only the slow shapes whose names hold this text")
	parts := pflag.StringSlice("parts", []string{"memory", "release", "compiled", "lua", "formulas", "speed", "site", "book", "preview", "keystrokes", "in-place", "shapes"}, "what to measure")
	pflag.Parse()
	if b.files = pflag.Args(); len(b.files) == 0 {
		b.files, _ = filepath.Glob("../shared/corpus/*.dj")
	}
	if err := b.run(*parts); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(parts []string) (err error) {
	if len(b.files) == 0 {
		return errors.New("name the Djot files to measure")
	}
	if b.dir, err = os.MkdirTemp("", "djot2pandoc-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)

	if err := build(".", b.dir, "./cmd/...", "./tools/bench/..."); err != nil {
		return err
	}
	measures := map[string]func() error{"release": b.againstRelease, "compiled": b.compiledIn, "lua": b.luaFilters, "formulas": b.formulas, "speed": b.speed, "site": b.site, "book": b.book, "preview": b.preview, "keystrokes": b.keystrokes, "in-place": b.inPlace, "memory": b.memory, "shapes": b.slowShapes}
	for _, part := range parts {
		if measures[part] == nil {
			return fmt.Errorf("there is no part %q", part)
		}
		if err := measures[part](); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

// build compiles packages of the checkout in source into the folder dir.
func build(source, dir string, packages ...string) error {
	compile := exec.Command("go", append([]string{"build", "-trimpath", "-o", dir}, packages...)...)
	compile.Dir, compile.Env, compile.Stderr = source, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return compile.Run()
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// printRow prints a row of a Markdown table.
func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHead(cells ...string) {
	printRow(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}
