package ast

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// Decode fills the struct or map that target points to. A field keeps its value if its
// key is missing or empty, and keys without a field are ignored. The error names
// each key whose value does not fit, such as "author[1].name".
//
// A field's key is given by its tag, as in `meta:"toc-depth"`, and is otherwise
// its name in lower case with hyphens. The tag "-" skips a field, and
// `meta:"title,required"` makes a missing key an error. A field may be:
//
//   - a string, which gets the plain text, a bool or a number;
//   - []Inline or []Block, which keep the markup, or a [MetaValue];
//   - a [time.Time], written as 2026-03-01 or by RFC 3339, a [time.Duration] or
//     an [encoding.TextUnmarshaler];
//   - any, which gets a string, a bool, a []any or a map[string]any;
//   - a struct, or a pointer, slice or map with string keys of any of these. A
//     single value counts as a list of one.
//
// Nodes are copied. The fields of an embedded struct count as the outer one's.
func (m MetaMap) Decode(target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || !hasKeys(pointer.Elem()) {
		return fmt.Errorf("metadata can be decoded into a pointer to a struct or map, not into a %T", target)
	}
	if err := Validate(m); err != nil {
		return err
	}
	return decodeKeys("", m, pointer.Elem())
}

// hasKeys reports whether value is a struct, or a map with string keys.
func hasKeys(value reflect.Value) bool {
	return value.Kind() == reflect.Struct || value.Kind() == reflect.Map && value.Type().Key().Kind() == reflect.String
}

func decodeKeys(prefix string, meta MetaMap, target reflect.Value) error {
	if target.Kind() == reflect.Struct {
		return decodeStruct(prefix, meta, target)
	}
	return decodeMap(prefix, meta, target)
}

// naturalType returns the type that an empty interface gets for value.
func naturalType(value MetaValue) reflect.Type {
	switch value.(type) {
	case MetaMap:
		return reflect.TypeFor[map[string]any]()
	case MetaList:
		return reflect.TypeFor[[]any]()
	case MetaBool:
		return reflect.TypeFor[bool]()
	}
	return reflect.TypeFor[string]()
}

func decodeStruct(prefix string, meta MetaMap, target reflect.Value) error {
	var faults []error
	for _, field := range metaFields(target) {
		if value := meta[field.key]; !isBlank(value) {
			faults = append(faults, decodeValue(prefix+field.key, value, field.value))
		} else if field.required {
			faults = append(faults, fmt.Errorf("metadata %s: a value is required", prefix+field.key))
		}
	}
	return errors.Join(faults...)
}

// isBlank is true for a missing key and for what YAML's null becomes.
func isBlank(value MetaValue) bool {
	inlines, isInlines := value.(MetaInlines)
	return value == nil || value == MetaString("") || isInlines && len(inlines) == 0
}

func decodeValue(key string, value MetaValue, target reflect.Value) error {
	kind := target.Type()
	switch {
	case kind.Implements(reflect.TypeFor[MetaValue]()) && reflect.TypeOf(value).AssignableTo(kind):
		target.Set(reflect.ValueOf(Clone(value)))
	case kind == reflect.TypeFor[[]Inline](), kind == reflect.TypeFor[MetaInlines]():
		inlines, ok := metaInlines(value)
		if !ok {
			return misfit(key, "text", value)
		}
		target.Set(reflect.ValueOf(CloneAll(inlines)))
	case kind == reflect.TypeFor[[]Block](), kind == reflect.TypeFor[MetaBlocks]():
		blocks, ok := metaBlocks(value)
		if !ok {
			return misfit(key, "text", value)
		}
		target.Set(reflect.ValueOf(CloneAll(blocks)))
	case reflect.PointerTo(kind).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return decodeScalar(key, value, target)
	case kind.Kind() == reflect.Pointer:
		if target.IsNil() {
			target.Set(reflect.New(kind.Elem()))
		}
		return decodeValue(key, value, target.Elem())
	case kind.Kind() == reflect.Slice:
		return decodeSlice(key, asList(value), target)
	case kind == reflect.TypeFor[any]():
		natural := reflect.New(naturalType(value)).Elem()
		err := decodeValue(key, value, natural)
		target.Set(natural)
		return err
	case hasKeys(target):
		meta, ok := value.(MetaMap)
		if !ok {
			return misfit(key, "a mapping", value)
		}
		return decodeKeys(key+".", meta, target)
	default:
		return decodeScalar(key, value, target)
	}
	return nil
}

func decodeSlice(key string, list MetaList, target reflect.Value) error {
	var faults []error
	target.Set(reflect.MakeSlice(target.Type(), len(list), len(list)))
	for i, item := range list {
		faults = append(faults, decodeValue(fmt.Sprintf("%s[%d]", key, i), item, target.Index(i)))
	}
	return errors.Join(faults...)
}

func decodeMap(prefix string, meta MetaMap, target reflect.Value) error {
	var faults []error
	kind := target.Type()
	if target.IsNil() {
		target.Set(reflect.MakeMap(kind))
	}
	for _, name := range slices.Sorted(maps.Keys(meta)) {
		item := reflect.New(kind.Elem()).Elem()
		faults = append(faults, decodeValue(prefix+name, meta[name], item))
		target.SetMapIndex(reflect.ValueOf(name).Convert(kind.Key()), item)
	}
	return errors.Join(faults...)
}

func decodeScalar(key string, value MetaValue, target reflect.Value) error {
	text, isText := metaText(value)
	want, err := parseScalar(text, target)
	_, isBool := value.(MetaBool)
	switch {
	case want == "":
		return fmt.Errorf("metadata %s: a %v cannot hold metadata", key, target.Type())
	case isBool && target.Kind() == reflect.String: // "lang: no" is not the text "false"
		return fmt.Errorf("%w; if it is a word such as yes or no, put it in quotes", misfit(key, want, value))
	case isText && err != nil && want == anyText:
		return fmt.Errorf("metadata %s: %w", key, err)
	case !isText || err != nil:
		return misfit(key, want, value)
	}
	return nil
}

const anyText = "text"

// parseScalar sets target from text. It also says what such text looks like, or
// returns "" if target is of no type that text can fill.
func parseScalar(text string, target reflect.Value) (want string, err error) {
	switch pointer := target.Addr().Interface().(type) {
	case *time.Time:
		if *pointer, err = time.Parse(time.DateOnly, text); err != nil {
			*pointer, err = time.Parse(time.RFC3339, text)
		}
		return "a date such as 2026-03-01", err
	case *time.Duration:
		*pointer, err = time.ParseDuration(text)
		return "a duration such as 90s", err
	case encoding.TextUnmarshaler:
		return anyText, pointer.UnmarshalText([]byte(text))
	}
	switch {
	case target.Kind() == reflect.String:
		target.SetString(text)
		return anyText, nil
	case target.Kind() == reflect.Bool:
		if target.SetBool(text == "true"); text != "true" && text != "false" {
			err = strconv.ErrSyntax
		}
		return "true or false", err
	case target.CanInt():
		number, err := strconv.ParseInt(text, 10, target.Type().Bits())
		target.SetInt(number)
		return wholeNumber("a whole number", target, err), err
	case target.CanUint():
		number, err := strconv.ParseUint(text, 10, target.Type().Bits())
		target.SetUint(number)
		return wholeNumber("a whole number without a sign", target, err), err
	case target.CanFloat():
		number, err := strconv.ParseFloat(text, target.Type().Bits())
		target.SetFloat(number)
		return "a number", err
	}
	return "", nil
}

func wholeNumber(want string, target reflect.Value, err error) string {
	if errors.Is(err, strconv.ErrRange) {
		return "a number in the range of " + target.Kind().String()
	}
	return want
}

func misfit(key, want string, value MetaValue) error {
	var found string
	switch value.(type) {
	case MetaMap:
		found = "a mapping"
	case MetaList:
		found = "a list"
	case MetaBool:
		found = PlainText(value)
	default:
		found = fmt.Sprintf("%.60q", PlainText(value))
	}
	return fmt.Errorf("metadata %s: want %s, found %s", key, want, found)
}
