package crossref

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// A formula is the TeX of a display formula, without its labels and tags.
type formula struct {
	// displayed and embedded are the names of its environment, alone and within another.
	displayed, embedded string
	// rows has one element for all lines if they share one number.
	rows []*row
	// keepsLines is set if it loses something when it is embedded.
	keepsLines bool
}

type row struct {
	text   string
	tabs   int // the & between its columns
	labels []string
	tag    tag
	items  []*item // one for each label; the first has the number
}

func (r *row) isMarked() bool { return r.labels != nil || r.tag.source != "" }

// tag is a \tag{…}, or a \tag*{…}, which is shown without parentheses.
type tag struct{ source, text, shown string }

// numbersItself reports whether LaTeX would number an environment that has no star.
func numbersItself(environment string) bool {
	return slices.Contains([]string{"subequations", "equation", "align", "alignat", "flalign", "eqnarray", "gather", "multline"}, environment)
}

// formsOf returns the environments that do the work of one, alone and within another.
func formsOf(environment string) (displayed, embedded string) {
	switch environment {
	case "align", "aligned", "split", "eqnarray":
		return "align", "aligned"
	case "flalign":
		return environment, "aligned"
	case "alignat", "alignedat":
		return "alignat", "alignedat"
	case "gather", "gathered", "equation", "subequations":
		return "gather", "gathered"
	case "multline":
		return environment, "gathered"
	}
	return "", ""
}

// nextEquation is where one equation ends and another begins, as within subequations.
var nextEquation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\end\{equation\}\s*\\begin\{equation\}`) })

func parseFormula(tex string) *formula {
	f, whole := &formula{}, &row{}
	if strings.Contains(tex, `\end{equation}`) {
		tex = nextEquation().ReplaceAllLiteralString(tex, "\\\\\n")
	}
	name, inner := cutEnvironment(tex)
	for range 2 { // an equation may lie within subequations
		if name == "equation" || name == "displaymath" || name == "subequations" {
			tex = inner
			if rest, ok := strings.CutPrefix(strings.TrimSpace(tex), `\label{`); ok {
				_, tex = whole.takeMark(`\label`, "{"+rest)
			}
			name, inner = cutEnvironment(tex)
		}
	}
	if f.displayed, f.embedded = formsOf(name); f.displayed == "" {
		inner = tex
	}
	f.rows = splitRows(inner, name == "eqnarray")
	if f.displayed == "" && f.mostTabs() > 0 { // our pages need no environment, but other formats do
		f.displayed, f.embedded = formsOf("align")
	} else if f.displayed == "" && len(f.rows) > 1 {
		f.displayed, f.embedded = formsOf("gather")
	}
	marked := slices.DeleteFunc(slices.Clone(f.rows), func(r *row) bool { return !r.isMarked() })
	if len(f.rows) > 1 && name != "multline" && (len(marked) > 1 || len(marked) == 1 && numbersItself(name)) {
		f.keepsLines, marked[0].labels = true, append(whole.labels, marked[0].labels...)
		return f
	}
	whole.text = f.join(func(*row) string { return "" })
	for _, r := range marked {
		whole.labels, whole.tag = append(whole.labels, r.labels...), cmp.Or(whole.tag, r.tag)
	}
	f.rows = []*row{whole}
	f.keepsLines = name == "multline" || name == "flalign" || f.displayed != "" && strings.Contains(inner, `intertext{`)
	return f
}

// splitRows cuts at each \\ that is in no group. An eqnarray loses the & after its
// relation, and so becomes an align.
func splitRows(tex string, isEqnarray bool) (rows []*row) {
	var text strings.Builder
	current, braces, environments := &row{}, 0, 0
	for tex != "" {
		token := firstToken(tex)
		tex = tex[len(token):]
		switch isOuter := braces == 0 && environments == 0; {
		case token == "{":
			braces++
		case token == "}":
			braces--
		case token == `\begin`:
			environments++
		case token == `\end`:
			environments--
		case token == "%" && braces == 0:
			_, tex, _ = strings.Cut(tex, "\n")
			token = "\n"
		case token == `\nonumber` || token == `\notag`:
			token = " "
		case token == `\label` || token == `\tag`:
			token, tex = current.takeMark(token, tex)
		case token == "&" && isOuter:
			if current.tabs++; isEqnarray && current.tabs == 2 {
				token, current.tabs = " ", 1
			}
		case token == `\\` && isOuter:
			current.text, token = text.String(), ""
			rows, current = append(rows, current), &row{}
			text.Reset()
		}
		text.WriteString(token)
	}
	if current.text = text.String(); rows == nil || current.isMarked() || strings.TrimSpace(current.text) != "" {
		rows = append(rows, current)
	}
	return rows
}

// firstToken returns the command or the byte that tex starts with.
func firstToken(tex string) string {
	end := 1
	for tex[0] == '\\' && end < len(tex) && (end == 1 || djotchar.IsLetter(tex[end-1]) && djotchar.IsLetter(tex[end])) {
		end++
	}
	return tex[:end]
}

// takeMark reads the argument of \label or \tag, and returns what takes their place.
func (r *row) takeMark(command, after string) (text, rest string) {
	rest, starred := strings.CutPrefix(after, "*")
	argument, rest, ok := cutGroup(strings.TrimLeft(rest, " "))
	found := tag{command + after[:len(after)-len(rest)], argument, argument}
	if !starred {
		found.shown = "(" + argument + ")"
	}
	switch {
	case !ok:
		return found.source, rest
	case command == `\label`:
		r.labels = append(r.labels, argument)
	case r.tag.source == "":
		r.tag = found
	default:
		return besideFormula(found.shown), rest
	}
	return " ", rest
}

// cutGroup parts text that starts with a brace at the one that matches.
func cutGroup(text string) (inner, rest string, ok bool) {
	if !strings.HasPrefix(text, "{") {
		return "", text, false
	}
	for end, depth := 0, 0; end < len(text); end += len(firstToken(text[end:])) {
		switch text[end] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return text[1:end], text[end+1:], true
			}
		}
	}
	return "", "", false
}

// cutEnvironment returns the name, without a star, and the content of the
// environment that tex consists of.
func cutEnvironment(tex string) (name, inner string) {
	rest, ok := strings.CutPrefix(strings.TrimSpace(tex), `\begin{`)
	name, rest, _ = strings.Cut(rest, "}")
	inner, closed := strings.CutSuffix(rest, `\end{`+name+"}")
	if first, _, ends := strings.Cut(inner, `\end{`+name+"}"); !ok || !closed || ends && !strings.Contains(first, `\begin{`+name+"}") {
		return "", ""
	}
	return strings.TrimSuffix(name, "*"), inner
}

func (f *formula) join(ending func(*row) string) string {
	texts := make([]string, len(f.rows))
	for i, r := range f.rows {
		texts[i] = r.text + ending(r)
	}
	return strings.Join(texts, `\\`)
}

func inEnvironment(name, tex string) string {
	return `\begin{` + name + "}" + strings.TrimRight(tex, " \n") + "\n" + `\end{` + name + "}"
}

// withTags returns an environment of amsmath in which only the tags give numbers.
func (f *formula) withTags() string {
	if f.keepsLines {
		return inEnvironment(f.displayed+"*", f.join(func(r *row) string { return r.tag.source }))
	}
	return inEnvironment("equation*", "\n"+f.bare()+f.rows[0].tag.source)
}

// bare returns TeX that can stand within another formula. Several numbers stay in it, as text.
func (f *formula) bare() string {
	tabs := f.mostTabs()
	tex := f.join(func(r *row) string {
		switch {
		case len(f.rows) == 1 || r.tag.shown == "":
			return ""
		case f.embedded == "aligned" && tabs < mostColumns: // in a column of their own
			return strings.Repeat("&", tabs+1-r.tabs) + besideFormula(r.tag.shown)
		}
		return besideFormula(r.tag.shown)
	})
	if tex = withoutDisplayCommands(tex); f.embedded == "" {
		return strings.TrimSpace(tex)
	}
	return inEnvironment(f.embedded, tex)
}

func (f *formula) mostTabs() int {
	return slices.MaxFunc(f.rows, func(a, b *row) int { return a.tabs - b.tabs }).tabs
}

const mostColumns = 20

// withoutDisplayCommands replaces the commands and environments that cannot lie within a formula.
func withoutDisplayCommands(tex string) string {
	var text strings.Builder
	for tex != "" {
		token := firstToken(tex)
		switch tex = tex[len(token):]; token {
		case `\intertext`, `\shortintertext`:
			words, rest, _ := cutGroup(strings.TrimLeft(tex, " "))
			token, tex = `\text{`+words+`}\\`, rest
		case `\begin`, `\end`:
			name, _, _ := cutGroup(tex[:min(len(tex), len("{subequations*}"))])
			if _, embedded := formsOf(strings.TrimSuffix(name, "*")); embedded != "" {
				token, tex = token+"{"+embedded+"}", tex[len(name)+len("{}"):]
			}
		case `\displaybreak`, `\shoveleft`, `\shoveright`:
			token = " "
		}
		text.WriteString(token)
	}
	return text.String()
}

func besideFormula(text string) string { return `\qquad\text{` + text + "}" }
