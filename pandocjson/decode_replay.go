package pandocjson

import (
	"bytes"

	"github.com/goccy/go-json/jsontext"
)

// replay is content that came before its tag. It cannot be built until the tag
// is known, so its text is set aside and read again. To do the same for each
// element within would be quadratic, so one pass finds all their tags first.
type replay struct {
	json   jsontext.Decoder
	reader bytes.Buffer
	text   []byte
	start  int64 // the offset of text in the input
	tags   []lateTag
	next   int // the first of tags not yet passed
}

// lateTag is the tag that follows the key "c" which ends at an offset of the
// replayed text.
type lateTag struct {
	offset int64
	quoted []byte // nil if the object has no tag, or one that is not a string
}

func (d *decoder) startReplay() {
	r := &d.replay
	r.tags, r.next = r.tags[:0], 0
	d.json = &r.json
	r.rewind()
	d.findLateTags()
	r.rewind()
}

func (r *replay) rewind() {
	r.reader = *bytes.NewBuffer(r.text)
	r.json.Reset(&r.reader, jsontext.AllowDuplicateNames(true))
}

// findLateTags reads a value of the replayed text, which is known to be valid.
func (d *decoder) findLateTags() {
	r := &d.replay
	switch d.token() {
	case jsontext.KindBeginArray:
		for d.more() {
			d.findLateTags()
		}
	case jsontext.KindBeginObject:
		waiting, hasTag := -1, false
		for key, ok := d.key(); ok; key, ok = d.key() {
			switch {
			case hasTag:
			case string(key) == "c" && waiting < 0:
				waiting = len(r.tags)
				r.tags = append(r.tags, lateTag{offset: r.json.InputOffset()})
			case string(key) == "t":
				if hasTag = true; waiting >= 0 && d.peek() == jsontext.KindString {
					length := int64(len(d.value()))
					end := r.json.InputOffset()
					r.tags[waiting].quoted = r.text[end-length : end]
					continue
				}
			}
			d.findLateTags()
		}
	}
}

// lateTag returns the tag for the key "c" that was just read.
func (r *replay) lateTag() []byte {
	for r.tags[r.next].offset < r.json.InputOffset() {
		r.next++
	}
	return r.tags[r.next].quoted
}
