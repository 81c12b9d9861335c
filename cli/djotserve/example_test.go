package djotserve_test

import (
	"github.com/djot2pandoc/djot2pandoc/cli/djotserve"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
)

// A program with this as its main function previews pages with numbered headings.
func ExampleMain() {
	djotserve.Main(transform.NumberSections())
}
