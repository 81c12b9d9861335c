package markup

import (
	"fmt"
	"strings"
)

// Labels holds definitions, of references or footnotes, by label. A label
// means its own file's definition if there is one, and else that of the first
// file that has one. The zero value is empty.
type Labels[T any] struct {
	first map[string]*definition[T]
	// later holds only labels that another file defined first.
	later map[fileLabel]*definition[T]
}

type fileLabel struct {
	input *File
	label string
}

type definition[T any] struct {
	at    Place
	value T
}

// Define adds a definition. If the file has one already, it is replaced, and
// the result is a message that says so.
func (l *Labels[T]) Define(at Place, label string, value T) (duplicate string) {
	if earlier := l.own(at.File, label); earlier != nil {
		duplicate = fmt.Sprintf("is also defined at %s; this later definition is used", describe(earlier.at, at))
		*earlier = definition[T]{at, value}
		return duplicate
	}
	if l.first == nil {
		l.first, l.later = map[string]*definition[T]{}, map[fileLabel]*definition[T]{}
	}
	if l.first[label] == nil {
		l.first[label] = &definition[T]{at, value}
	} else {
		l.later[fileLabel{at.File.input, label}] = &definition[T]{at, value}
	}
	return ""
}

func (l *Labels[T]) own(file *File, label string) *definition[T] {
	if first := l.first[label]; first == nil || first.at.File.input == file.input {
		return first
	}
	return l.later[fileLabel{file.input, label}]
}

// DefineOnce is Define for a language in which the first definition counts.
func (l *Labels[T]) DefineOnce(at Place, label string, value T) (duplicate string) {
	if earlier := l.own(at.File, label); earlier != nil {
		return fmt.Sprintf("is also defined at %s; that earlier definition is used", describe(earlier.at, at))
	}
	return l.Define(at, label, value)
}

// Own returns the definition of label in file.
func (l *Labels[T]) Own(file *File, label string) (value T, ok bool) {
	return l.own(file, label).get()
}

// Find returns what label means in file.
func (l *Labels[T]) Find(file *File, label string) (value T, ok bool) {
	if value, ok = l.Own(file, label); ok {
		return value, true
	}
	return l.first[label].get()
}

func (d *definition[T]) get() (value T, ok bool) {
	if d == nil {
		return value, false
	}
	return d.value, true
}

// NormalLabel trims a label and turns each run of white space into a space.
func NormalLabel(label string) string {
	if !strings.ContainsAny(label, "\t\n") && !strings.Contains(label, "  ") {
		return strings.Trim(label, " ")
	}
	return strings.Join(strings.FieldsFunc(label, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }), " ")
}
