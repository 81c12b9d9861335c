package defaults

import "strings"

// shape is the type of a key's value.
type shape uint8

const (
	aSwitch shape = iota
	aNumber
	numbers
	aText
	texts
	aPath
	paths
	pairs // a list of lists of two
	aMapping
	filters
	mathMethod
)

// key is what a key of a defaults file means.
type key struct {
	flag  string
	shape shape
}

// keys returns pandoc's keys. In the lists, the flag follows "=" if it has another
// name than the key.
func keys() map[string]key {
	all := map[string]key{}
	add := func(shape shape, list string) {
		for entry := range strings.FieldsSeq(list) {
			name, flag, renamed := strings.Cut(entry, "=")
			if !renamed {
				flag = name
			}
			all[name] = key{flag, shape}
		}
	}
	add(aSwitch, `standalone toc table-of-contents=toc number-sections citeproc fail-if-warnings sandbox file-scope
		preserve-tabs trace strip-comments no-check-certificate self-contained embed-resources link-images
		html-q-tags ascii reference-links list-tables listings lof list-of-figures=lof lot list-of-tables=lot
		incremental section-divs epub-title-page dump-args ignore-args strip-empty-paragraphs atx-headers`)
	add(aNumber, `shift-heading-level-by toc-depth columns tab-stop dpi slide-level split-level epub-chapter-level`)
	add(numbers, `number-offset`)
	add(aText, `verbosity cite-method wrap identifier-prefix=id-prefix title-prefix default-image-extension
		track-changes eol reference-location figure-caption-position table-caption-position markdown-headings
		top-level-division email-obfuscation chunk-template epub-subdirectory ipynb-output`)
	add(texts, `indented-code-classes pdf-engine-opts=pdf-engine-opt pdf-engine-opt`)
	add(aPath, `from reader=from to writer=to output-file=output data-dir log-file=log template extract-media
		abbreviations csl citation-abbreviations reference-doc epub-cover-image epub-metadata pdf-engine
		highlight-style syntax-highlighting`)
	add(paths, `input-files input-file=input-files defaults metadata-files=metadata-file metadata-file bibliography
		resource-path css include-in-header include-before-body include-after-body
		syntax-definitions=syntax-definition syntax-definition epub-fonts=epub-embed-font`)
	add(pairs, `request-headers=request-header`)
	add(aMapping, `metadata variables=variable typst-inputs=typst-input`)
	add(filters, `filters=filter`)
	add(mathMethod, `math-method html-math-method=math-method`)
	// These are the commands' own.
	add(aSwitch, `crossref copy-assets front-matter safe`)
	add(aPath, `output-dir`)
	add(texts, `no-warn`)
	return all
}
