package markup

import (
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
)

// Image settles the URL of an image, which is as the author wrote it in the
// file of at. It comes before anything copies the image.
func (j *Job) Image(at Place, target *ast.Target) {
	if j.whole != nil {
		j.Later(func() { j.whole.Image(at, target) })
		return
	}
	if j.rebase(at, target); j.ImagePath == nil || target.URL == "" {
		return
	}
	url, d := j.ImagePath(at.File.Name, target.URL)
	if target.URL = url; d != nil {
		j.Advise(at, d.Code, d.Subject, d.Message, d.Hint)
	}
}

// settleOtherPictures does the work of [Job.Image] for the pictures in links, in a srcset
// and in raw HTML. It comes while each file's parts are still apart.
func (j *Job) settleOtherPictures(bodies [][]ast.Block) {
	if j.ImagePath == nil {
		return
	}
	settle := func(file *File, part ast.Node) {
		skim.Each(part, func(node ast.Node) {
			weburl.ReplaceOtherPictures(node, func(written string) string {
				url, d := j.ImagePath(file.Name, written)
				if d != nil {
					j.Advise(file.At(max(strings.Index(file.Text, written), 0)), d.Code, d.Subject, d.Message, d.Hint)
				}
				return url
			})
		})
	}
	for i, file := range j.files {
		settle(file, &ast.Document{Meta: file.meta, Blocks: bodies[i]})
	}
	for _, n := range j.notes.definitions {
		settle(n.at.File.input, ast.MetaBlocks(n.blocks))
	}
}

// rebase puts the folder of the file of at before a relative path. As in pandoc,
// the result is neither cleaned nor escaped.
func (j *Job) rebase(at Place, target *ast.Target) {
	if !j.rebases || !isRelativePath(target.URL) {
		return
	}
	name := filepath.ToSlash(at.File.Name)
	if folder := name[:strings.LastIndexByte(name, '/')+1]; folder != "./" {
		target.URL = strings.ToValidUTF8(folder, "\ufffd") + target.URL
	}
}

// isRelativePath reports whether url has neither a scheme nor a drive, and does
// not start at the root or within the document.
func isRelativePath(url string) bool {
	if url == "" || strings.IndexByte(`#/\`, url[0]) >= 0 {
		return false
	}
	end := 0
	for end < len(url) && (djotchar.IsAlphanumeric(url[end]) || strings.IndexByte("+-.", url[end]) >= 0) {
		end++
	}
	return !djotchar.IsLetter(url[0]) || !strings.HasPrefix(url[end:], ":")
}
