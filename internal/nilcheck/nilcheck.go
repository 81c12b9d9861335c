// Package nilcheck finds the nil pointers that hide in interfaces, so that a
// library can report a nil node rather than panic on it.
package nilcheck

import (
	"reflect"
	"unsafe"
)

// IsNil reports whether value is nil or a nil pointer.
func IsNil[T any](value T) bool {
	// The second word of an interface is its pointer. Looking at it first spares
	// every node of a document the cost of reflection.
	boxed := any(value)
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1] == nil && isNil(boxed)
}

func isNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}
