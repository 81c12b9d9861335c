package ast

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"time"
)

// Encode is the reverse of [MetaMap.Decode]: it sets a key of m for each field
// of source, a struct, a map or a pointer to one. A nil field removes its key, and so
// does a zero one that is tagged as in `meta:"draft,omitempty"`.
//
// What the struct cannot hold is kept where that is possible: keys without a
// field stay, and so does a value that still decodes to its field, such as a
// title with markup that was read into a string. After an error m is unchanged.
func (m MetaMap) Encode(source any) error {
	object := reflect.Indirect(reflect.ValueOf(source))
	switch {
	case m == nil:
		return errors.New("metadata cannot be encoded into a nil map")
	case !hasKeys(object):
		return fmt.Errorf("metadata can be encoded from a struct or map, not from a %T", source)
	}
	if err := Validate(m); err != nil {
		return err
	}
	addressable := reflect.New(object.Type()).Elem() // for methods on pointers
	addressable.Set(object)
	var e metaEncoder
	encoded := e.object("", m, addressable)
	if e.err == nil {
		clear(m)
		maps.Copy(m, encoded)
	}
	return e.err
}

type metaEncoder struct {
	depth int
	err   error
}

func (e *metaEncoder) fail(key string, err error) {
	if e.err == nil {
		e.err = fmt.Errorf("metadata %.200s: %w", key, err)
	}
}

func (e *metaEncoder) object(prefix string, old MetaMap, source reflect.Value) MetaMap {
	meta := MetaMap{}
	maps.Copy(meta, old)
	var fields []metaField
	if source.Kind() == reflect.Struct {
		fields = metaFields(source)
	} else {
		for name, item := range source.Seq2() {
			fields = append(fields, metaField{key: name.String(), value: item})
		}
	}
	for _, field := range fields {
		value := e.value(prefix+field.key, old[field.key], field.value)
		if meta[field.key] = value; value == nil || field.omitEmpty && field.value.IsZero() {
			delete(meta, field.key)
		}
	}
	return meta
}

// value returns what takes the place of old, which is nil for a nil source.
func (e *metaEncoder) value(key string, old MetaValue, source reflect.Value) MetaValue {
	const maxDepth = 1000
	if e.depth++; e.depth > maxDepth {
		e.fail(key, errors.New("the value contains itself"))
	}
	defer func() { e.depth-- }()
	switch kind := source.Kind(); {
	case e.err != nil:
		return nil
	case old != nil && decodesTo(old, source):
		return old
	case (kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice || kind == reflect.Map) && source.IsNil():
		return nil
	case kind == reflect.Pointer, kind == reflect.Interface:
		return e.value(key, old, source.Elem())
	}
	if value, ok := e.special(key, source); ok {
		return value
	}
	oldMap, _ := old.(MetaMap)
	switch kind := source.Kind(); {
	case kind == reflect.String:
		return MetaString(source.String())
	case kind == reflect.Bool:
		return MetaBool(source.Bool())
	case source.CanInt():
		return MetaString(strconv.FormatInt(source.Int(), 10))
	case source.CanUint():
		return MetaString(strconv.FormatUint(source.Uint(), 10))
	case source.CanFloat():
		return MetaString(strconv.FormatFloat(source.Float(), 'f', -1, source.Type().Bits()))
	case kind == reflect.Struct:
		return e.object(key+".", oldMap, source)
	case kind == reflect.Slice:
		return e.list(key, asList(old), source)
	case kind == reflect.Map && source.Type().Key().Kind() == reflect.String:
		meta := MetaMap{}
		for name, item := range source.Seq2() {
			if value := e.value(key+"."+name.String(), oldMap[name.String()], item); value != nil {
				meta[name.String()] = value
			}
		}
		return meta
	}
	e.fail(key, fmt.Errorf("a %v cannot be metadata", source.Type()))
	return nil
}

// list keeps an old item only if it is unchanged: after a sort or an insertion,
// the item at the same index is another one.
func (e *metaEncoder) list(key string, old MetaList, source reflect.Value) MetaList {
	list := MetaList{}
	for i := range source.Len() {
		if i < len(old) && decodesTo(old[i], source.Index(i)) {
			list = append(list, old[i])
		} else if value := e.value(fmt.Sprintf("%s[%d]", key, i), nil, source.Index(i)); value != nil {
			list = append(list, value)
		}
	}
	return list
}

// special encodes the types that are not taken by their kind.
func (e *metaEncoder) special(key string, source reflect.Value) (MetaValue, bool) {
	var value MetaValue
	switch source := source.Interface().(type) {
	case MetaValue:
		value = source
	case []Inline:
		value = MetaInlines(source)
	case []Block:
		value = MetaBlocks(source)
	case time.Duration:
		value = MetaString(source.String())
	case time.Time:
		value = MetaString(source.Format(time.RFC3339Nano))
		if source.Location() == time.UTC && source.Equal(source.Truncate(24*time.Hour)) {
			value = MetaString(source.Format(time.DateOnly))
		}
	}
	if value != nil {
		if err := Validate(value); err != nil {
			e.fail(key, err)
			return nil, true
		}
		return Clone(value), true
	}
	if source.CanAddr() {
		source = source.Addr()
	}
	marshaler, ok := source.Interface().(encoding.TextMarshaler)
	if !ok {
		return nil, false
	}
	text, err := marshaler.MarshalText()
	if err != nil {
		e.fail(key, err)
	}
	return MetaString(text), true
}

func decodesTo(value MetaValue, source reflect.Value) bool {
	decoded := reflect.New(source.Type()).Elem()
	return (isBlank(value) || decodeValue("", value, decoded) == nil) && reflect.DeepEqual(decoded.Interface(), source.Interface())
}
