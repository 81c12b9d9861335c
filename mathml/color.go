package mathml

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// colorArgument reads [model]{colour}, and returns the colour as CSS.
func (p *parser) colorArgument(command string) string {
	return p.color(p.wordOption(), p.wordArgument(command))
}

// defineColor reads \definecolor{name}{model}{colour} or \colorlet{name}{colour}.
func (p *parser) defineColor(command string) {
	name, model := p.wordArgument(command), ""
	if command == `\definecolor` {
		model = p.wordArgument(command)
	}
	if color := p.color(model, p.wordArgument(command)); p.err == nil {
		p.colors[name] = color
	}
}

func (p *parser) color(model, text string) (css string) {
	switch model {
	case "", "named":
		css = p.mixedColor(text)
	case "HTML":
		css = hexColor(text)
	default:
		css = modelColor(model, text)
	}
	if css == "" {
		p.fail("unknown colour %.40q", text)
	}
	return css
}

// mixedColor reads a name, or xcolor's "red!30" or "red!30!black". Like the
// functions below, it returns "" for what is no colour.
func (p *parser) mixedColor(text string) string {
	first, rest, isMixed := strings.Cut(text, "!")
	if !isMixed {
		return p.namedColor(first)
	}
	share, second, hasSecond := strings.Cut(rest, "!")
	if !hasSecond {
		second = "white"
	}
	first, second = p.namedColor(first), p.namedColor(second)
	percent, err := strconv.Atoi(share)
	const longest = 200 // of a mixture of mixtures
	if first == "" || second == "" || err != nil || percent < 0 || percent > 100 || len(first)+len(second) > longest {
		return ""
	}
	return fmt.Sprintf("color-mix(in srgb,%s %d%%,%s)", first, percent, second)
}

func (p *parser) namedColor(name string) string {
	if css, ok := p.colors[name]; ok {
		return css
	}
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		return hexColor(digits)
	}
	if name = strings.ToLower(name); name == "" || letterCount(name) < len(name) {
		return ""
	}
	if _, after, ok := strings.Cut(dvipsColors, " "+name+"#"); ok {
		return "#" + after[:6]
	}
	return name // a browser ignores one that it does not know
}

func hexColor(digits string) string {
	if _, err := strconv.ParseUint(digits, 16, 32); err != nil || len(digits) != 3 && len(digits) != 6 {
		return ""
	}
	return "#" + digits
}

func modelColor(model, text string) string {
	var v []float64
	for part := range strings.SplitSeq(text, ",") {
		value, err := strconv.ParseFloat(part, 64)
		if model == "RGB" {
			value /= 255
		}
		if err != nil || !(0 <= value && value <= 1) {
			return ""
		}
		v = append(v, value)
	}
	switch {
	case model == "gray" && len(v) == 1:
		v = []float64{v[0], v[0], v[0]}
	case model == "cmyk" && len(v) == 4:
		v = []float64{(1 - v[0]) * (1 - v[3]), (1 - v[1]) * (1 - v[3]), (1 - v[2]) * (1 - v[3])}
	case model != "rgb" && model != "RGB" || len(v) != 3:
		return ""
	}
	css := "#"
	for _, value := range v {
		css += fmt.Sprintf("%02x", int(math.Round(255*value)))
	}
	return css
}

// dvipsColors has the names of xcolor's option dvipsnames that CSS lacks.
const dvipsColors = " apricot#ffad7a bittersweet#c23000 bluegreen#26ffab brickred#b8140b burntorange#ff7d00 carnationpink#ff5eff " +
	"cerulean#0fe3ff dandelion#ffb529 emerald#00ff80 junglegreen#03ff7a mahogany#a61916 melon#ff8a80 mulberry#a519fa " +
	"navyblue#0f75ff olivegreen#379908 peach#ff804d periwinkle#6e73ff pinegreen#0fbf4e processblue#0affff " +
	"rawsienna#8c2700 redorange#ff3b21 redviolet#9d11a8 rhodamine#ff2eff royalpurple#4019ff rubinered#ff00de " +
	"sepia#4d0d00 tealblue#23faa5 violetred#ff30ff wildstrawberry#ff0a9c yelloworange#ff9400 "
