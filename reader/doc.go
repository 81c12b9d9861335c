// Package reader reads Djot into Pandoc's document model.
//
// [Read] makes one document of one or more sources, and reports what is
// probably a mistake as [Warning] values. Any text is a valid document, so the
// only errors are a binary file, broken YAML front matter, and input past one
// of the limits in [Options].
//
// The tree is the one that pandoc's Markdown reader would give, which is what
// filters and pandoc's writers expect. Package markdown, below this one, has
// further [Format] values; a program that does not import it does not link it.
//
// The functions of this package are safe to call from many goroutines.
package reader
