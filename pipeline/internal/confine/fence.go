// Package confine makes a stranger's document safe to give to citeproc, pandoc and a
// typesetter, which read the files that it names. Package transform makes it safe to show.
package confine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// Code is that of the warning for what is left out.
const Code = "unsafe"

// A Fence lets a document name only the files within some folders that are not hidden.
type Fence struct{ Folders []string }

// Metadata returns the filter for the fields that name files.
func (f *Fence) Metadata() filter.Filter {
	return filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		for _, key := range append(metavalue.FileKeys(), "epub-cover-image", "stylesheet", "background-image", "parallaxBackgroundImage") {
			var kept ast.MetaList
			for _, value := range doc.Meta.List(key) {
				name := metavalue.FileName(key, ast.PlainText(value))
				// A stylesheet could import others.
				if url, ok := f.admit(name); ok && key != "stylesheet" {
					kept = append(kept, ast.MetaString(url))
				} else {
					env.Report(refusal(key, name))
				}
			}
			delete(doc.Meta, key)
			if len(kept) > 0 {
				doc.Meta[key] = metavalue.OneOrList(kept)
			}
		}
		return nil
	})
}

// Pictures returns the filter that leaves only the description of any other picture.
func (f *Fence) Pictures() filter.Filter { return f.picturesIf(func(*ast.Image) bool { return true }) }

// CitedPictures is [Fence.Pictures] for those that citeproc took from a bibliography.
func (f *Fence) CitedPictures() filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		isCited := map[*ast.Image]bool{}
		for node := range ast.All[ast.Node](doc) {
			div, isDiv := node.(*ast.Div)
			if _, isCite := node.(*ast.Cite); isCite || isDiv && div.HasClass("csl-entry") {
				for image := range ast.All[*ast.Image](node) {
					isCited[image] = true
				}
			}
		}
		return f.picturesIf(func(image *ast.Image) bool { return isCited[image] }).Apply(ctx, doc, env)
	})
}

func (f *Fence) picturesIf(isChecked func(*ast.Image) bool) filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		admitted := map[string]string{}
		return filter.Walk{Image: func(c *filter.InlineCursor, image *ast.Image) error {
			if !isChecked(image) || strings.HasPrefix(image.URL, "data:") {
				return nil
			}
			url, seen := admitted[image.URL]
			if !seen {
				url, _ = f.admit(image.URL)
				admitted[image.URL] = url
			}
			if url == "" {
				c.Env().Report(refusal("picture", image.URL))
				c.Replace(&ast.Span{Attr: ast.Attr{ID: image.ID}, Inlines: image.Inlines})
			} else {
				image.URL = url
			}
			return nil
		}}.Apply(ctx, doc, env)
	})
}

// refusal is the same for a file that is missing, so that it tells nothing of the disk.
func refusal(what, name string) diag.Diagnostic {
	return diag.Diagnostic{Code: Code, Subject: name, Message: fmt.Sprintf("the %s %q is left out", what, name),
		Hint: "untrusted text may name only files in its own folder that are not hidden and name no others"}
}

// admit returns a URL by which pandoc is sure to find the file within the fence that url
// names, if there is one.
func (f *Fence) admit(url string) (admitted string, ok bool) {
	name, _ := ident.SplitURL(url)
	name = ident.Unescape(name)
	if ident.IsRemote(url) && !filepath.IsAbs(name) || strings.ContainsAny(name, active+"%?#") {
		return "", false
	}
	name = filepath.Clean(filepath.FromSlash(name))
	var inside string
	isSure := filepath.IsLocal(name) && !strings.Contains(name, ":")
	for _, folder := range append(slices.Clip(f.Folders), ".") {
		path := name
		if !filepath.IsAbs(name) {
			path = filepath.Join(folder, name)
		}
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if inside == "" && f.holds(path) {
			inside = files.Absolute(path)
		}
		isSure = isSure && inside == files.Absolute(path) // or pandoc might take this one
	}
	switch {
	case inside == "" || namesOtherFiles(inside):
		return "", false
	case isSure:
		return filepath.ToSlash(name), true
	}
	return strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F").Replace(filepath.ToSlash(inside)), true
}

func (f *Fence) holds(path string) bool {
	return slices.ContainsFunc(f.Folders, func(folder string) bool {
		_, ok := files.ShownFile(folder, path)
		return ok
	})
}
