package main

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// preview times djot-serve on a book with citations, from a save to the moment that
// Chromium has painted the new page, against a full build of that book.
func (b *bench) preview() error {
	if err := b.writeCitedBook(); err != nil {
		return err
	}
	book := b.path("cited")
	flags := command{"-s", book}
	full, err := medians(b.runs, append(command{b.path("filter-runner"), "--pandoc", b.pandoc, "--output-dir", b.path("full")}, flags...))
	if err != nil {
		return err
	}
	printHead("Job", "Time", "Of a full build", "Runs of pandoc")
	printRow("A full build of 100 cited pages", milliseconds(full[0]), "", "")
	for _, job := range []struct {
		name  string
		flags command
	}{{"Save → painted", flags}, {"The same with `--output-dir`", append(command{"--output-dir", b.path("served")}, flags...)}} {
		latency, runs, err := b.timeSaves(filepath.Join(book, "050.dj"), job.flags)
		if err != nil {
			return err
		}
		printRow(job.name, milliseconds(latency), fmt.Sprintf("%.2f", latency.Seconds()/full[0].Seconds()), fmt.Sprint(runs))
	}
	return nil
}

// paintedScript asks for a URL once the page has been painted.
const paintedScript = "\n\n``` =html\n<script>requestAnimationFrame(() => setTimeout(() => fetch(%q, {mode: 'no-cors'})))</script>\n```\n"

// timeSaves returns the median, and how often all those saves started pandoc.
func (b *bench) timeSaves(page string, flags command) (latency time.Duration, pandocRuns int, err error) {
	painted := make(chan string, 100)
	listener := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { painted <- r.URL.Path }))
	defer listener.Close()
	text, err := os.ReadFile(page)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, os.WriteFile(page, text, 0o644)) }()
	top, rest, _ := strings.Cut(string(text), "\n\n")
	save := func(n int) (time.Duration, error) {
		start, mark := time.Now(), fmt.Sprint("/", n)
		err := os.WriteFile(page, fmt.Appendf(nil, "%s\n\nEdit %d."+paintedScript+"\n%s", top, n, listener.URL+mark, rest), 0o644)
		for deadline := time.After(time.Minute); err == nil; {
			select {
			case seen := <-painted:
				if seen == mark {
					return time.Since(start), nil
				}
			case <-deadline:
				err = errors.New("the browser did not show a save")
			}
		}
		return 0, err
	}

	counter, log := b.path("counted-pandoc"), b.path("pandoc-runs")
	if err := os.WriteFile(counter, fmt.Appendf(nil, "#!/bin/sh\necho >>'%s'\nexec '%s' \"$@\"\n", log, b.pandoc), 0o755); err != nil {
		return 0, 0, err
	}
	stop, err := b.openPreview(append(command{"--pandoc", counter}, flags...), strings.TrimSuffix(filepath.Base(page), ".dj")+".html")
	if err != nil {
		return 0, 0, err
	}
	defer stop()
	if _, err := save(0); err != nil {
		return 0, 0, err
	}
	if err := os.Truncate(log, 0); err != nil {
		return 0, 0, err
	}
	times := make([]time.Duration, 2*b.runs+1)
	for i := range times {
		time.Sleep(time.Second / 2) // as an author does
		if times[i], err = save(i + 1); err != nil {
			return 0, 0, err
		}
	}
	runs, err := os.ReadFile(log)
	return median(times), len(runs), err
}

// openPreview starts djot-serve, and Chromium on one of its pages.
func (b *bench) openPreview(flags command, page string) (stop func(), err error) {
	server := exec.Command(b.path("djot-serve"), append(flags, "--port=0")...)
	greeting, err := server.StdoutPipe()
	if err := errors.Join(err, server.Start()); err != nil {
		return nil, err
	}
	end := func(process *exec.Cmd) {
		_ = process.Process.Signal(os.Interrupt) // it may have ended
		_ = process.Wait()
	}
	var address string
	_, err = fmt.Fscanf(bufio.NewReader(greeting), "Serving %s", &address)
	browser := exec.Command("chromium", "--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--remote-debugging-port=0", "--user-data-dir="+b.path("profile"), address+page)
	if os.Geteuid() == 0 {
		browser.Args = append(browser.Args, "--no-sandbox") // Chromium has none for root
	}
	if err == nil {
		err = browser.Start()
	}
	if err != nil {
		end(server)
		return nil, err
	}
	return func() { end(browser); end(server) }, nil
}
