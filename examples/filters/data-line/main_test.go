package main

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/filter/filtertest"
)

func TestDataLine(t *testing.T) {
	filtertest.HTML(t, dataLine, "Same\n\n{.a}\nSame\n\n> - one\n", `
<p data-line="1">Same</p>
<p class="a" data-line="4">Same</p>
<blockquote data-line="6">
<ul data-line="6">
<li>
one
</li>
</ul>
</blockquote>`)
}
