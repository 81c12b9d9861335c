package pandocjson

import (
	"io"
	"slices"

	"github.com/goccy/go-json/jsontext"
)

const (
	windowSize = 32 << 10
	// unscannable is in place of the position of a token that the scanner leaves
	// to jsontext.
	unscannable = -1
)

// scanner reads the tokens of sound JSON from a window on the input. It is there
// because a document has a token for every four bytes, and is mostly phrases such
// as {"t":"Space"} that one comparison recognises. It reports no errors: whatever
// it does not take, jsontext goes on with (see handOver).
type scanner struct {
	source  io.Reader
	window  []byte
	pos     int   // in window, just after the last token
	dropped int64 // bytes of the input before window

	top   level // the innermost list or object, or the input itself
	outer []level
	// unquoted is the text of the string read last, until the next read.
	unquoted []byte
	scratch  []byte
}

// level is a list or an object that is open.
type level struct {
	closer byte
	count  int    // of the items, keys and values begun so far
	key    string // the last one
}

func (l *level) wantsKey() bool { return l.closer == '}' && l.count&1 == 0 }

func (l *level) wantsValue() bool { return l.closer == '}' && l.count&1 == 1 }

// fill reads on, and reports whether there was more. It at least doubles what is
// unread, so scanning a long token anew after each call stays linear.
func (s *scanner) fill() bool {
	unread := s.window[s.pos:]
	s.dropped += int64(s.pos)
	s.window, s.pos = slices.Grow(append(s.window[:0], unread...), max(len(unread), windowSize-len(unread))), 0
	n, _ := io.ReadAtLeast(s.source, s.window[len(unread):cap(s.window)], max(len(unread), 1)) // the source keeps its error
	s.window = s.window[:len(unread)+n]
	return n > 0
}

func (s *scanner) skipSpace(i int) int {
	for i < len(s.window) && s.window[i] <= ' ' && (s.window[i] == ' ' || s.window[i] == '\n' || s.window[i] == '\t' || s.window[i] == '\r') {
		i++
	}
	return i
}

// find returns where the next token starts.
func (s *scanner) find() int {
	for {
		i := s.skipSpace(s.pos)
		if i < len(s.window) {
			switch c := s.window[i]; {
			case c == s.top.closer && c != 0 && !s.top.wantsValue():
				return i
			case s.top.count == 0:
			case c == ':' && s.top.wantsValue(), c == ',' && !s.top.wantsValue():
				i = s.skipSpace(i + 1)
			default:
				return unscannable
			}
		}
		if i < len(s.window) {
			if c := s.window[i]; c == ']' || c == '}' || c != '"' && s.top.wantsKey() {
				return unscannable
			}
			return i
		}
		if !s.fill() {
			return unscannable
		}
	}
}

// next reads a token and returns its text, which lasts until the next read. It
// returns nil, having read nothing, if it cannot.
func (s *scanner) next() []byte {
	for {
		start := s.find()
		if start == unscannable {
			return nil
		}
		end := start + 1
		switch c := s.window[start]; c {
		case '[', '{':
			if !s.open(c + 2) { // in ASCII, ] is two after [, and } is two after {
				return nil
			}
		case ']', '}':
			s.close()
		default:
			end = s.scalarEnd(start)
			isCut := end == len(s.window)
			if isCut && s.fill() {
				continue
			}
			if isCut || end == unscannable {
				return nil
			}
			if s.top.wantsKey() {
				s.top.key = string(s.unquoted)
			}
			s.top.count++
		}
		s.pos = end
		return s.window[start:end]
	}
}

func (s *scanner) open(closer byte) bool {
	if len(s.outer) == maxJSONDepth {
		return false
	}
	s.top.count++
	s.outer, s.top = append(s.outer, s.top), level{closer: closer}
	return true
}

func (s *scanner) close() {
	last := len(s.outer) - 1
	s.top, s.outer = s.outer[last], s.outer[:last]
}

// scalarEnd returns the end of the string, number or literal at start, or the
// end of the window if it may go on.
func (s *scanner) scalarEnd(start int) int {
	if s.window[start] == '"' {
		return s.stringEnd(start)
	}
	end, digits := start, 0
	for ; end < len(s.window) && s.window[end] > ' ' && s.window[end] != ',' && s.window[end] != ']' && s.window[end] != '}'; end++ {
		if s.window[end]-'0' <= 9 {
			digits++
		}
	}
	isWhole := digits == end-start && (digits == 1 || digits > 1 && s.window[start] != '0')
	if end < len(s.window) && !isWhole && !jsontext.Value(s.window[start:end]).IsValid() {
		return unscannable
	}
	return end
}

func (s *scanner) stringEnd(start int) int {
	end := start + 1 + plainBytes(s.window[start+1:])
	if end < len(s.window) && s.window[end] == '"' {
		s.unquoted = s.window[start+1 : end]
		return end + 1
	}
	for ; end < len(s.window) && s.window[end] != '"'; end++ {
		if s.window[end] == '\\' {
			end++
		}
	}
	if end >= len(s.window) {
		return len(s.window)
	}
	var err error
	if s.scratch, err = jsontext.AppendUnquote(s.scratch[:0], s.window[start:end+1]); err != nil {
		return unscannable
	}
	s.unquoted = s.scratch
	return end + 1
}
