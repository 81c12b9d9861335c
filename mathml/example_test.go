package mathml_test

import (
	"fmt"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/mathml"
)

func ExampleConverter() {
	var c mathml.Converter
	c.Define(`\newcommand{\R}{\mathbb{R}}`)
	out, err := c.Append(nil, `x \in \R`, false)
	if err != nil {
		fmt.Println(err)
	}
	fmt.Println(strings.ReplaceAll(string(out), "><annotation", ">\n<annotation"))

	_, err = c.Append(nil, `x \inn \R`, false)
	fmt.Println(err)
	// Output:
	// <math xmlns="http://www.w3.org/1998/Math/MathML"><semantics><mrow><mi>x</mi><mo>∈</mo><mi>ℝ</mi></mrow>
	// <annotation encoding="application/x-tex">x \in \R</annotation></semantics></math>
	// unknown command \inn
}
