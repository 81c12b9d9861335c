package pandocjson

import (
	"bufio"
	"bytes"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Most of a document is runs of words and spaces, at four to six tokens each.
// In pandoc's own spelling they are plain enough to be taken straight from the
// input, which halves the time to decode.
//
// So jsontext is fed no further than the next place where a run may start. If
// the decoder wants an inline just there, it takes the run, and jsontext gets
// one stand-in value instead, with which it still checks the grammar around the
// run. Anywhere else the text is fed as it is.
const (
	runStart      = `{"t":"S`
	wordStart     = `{"t":"Str","c":"`
	wordEnd       = `"}`
	spaceJSON     = `{"t":"Space"}`
	softBreakJSON = `{"t":"SoftBreak"}`
	standIn       = `""`
)

// feed is what jsontext reads.
type feed struct {
	*bufio.Reader
	owesStandIn bool
}

func (f *feed) buffered() []byte {
	text, _ := f.Peek(f.Buffered())
	return text
}

// Read relies on jsontext to offer room for more than the stand-in.
func (f *feed) Read(p []byte) (n int, err error) {
	if f.owesStandIn {
		n, f.owesStandIn = copy(p, standIn), false
	}
	if _, err := f.Peek(1); err != nil {
		return n, err
	}
	text := f.buffered()
	text = text[:min(len(text), len(p)-n)]
	if i := bytes.Index(text[1:], []byte(runStart)); i >= 0 {
		text = text[:i+1]
	}
	_, err = f.Discard(len(text))
	return n + copy(p[n:], text), err
}

func (d *decoder) inlines() []ast.Inline {
	list := &d.inlineLists
	start := len(list.open)
	d.begin("a list of inlines")
	level := d.stream.StackDepth()
	for d.takeRun("", level); d.more(); d.takeRun(",", level) {
		inline := d.inline()
		list.open = append(list.open, inline)
	}
	if d.json == d.stream && level < len(d.unfed) {
		d.unfed[level] = 0
	}
	return list.finish(start)
}

// takeRun adds a run to the open list of inlines, at that level of the stream,
// if one comes next after the separator.
func (d *decoder) takeRun(separator string, level int) {
	if d.err != nil || d.json != d.stream || d.depthLeft == 0 || string(d.json.UnreadBuffer()) != separator {
		return
	}
	text, end, count := d.feed.buffered(), 0, 0
	for next := 0; ; next = end + 1 {
		inline, length := d.wordOrSpace(text[next:])
		if inline == nil {
			break
		}
		d.inlineLists.open = append(d.inlineLists.open, inline)
		if end, count = next+length, count+1; end == len(text) || text[end] != ',' {
			break
		}
	}
	if count == 0 {
		return
	}
	_, _ = d.feed.Discard(end) // it is buffered
	d.feed.owesStandIn = true
	d.skipped += int64(end - len(standIn))
	for len(d.unfed) <= level {
		d.unfed = append(d.unfed, 0)
	}
	d.unfed[level] += count - 1
	d.read()
}

// wordOrSpace returns the inline that starts text and its length. It returns
// nil for anything else, including a word with an escape.
func (d *decoder) wordOrSpace(text []byte) (inline ast.Inline, length int) {
	switch {
	case hasPrefix(text, wordStart):
		text = text[len(wordStart):]
		if n := plainPrefix(text); hasPrefix(text[n:], wordEnd) {
			return d.strs.Put(ast.Str{Text: d.strings.Copy(text[:n])}), len(wordStart) + n + len(wordEnd)
		}
	case hasPrefix(text, spaceJSON):
		return d.spaces.New(), len(spaceJSON)
	case hasPrefix(text, softBreakJSON):
		return d.softBreaks.New(), len(softBreakJSON)
	}
	return nil, 0
}
