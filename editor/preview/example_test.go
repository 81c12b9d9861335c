package preview_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/editor/preview"
)

func Example() {
	p, err := preview.New(nil)
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()

	// A program would repeat these steps, with p.Wait between the rounds.
	p.Watch(preview.Project{Top: p.Scratch()})
	p.Show(preview.Result{
		Files: map[string][]byte{"/tides.html": []byte("<p>High water at noon.</p>")},
		Pages: []preview.Page{{URL: "/tides.html", Title: "Tides"}},
	})

	response := httptest.NewRecorder()
	p.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost/tides.html", nil))
	fmt.Println(response.Code, strings.Contains(response.Body.String(), "High water"))
	// Output: 200 true
}
