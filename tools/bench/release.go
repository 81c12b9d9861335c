package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// baseline is the commit of the release to compare with.
const baseline = "3329782"

// againstRelease runs the same commands in this checkout and in the release.
func (b *bench) againstRelease() error {
	if err := b.buildRelease(); err != nil {
		return err
	}
	jobs, err := b.releaseJobs()
	if err != nil {
		return err
	}
	printHead("Job", "File", "Time", "The release's", "Ratio", "Memory", "The release's")
	for _, job := range jobs {
		now, then := append(command{b.path(job.run[0])}, job.run[1:]...), append(command{b.path("release/" + job.run[0])}, job.run[1:]...)
		times, err := medians(b.runs, now, then)
		if err != nil {
			return err
		}
		costNow, errNow := now.once()
		costThen, errThen := then.once()
		if err := errors.Join(errNow, errThen); err != nil {
			return err
		}
		printRow(job.name, job.file, milliseconds(times[0]), milliseconds(times[1]), ratio(times[1], times[0]), megabytes(costNow.memory), megabytes(costThen.memory))
	}
	return b.compareWalks()
}

// compareWalks runs the two programs in turn, as medians does, but takes the times
// that they print.
func (b *bench) compareWalks() error {
	var walks [2][]time.Duration
	for range b.runs {
		for i, program := range []string{"walk", "release/walk"} {
			var took time.Duration
			printed, err := exec.Command(b.path(program), b.files[0]).Output()
			if err == nil {
				_, err = fmt.Sscan(string(printed), &took)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", program, err)
			}
			walks[i] = append(walks[i], took)
		}
	}
	now, then := median(walks[0]), median(walks[1])
	printRow("A walk with one block handler, in process", filepath.Base(b.files[0]), milliseconds(now), milliseconds(then), ratio(then, now), "", "")
	return nil
}

func ratio(slow, fast time.Duration) string {
	return fmt.Sprintf("%.2f×", slow.Seconds()/fast.Seconds())
}

func (b *bench) buildRelease() error {
	source := b.path("release/source")
	if err := os.CopyFS(filepath.Join(source, "tools/bench/walk"), os.DirFS("tools/bench/walk")); err != nil {
		return err
	}
	archive := b.path("release.tar")
	for _, step := range []command{{"git", "archive", "-o", archive, baseline}, {"tar", "-xf", archive, "-C", source}} {
		if _, err := step.once(); err != nil {
			return err
		}
	}
	return build(source, b.path("release"), "./cmd/...", "./tools/bench/walk")
}

type releaseJob struct {
	name, file string
	run        command // starts with the bare name of a program
}

func (b *bench) releaseJobs() (jobs []releaseJob, err error) {
	first, name := b.files[0], filepath.Base(b.files[0])
	text, err := os.ReadFile(first)
	if err != nil {
		return nil, err
	}
	hundred, line, block := b.path("hundred.dj"), b.path("line.dj"), b.path("block.json")
	err = errors.Join(
		generate(hundred, func(out *bufio.Writer) {
			for range 100 {
				_, _ = out.Write(append(text, '\n'))
			}
		}),
		os.WriteFile(line, []byte("Hello, _world_.\n"), 0o644),
		os.WriteFile(block, []byte(`{"pandoc-api-version":[1,23],"meta":{},"blocks":[{"t":"CodeBlock","c":[["",["go"],[]],"return x + 1"]}]}`), 0o644))
	if err != nil {
		return nil, err
	}
	for _, file := range b.files {
		base := filepath.Base(file)
		json := b.path(base + ".json")
		if _, err := (command{b.path("djot2pandoc"), file, "-o", json}).once(); err != nil {
			return nil, err
		}
		jobs = append(jobs,
			releaseJob{"Djot → HTML", base, command{"djot2pandoc", "-t", "html", file}},
			releaseJob{"Djot → JSON", base, command{"djot2pandoc", file}},
			releaseJob{"JSON → JSON", base, command{"djot2pandoc", json}})
	}
	const transforms = "-t html --toc -N --safe --id-prefix a"
	return append(jobs,
		releaseJob{"Djot → HTML", name + " 100 times", command{"djot2pandoc", "-t", "html", hundred}},
		releaseJob{"`" + transforms + "`", name, append(command{"djot2pandoc", first}, strings.Fields(transforms)...)},
		releaseJob{"`djot-highlight`", "one small block", command{"djot-highlight", "html", "<", block}},
		releaseJob{"Djot → JSON", "one line", command{"djot2pandoc", line}}), nil
}
