package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
)

// process looks after what belongs to the whole program: signals and the garbage
// collector. Each is set up only when needed, as that would be much of the time
// of a small conversion. A nil *process does nothing.
type process struct {
	tuned    sync.Once
	catching sync.Once
	ctx      context.Context // ends at the first signal
	signal   atomic.Int32
}

// cleanUpTime is how long a signal waits for children to end and temporary files
// to go, in case the program is stuck in a write.
const cleanUpTime = 5 * time.Second

func startProcess() *process {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error like any other
	return &process{}
}

// catchSignals returns a context that ends at Ctrl-C and its like, so that the
// program can clean up before it dies of them. Later calls return the same one.
func (p *process) catchSignals(ctx context.Context) context.Context {
	if p == nil {
		return ctx
	}
	p.catching.Do(func() {
		// Children would inherit an ignored SIGPIPE, but not a handled one.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		signals := make(chan os.Signal, 1)
		for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
			if !signal.Ignored(s) { // as under nohup
				signal.Notify(signals, s)
			}
		}
		var cancel context.CancelFunc
		p.ctx, cancel = context.WithCancel(ctx)
		go func() {
			number, _ := (<-signals).(syscall.Signal)
			p.signal.Store(int32(number))
			cancel()
			time.Sleep(cleanUpTime)
			p.exit(report.Failed)
		}()
	})
	return p.ctx
}

func (p *process) interrupted() bool { return p != nil && p.signal.Load() != 0 }

// exit ends the program. After a signal it dies of that signal where the system
// allows, since only then does a shell stop the script or loop that it is in.
func (p *process) exit(status report.Status) {
	if !p.interrupted() {
		os.Exit(int(status))
	}
	number := syscall.Signal(p.signal.Load())
	signal.Reset(number)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(number) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(128 + int(number))
}
