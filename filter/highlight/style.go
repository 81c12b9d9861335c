package highlight

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/alecthomas/chroma/v3"
	chromahtml "github.com/alecthomas/chroma/v3/formatters/html"
	"github.com/alecthomas/chroma/v3/styles"
)

// Styles returns the names of the styles, sorted.
func Styles() []string { return styles.Names() }

// Stylesheet returns the CSS for opts.Style and opts.DarkStyle. It serves the
// markups [Classes] and [Spans] alike.
func Stylesheet(opts Options) (string, error) {
	theme, err := newTheme(opts)
	if err != nil {
		return "", err
	}
	return theme.stylesheet()
}

// theme holds the chosen styles. Dark may be nil.
type theme struct{ light, dark *chroma.Style }

func newTheme(opts Options) (t theme, err error) {
	if opts.Markup > Spans {
		return t, fmt.Errorf("invalid Markup option %d", opts.Markup)
	}
	if t.light, err = findStyle(cmp.Or(opts.Style, "github")); err == nil && opts.DarkStyle != "" {
		t.dark, err = findStyle(opts.DarkStyle)
	}
	return t, err
}

func findStyle(name string) (*chroma.Style, error) {
	style, ok := styles.Lookup(nearestStyle(name))
	if !ok {
		return nil, fmt.Errorf("unknown style %q; the styles are %s", name, strings.Join(Styles(), ", "))
	}
	return withBaseColours(style)
}

// withBaseColours gives a style both a background and a text colour, since the
// page's own may not go with its other colours.
func withBaseColours(style *chroma.Style) (*chroma.Style, error) {
	base := style.Get(chroma.Background)
	if base.Colour.IsSet() && base.Background.IsSet() {
		return style, nil
	}
	against := func(other chroma.Colour) chroma.Colour {
		if !other.IsSet() || other.Brightness() < 0.5 {
			return chroma.NewColour(255, 255, 255)
		}
		return chroma.NewColour(0, 0, 0)
	}
	if !base.Background.IsSet() {
		base.Background = against(base.Colour)
	}
	if !base.Colour.IsSet() {
		base.Colour = against(base.Background)
	}
	return style.Builder().AddEntry(chroma.Background, base).Build()
}

// layoutCSS makes the Spans markup look like a <pre>.
const layoutCSS = `.chroma { overflow-x: auto }
div.chroma { margin: 1em 0; padding: 0.75em 1em; font-family: ui-monospace, monospace; font-size: 0.875em }
div.chroma .cl { white-space: pre }
@media print { .chroma { print-color-adjust: exact } div.chroma .cl { white-space: pre-wrap } }
`

func (t theme) stylesheet() (string, error) {
	light, err := rules(t.light)
	if t.dark == nil || err != nil {
		return layoutCSS + light, err
	}
	// Neither set may fill the gaps of the other.
	const dark = "screen and (prefers-color-scheme: dark)"
	darkRules, err := rules(t.dark)
	return layoutCSS + "@media not " + dark + " {\n" + light + "}\n@media " + dark + " {\n" + darkRules + "}\n", err
}

// rules leaves out chroma's rule for the class "bg", which a page may use.
func rules(style *chroma.Style) (string, error) {
	var all, scoped strings.Builder
	err := chromahtml.New(chromahtml.WithClasses(true), chromahtml.WithCSSComments(false)).WriteCSS(&all, style)
	for rule := range strings.Lines(all.String()) {
		if strings.HasPrefix(rule, ".chroma") {
			scoped.WriteString(rule)
		}
	}
	return scoped.String(), err
}
