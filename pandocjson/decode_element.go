package pandocjson

import (
	"bytes"

	"github.com/goccy/go-json/jsontext"
)

// An element is an object {"t": tag, "c": content}, the form of every node and
// enum. Reading one takes three steps: beginElement, which finds the tag;
// content or fields, if the tag calls for any; and endElement.
//
// The content cannot be built before the tag is known. When "c" comes first,
// its text is set aside until the tag has been read, and is then replayed. To
// do that again for each element within would be quadratic, so one pass over
// the text finds all of their tags beforehand.
type element struct {
	atContent bool // the next value is the content
	hasRead   bool // the content has been read
	hasFields bool // the content is a list of fields, still open
	replayed  bool // the replay is of this element's content
	tagIsLate bool // the key "t" is still to come
}

// replay is content that was set aside.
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

// beginNode is beginElement for an element that may hold others.
func (d *decoder) beginNode(want string) element {
	e := d.beginElement(want)
	if d.depthLeft--; d.depthLeft < 0 {
		d.fail(&LimitError{DepthLimit, int64(d.maxDepth)})
	}
	return e
}

func (d *decoder) endNode(e *element) {
	d.endElement(e)
	d.depthLeft++
}

// beginElement opens an element and sets d.tag.
func (d *decoder) beginElement(want string) (e element) {
	d.expect(jsontext.KindBeginObject, want)
	d.tag = d.tag[:0]
	for key, ok := d.key(); ok; key, ok = d.key() {
		switch {
		case string(key) == "t":
			d.setTag(d.scalar(jsontext.KindString, "the name of a type"))
			if e.replayed {
				d.startReplay()
			}
			return e
		case string(key) != "c":
			d.skip()
		case e.atContent:
			d.failRepeatedKey()
		case d.json == d.stream:
			e.atContent, e.replayed = true, true
			d.replay.text = append(d.replay.text[:0], d.value()...)
			d.replay.start = d.offset() - int64(len(d.replay.text))
		default:
			e.atContent = true
			if quoted := d.replay.lateTag(); quoted != nil {
				d.setTag(quoted)
				e.tagIsLate = true
				return e
			}
			d.skip() // on to the fault in the tag
		}
	}
	d.failMissingKey("t")
	return e
}

func (d *decoder) setTag(quoted []byte) { d.tag = append(d.tag[:0], d.unquote(quoted)...) }

// content moves to the content of e, and returns d for reading it.
func (d *decoder) content(e *element) *decoder {
	for !e.atContent && d.err == nil {
		switch key, ok := d.key(); {
		case !ok:
			d.failMissingKey("c")
		case string(key) == "c":
			e.atContent = true
		case string(key) == "t":
			d.failRepeatedKey()
		default:
			d.skip()
		}
	}
	e.atContent, e.hasRead = false, true
	return d
}

// fields moves into content that is a list of fields.
func (d *decoder) fields(e *element, want string) {
	d.content(e).begin(want)
	e.hasFields = true
}

// endElement ignores content that the tag has no use for, as pandoc does.
func (d *decoder) endElement(e *element) {
	if e.hasFields {
		d.end()
	} else if e.atContent {
		d.skip()
	}
	if e.replayed && d.err == nil {
		d.json = d.stream
	}
	for key, ok := d.key(); ok; key, ok = d.key() {
		switch {
		case string(key) == "t" && e.tagIsLate:
			e.tagIsLate = false
		case string(key) == "t", string(key) == "c" && e.hasRead:
			d.failRepeatedKey()
		}
		d.skip()
	}
}

// failTag reports a tag that is unknown or out of place, with the path of its
// element.
func (d *decoder) failTag(want string) {
	if d.err != nil {
		return
	}
	d.failWant(want, "the type "+quoteStart(string(d.tag)))
	if fault, ok := d.err.(*DecodeError); ok { //nolint:errorlint // just set
		fault.Path = fault.Path[:len(fault.Path)-len(".t")]
	}
}

func (d *decoder) startReplay() {
	if d.err != nil {
		return
	}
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

// readEnum reads one of the values up to last.
func readEnum[E enum](d *decoder, want string, last E) E {
	e := d.beginElement(want)
	for value := range last + 1 {
		if value.String() == string(d.tag) {
			d.endElement(&e)
			return value
		}
	}
	d.failTag(want)
	return 0
}
