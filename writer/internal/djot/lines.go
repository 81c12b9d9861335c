package djot

import (
	"bytes"
	"io"

	"github.com/djot2pandoc/djot2pandoc/internal/columns"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

const (
	flushSize = 32 << 10
	// narrowestText is the room that text gets however deep it is indented.
	narrowestText = 20
)

// lines writes lines under the markers and indentation of their containers. The
// first error sticks, and the rest of the output is dropped.
type lines struct {
	w   io.Writer
	buf []byte
	err error

	indentation []byte
	// markers takes the place of indentation on the next line, if it is pending.
	markers []byte
	pending bool
	started bool
}

// open starts a container. Pass the result to close.
func (l *lines) open(marker, indentation string) (outer int) {
	if !l.pending {
		l.markers, l.pending = append(l.markers[:0], l.indentation...), true
	}
	outer = len(l.indentation)
	l.markers, l.indentation = append(l.markers, marker...), append(l.indentation, indentation...)
	return outer
}

func (l *lines) close(outer int) {
	l.endMarkers()
	l.indentation = l.indentation[:outer]
}

// endMarkers gives the markers that wait for text a line of their own.
func (l *lines) endMarkers() {
	if l.pending {
		l.blankLine()
	}
}

// margin returns what starts the next line.
func (l *lines) margin() []byte {
	if l.pending {
		return l.markers
	}
	return l.indentation
}

func (l *lines) startLine() { l.buf = append(l.buf, l.margin()...) }

func (l *lines) write(text string) { l.buf = append(l.buf, text...) }

func (l *lines) repeat(c byte, count int) {
	for range count {
		l.buf = append(l.buf, c)
	}
}

func (l *lines) endLine() {
	l.buf, l.pending, l.started = append(l.buf, '\n'), false, true
	if len(l.buf) >= flushSize {
		l.flush()
	}
}

func (l *lines) line(text string) {
	if text == "" {
		l.blankLine()
		return
	}
	l.startLine()
	l.write(text)
	l.endLine()
}

func (l *lines) blankLine() {
	l.buf = append(l.buf, bytes.TrimRight(l.margin(), " ")...)
	l.endLine()
}

// startPart sets what follows apart from any output so far.
func (l *lines) startPart() {
	if l.started {
		l.blankLine()
	}
}

func (l *lines) flush() {
	if l.err == nil && len(l.buf) > 0 {
		_, l.err = l.w.Write(l.buf)
	}
	l.buf = l.buf[:0]
}

// fill writes text as lines that end at its newlines and, to fit the columns,
// at breakable spaces.
func (r *renderer) fill(text []byte) {
	for len(text) > 0 {
		var line []byte
		line, text = r.cutLine(text)
		r.startLine()
		r.buf = append(r.buf, line...)
		r.endLine()
	}
}

// cutLine takes the next line off text, and turns its breakable spaces into
// real ones.
func (r *renderer) cutLine(text []byte) (line, rest []byte) {
	if r.Columns == 0 {
		line, rest, _ = bytes.Cut(text, []byte{'\n'})
		return line, rest
	}
	end := lineEnd(text, max(r.Columns-len(r.margin()), min(r.Columns, narrowestText)))
	for i, c := range text[:end] {
		if c == breakable {
			text[i] = ' '
		}
	}
	return text[:end], text[min(end+1, len(text)):]
}

// lineEnd returns the last place to end a line within the room, or else the
// first beyond it. No line may start with what looks like a block's marker.
func lineEnd(text []byte, room int) int {
	// No character is wider than it has bytes.
	if newline := bytes.IndexByte(text[:min(room, len(text))], '\n'); newline >= 0 {
		return newline
	}
	if len(text) <= room {
		return len(text)
	}
	limit := columns.Fitting(text, room)
	if newline := bytes.IndexByte(text[room:max(room, limit)], '\n'); newline >= 0 {
		return room + newline
	}
	if limit == len(text) {
		return limit
	}
	for i := limit; i > 0; i-- {
		if text[i] <= '\n' && endsLine(text[i:]) {
			return i
		}
	}
	for i, c := range text[limit:] {
		if c <= '\n' && endsLine(text[limit+i:]) {
			return limit + i
		}
	}
	return len(text)
}

// endsLine reports whether a line can end at the first byte of text.
func endsLine(text []byte) bool {
	return text[0] == '\n' || text[0] == breakable && !djotchar.LooksLikeMarker(text[1:])
}
