package djotlsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/editor/lsp"
)

// channel is where the editor waits for the server, by the flags that the protocol's
// specification recommends. The zero value is the standard input and output.
type channel struct {
	pipe string
	port uint16
}

func (c *channel) addFlags(flags *pflag.FlagSet) {
	flags.Bool("stdio", false, "use the standard input and output (the default)")
	flags.StringVar(&c.pipe, "pipe", "", "connect to the editor's socket `FILE` or named pipe")
	flags.Uint16Var(&c.port, "port", 0, "connect to the editor at this `PORT` of 127.0.0.1")
	flags.Uint16("socket", 0, "the same as --port; the `PORT` may follow")
	flags.Lookup("socket").NoOptDefVal = "0"
	flags.Int("clientProcessId", 0, "ignore the editor's `PID`; the server ends when its connection does")
	flags.Bool("node-ipc", false, "")
	flags.Lookup("node-ipc").Hidden = true
}

// check takes the port from --socket=N, --socket N or --socket --port=N.
func (c *channel) check(flags *pflag.FlagSet) error {
	rest, socket := flags.Args(), flags.Lookup("socket")
	if socket.Changed && c.port == 0 {
		written := socket.Value.String()
		if written == socket.NoOptDefVal && len(rest) > 0 {
			written, rest = rest[0], rest[1:]
		}
		port, err := strconv.ParseUint(written, 10, 16)
		if c.port = uint16(port); err != nil || port == 0 {
			return errors.New("--socket needs the number of a port")
		}
	}
	switch {
	case flags.Changed("node-ipc"):
		return errors.New("--node-ipc is for servers that run in Node; have the editor use --stdio")
	case len(rest) > 0:
		return fmt.Errorf("the editor names the files, so %q is one argument too many", rest[0])
	}
	return nil
}

func (c channel) serve(stdin io.Reader, stdout io.Writer, opts lsp.Options) (err error) {
	var conn io.ReadWriteCloser
	switch {
	case c.port != 0:
		conn, err = net.Dial("tcp", fmt.Sprint("127.0.0.1:", c.port))
	case c.pipe != "" && runtime.GOOS == "windows":
		const overlapped = 0x40000000 // FILE_FLAG_OVERLAPPED, or a read would hold up the writes
		conn, err = os.OpenFile(c.pipe, os.O_RDWR|overlapped, 0)
	case c.pipe != "":
		conn, err = net.Dial("unix", c.pipe)
	default:
		return lsp.Serve(context.Background(), stdin, stdout, opts)
	}
	if err != nil {
		return fmt.Errorf("cannot reach the editor: %w", err)
	}
	defer conn.Close()
	return lsp.Serve(context.Background(), conn, conn, opts)
}
