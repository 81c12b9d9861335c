package mathml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// childCounts has the elements that may appear, with the number of children that
// each must have, or -1 for any.
var childCounts = map[string]int{
	"math": 1, "semantics": 2, "annotation": 0, "mi": 0, "mn": 0, "mo": 0, "mtext": 0, "mspace": 0, "mprescripts": 0,
	"mrow": -1, "mstyle": -1, "mtable": -1, "mtr": -1, "mtd": -1, "msqrt": 1, "mpadded": 1, "mphantom": 1,
	"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3, "mmultiscripts": 4,
}

var (
	attributeNames = strings.Fields(`xmlns display encoding style displaystyle scriptlevel mathcolor mathbackground mathsize
		mathvariant stretchy symmetric movablelimits minsize maxsize lspace rspace accent accentunder linethickness
		width height depth voffset columnspan`)
	unsafeValue = regexp.MustCompile(`[^a-zA-Z0-9 #%.,:;()'+/-]|url|fixed|absolute|NaN|Inf`)
)

// checkMarkup checks that out is well-formed MathML Core with nothing active in it.
func checkMarkup(t *testing.T, tex string, out []byte) {
	t.Helper()
	var counts []int
	for decoder := xml.NewDecoder(bytes.NewReader(out)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%q: %v in %s", tex, err, out)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(counts) > 0 {
				counts[len(counts)-1]++
			}
			counts = append(counts, 0)
			seen := map[string]bool{}
			for _, attr := range token.Attr {
				if name := attr.Name.Local; seen[name] || !slices.Contains(attributeNames, name) || unsafeValue.MatchString(attr.Value) {
					t.Fatalf("%q: bad attribute %s=%q in %s", tex, name, attr.Value, out)
				}
				seen[attr.Name.Local] = true
			}
		case xml.EndElement:
			got := counts[len(counts)-1]
			if want, ok := childCounts[token.Name.Local]; !ok || want >= 0 && got != want {
				t.Fatalf("%q: <%s> with %d children in %s", tex, token.Name.Local, got, out)
			}
			counts = counts[:len(counts)-1]
		}
	}
}

func checkAnyInput(t *testing.T, tex string) {
	t.Helper()
	c := Converter{MaxExpansion: 64 << 10}
	for _, display := range []bool{true, false} { // the second time with its own macros
		out, err := c.Append(nil, tex, display)
		if err != nil && len(out) > 0 || len(out) > 300*len(tex)+400_000 {
			t.Fatalf("%q: %d bytes, and error %v", tex, len(out), err)
		}
		checkMarkup(t, tex, out)
	}
	c.Define(tex)
}

func FuzzAppend(f *testing.F) {
	for _, example := range examples(f) {
		f.Add(strings.TrimSpace(example.Input))
	}
	for tex := range faults {
		f.Add(tex)
	}
	f.Fuzz(checkAnyInput)
}

// Random bytes seldom get past the first command, so this splices the examples.
func TestSplicedFormulas(t *testing.T) {
	piece := regexp.MustCompile(`\\begin\{.*?\}|\\end\{.*?\}|\\[a-zA-Z]+ ?|\{[^{}]*\}|\\.|.`)
	all := map[string]bool{}
	var formulas [][]string
	for _, example := range examples(t) {
		pieces := piece.FindAllString(example.Input, -1)
		formulas = append(formulas, pieces)
		for _, piece := range pieces {
			all[piece] = true
		}
	}
	pieces := slices.Sorted(maps.Keys(all))
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		formula := formulas[random.IntN(len(formulas))]
		for range 1 + random.IntN(3) {
			added := []string{pieces[random.IntN(len(pieces))]}
			if random.IntN(3) == 0 {
				added = slices.Concat([]string{"{"}, formulas[random.IntN(len(formulas))], []string{"}"})
			}
			at := random.IntN(len(formula))
			formula = slices.Concat(formula[:at], added, formula[at+random.IntN(2):])
		}
		checkAnyInput(t, strings.Join(formula, ""))
	}
}
