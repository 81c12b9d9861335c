// Package djotserve is the command djot-serve.
package djotserve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/programs"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/editor/preview"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

const defaultPort = 8000

// gcPercent lets a build pass with few collections, since its trees live to its end.
const gcPercent = 300

// Main runs the command with filters compiled in, as cli.Main does for
// filter-runner, and does not return.
func Main(filters ...filter.Filter) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := run(ctx, os.Args[1:], filters, command.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	stop()
	os.Exit(int(status))
}

// run runs the command until ctx ends.
func run(ctx context.Context, args []string, filters []filter.Filter, streams command.Streams) report.Status {
	c := command.Command{Command: options.Server(), Filters: filters, Programs: programs.Programs{}, Highlighter: programs.Highlighters()}
	opts, err := c.Parse(args)
	if err != nil || opts.Query != options.NoQuery {
		return c.Run(ctx, args, streams)
	}
	messages := report.New(streams.Err, report.Options{Program: c.Name})
	if err := serve(ctx, &builder{command: c, args: args, streams: streams}, opts); err != nil {
		messages.Fail(err)
	}
	messages.Flush()
	return messages.Status()
}

func serve(ctx context.Context, b *builder, opts *options.Options) (err error) {
	if err := checkUsage(opts); err != nil {
		return err
	}
	if b.preview, err = preview.New(b.streams.Err); err != nil {
		return err
	}
	defer b.preview.Close()

	greeting := "Rebuilding " + cmp.Or(opts.OutputDir, opts.Output) + " on each change"
	startServing := func() {}
	if makesPages(opts) {
		listener, err := listen(opts.Port)
		if err != nil {
			return err
		}
		web := &http.Server{Handler: b.preview, ReadHeaderTimeout: time.Minute}
		startServing = func() { _ = web.Serve(listener) } // it ends when closed
		defer listener.Close()
		defer web.Close()
		greeting = "Serving http://" + listener.Addr().String() + "/"
	}
	for first := true; ctx.Err() == nil; first = false {
		start := time.Now()
		result := b.build(ctx)
		if ctx.Err() != nil {
			break
		}
		if b.preview.Show(result); !result.Failed && !opts.Quiet {
			fmt.Fprintf(b.streams.Err, "%s built in %d ms\n", start.Format(time.TimeOnly), time.Since(start).Milliseconds())
		}
		if first { // until now browsers wait, so that an open page keeps its place
			go startServing()
			fmt.Fprintf(b.streams.Out, "%s (Ctrl-C stops)\n", greeting)
		}
		b.preview.Wait(ctx)
	}
	return nil
}

func checkUsage(opts *options.Options) error {
	switch {
	case slices.Contains(opts.Inputs, options.Stream):
		return report.Usagef("name a file or a folder; standard input cannot be watched")
	case !makesPages(opts) && !namesOutput(opts):
		return report.Usagef("a browser cannot show %s", opts.To.Name).WithHint("To keep a file up to date, add -o out%s", opts.To.Suffix())
	}
	for _, input := range opts.Inputs {
		if _, err := os.Stat(input); err != nil {
			return report.Cannot("read", input, err)
		}
	}
	return nil
}

func makesPages(opts *options.Options) bool {
	return opts.To.Suffix() == ".html" && format.NameOf(opts.Output) != "pdf"
}

func namesOutput(opts *options.Options) bool {
	return opts.Output != options.Stream || opts.OutputDir != ""
}

// listen takes any free port if none was asked for and the default is in use.
func listen(port *int) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(*cmp.Or(port, new(defaultPort))))
	if err != nil && port == nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, report.Filef("", "cannot listen on %v: %v", failed.Addr, failed.Err).WithHint("--port N names another port.")
	}
	return listener, err
}
