package weburl

import (
	"path"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// IsPicture reports whether a URL names a picture by its suffix.
func IsPicture(url string) bool {
	file, _ := ident.SplitURL(url)
	return IsPictureFile(file)
}

// IsPictureFile is [IsPicture] for the name of a file, in which "?" and "#" mean nothing.
func IsPictureFile(file string) bool {
	suffixes := []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp", ".tif", ".tiff"}
	return slices.Contains(suffixes, strings.ToLower(path.Ext(file)))
}

// IsResource reports whether a file's suffix is that of something that a page loads: a
// picture, sound, video, font, stylesheet or script.
func IsResource(file string) bool {
	const suffixes = ".ico .mp3 .m4a .ogg .oga .opus .wav .flac .mp4 .m4v .mov .ogv .webm .vtt .woff .woff2 .ttf .otf .css .js .mjs .wasm "
	suffix := strings.ToLower(path.Ext(file))
	return IsPictureFile(file) || suffix != "" && strings.Contains(suffixes, suffix+" ")
}

// ReplaceOtherPictures is [ReplaceOthers] for the URLs of local pictures.
func ReplaceOtherPictures(node ast.Node, replace func(url string) string) {
	ReplaceOthers(node, func(url string) string {
		if !IsPicture(url) || ident.IsRemote(url) {
			return url
		}
		return replace(url)
	})
}

// ReplaceOthers replaces the URLs that node has other than that of an image: in a srcset, a
// link or raw HTML.
func ReplaceOthers(node ast.Node, replace func(url string) string) {
	switch node := node.(type) {
	case *ast.Image:
		if set := node.Get("srcset"); set != "" {
			node.Set("srcset", ReplaceInSourceSet(set, replace))
		}
	case *ast.Link:
		node.URL = replace(node.URL)
	default:
		if html := RawHTML(node); html != nil {
			*html = ReplaceInHTML(*html, func(_, url string) string { return replace(url) })
		}
	}
}
