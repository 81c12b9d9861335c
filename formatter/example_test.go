package formatter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/djot2pandoc/djot2pandoc/formatter"
)

func ExampleSource() {
	const untidy = "#   Fruit\n\n\n{% keep sorted %}\n|name|price|\n|-|-:|\n|apple|3|\n"
	tidy, err := formatter.Source(context.Background(), "fruit.dj", untidy, formatter.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(tidy)
	// Output:
	// # Fruit
	//
	// {% keep sorted %}
	// | name  | price |
	// |-------|------:|
	// | apple |     3 |
}

func ExampleSource_sentences() {
	opts := formatter.Options{Wrap: formatter.WrapSentence}
	tidy, err := formatter.Source(context.Background(), "", "Ask Dr. Lee. She\nknows.\n", opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(tidy)
	// Output:
	// Ask Dr. Lee.
	// She knows.
}
