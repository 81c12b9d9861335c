package writer

import (
	"cmp"
	"html/template"
	"strings"
)

const (
	mathJaxURL = "https://cdn.jsdelivr.net/npm/mathjax@4/tex-chtml.js"
	kaTeXURL   = "https://cdn.jsdelivr.net/npm/katex@0.16/dist/"
)

// kaTeXScript typesets each formula, without the \( \) or \[ \] around it.
const kaTeXScript = `<script>
document.addEventListener("DOMContentLoaded", () => {
  const macros = {};
  for (const formula of document.querySelectorAll("span.math.inline, span.math.display")) {
    const displayMode = formula.classList.contains("display");
    katex.render(formula.textContent.slice(2, -2), formula, {displayMode, macros, throwOnError: false});
  }
});
</script>`

func mathScripts(math HTMLMath, url string) template.HTML {
	escaped := template.HTMLEscapeString(url)
	switch math {
	case MathJax:
		return template.HTML(`<script defer src="` + cmp.Or(escaped, mathJaxURL) + `"></script>`)
	case SafeMathJax:
		return `<script>window.MathJax = {loader: {load: ["ui/safe"]}};</script>` + "\n" + mathScripts(MathJax, url)
	case KaTeX:
		folder := strings.TrimSuffix(cmp.Or(escaped, kaTeXURL), "/")
		return template.HTML(`<link rel="stylesheet" href="` + folder + `/katex.min.css">` + "\n" +
			`<script defer src="` + folder + `/katex.min.js"></script>` + "\n" + kaTeXScript)
	default:
		return ""
	}
}
