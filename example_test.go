package djot2pandoc_test

import (
	"fmt"
	"log"

	"github.com/djot2pandoc/djot2pandoc"
)

func ExampleHTML() {
	html, err := djot2pandoc.HTML("The range is _greatest_ at [full moon](moon.html).")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(html)
	// Output:
	// <p>The range is <em>greatest</em> at <a href="moon.html">full moon</a>.</p>
}

func ExampleUntrustedHTML() {
	html, err := djot2pandoc.UntrustedHTML("[Nice]{#top onclick=steal} [post](https://example.com)!", "comment-7-")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(html)
	// Output:
	// <p><span id="comment-7-top">Nice</span> <a href="https://example.com" rel="nofollow ugc">post</a>!</p>
}
