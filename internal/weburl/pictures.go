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

// ReplaceOtherPictures replaces the pictures that node names other than as the URL of an
// image: in a srcset, a link or raw HTML.
func ReplaceOtherPictures(node ast.Node, replace func(url string) string) {
	ifPicture := func(url string) string {
		if !IsPicture(url) || ident.IsRemote(url) {
			return url
		}
		return replace(url)
	}
	switch node := node.(type) {
	case *ast.Image:
		if set := node.Get("srcset"); set != "" {
			node.Set("srcset", ReplaceInSourceSet(set, ifPicture))
		}
	case *ast.Link:
		node.URL = ifPicture(node.URL)
	default:
		if html := RawHTML(node); html != nil {
			*html = ReplaceInHTML(*html, func(_, url string) string { return ifPicture(url) })
		}
	}
}
