package external

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// mediaBag is pandoc's store of files that exist only in memory, which images
// refer to by name.
type mediaBag []mediaItem

type mediaItem struct{ name, mimeType, contents string }

// pack returns the bag as the Lua scripts exchange it: each field of each item
// after its length, in four bytes, low byte first.
func (bag mediaBag) pack() []byte {
	var packed []byte
	for _, item := range bag {
		for _, field := range []string{item.name, item.mimeType, item.contents} {
			packed = append(binary.LittleEndian.AppendUint32(packed, uint32(len(field))), field...)
		}
	}
	return packed
}

func unpackMedia(packed []byte) (mediaBag, error) {
	var bag mediaBag
	for len(packed) > 0 {
		var item mediaItem
		for _, field := range []*string{&item.name, &item.mimeType, &item.contents} {
			if len(packed) < 4 || uint64(binary.LittleEndian.Uint32(packed)) > uint64(len(packed)-4) {
				return nil, errors.New("the media bag was saved only in part")
			}
			end := 4 + int(binary.LittleEndian.Uint32(packed))
			*field, packed = string(packed[4:end]), packed[end:]
		}
		bag = append(bag, item)
	}
	return bag, nil
}

// attach makes the images that refer to the bag stand without it: they point to
// files that it saves in dir or, if dir is "", hold their contents.
func (bag mediaBag) attach(doc *ast.Document, dir string) error {
	urls := make(map[string]string, len(bag))
	for _, item := range bag {
		if dir == "" {
			urls[item.name] = filter.DataURL(item.mimeType, []byte(item.contents))
			continue
		}
		file := filepath.Join(dir, item.fileName())
		if err := saveFile(file, []byte(item.contents)); err != nil {
			return fmt.Errorf("saving its media: %w", err)
		}
		urls[item.name] = filepath.ToSlash(file)
	}
	for image := range ast.All[*ast.Image](doc) {
		if url, ok := urls[image.URL]; ok {
			image.URL = url
		}
	}
	return nil
}

// attachUntrusted is [mediaBag.attach] for a stranger's files, whose own names could be
// those of the user's. It saves only raster pictures, and names them by their contents.
func (bag mediaBag) attachUntrusted(doc *ast.Document, dir string) error {
	if err := bag.attach(doc, ""); err != nil || dir == "" {
		return err
	}
	return saveFiles(extractDataPictures(doc, dir, rasterPictures()))
}

// fileName returns the item's name, or a hash of it if it would lead out of
// the folder or mean something else in a URL.
func (item mediaItem) fileName() string {
	const special = `:?#%\`
	if filepath.IsLocal(item.name) && !strings.ContainsAny(item.name, special) {
		return item.name
	}
	suffix := path.Ext(item.name)
	if end := strings.IndexAny(suffix, special); end >= 0 {
		suffix = suffix[:end]
	}
	return hashOf(item.name) + suffix
}

// The suffixes for media types: of the pictures that TeX takes, and of those that browsers
// show and that cannot hold a script.
func texPictures() map[string]string {
	return map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/svg+xml": ".svg", "application/pdf": ".pdf"}
}

func rasterPictures() map[string]string {
	return map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp", "image/avif": ".avif"}
}

// extractDataPictures gives each picture in a data: URL a path in dir, if suffixes has its
// media type. It returns the files that are to be saved there, by their paths.
func extractDataPictures(doc *ast.Document, dir string, suffixes map[string]string) map[string][]byte {
	pictures := map[string][]byte{}
	for image := range ast.All[*ast.Image](doc) {
		head, encoded, _ := strings.Cut(image.URL, ";base64,")
		mediaType, isData := strings.CutPrefix(head, "data:")
		if !isData || suffixes[mediaType] == "" {
			continue
		}
		if data, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			path := filepath.Join(dir, hashOf(encoded)+suffixes[mediaType])
			image.URL, pictures[path] = filepath.ToSlash(path), data
		}
	}
	return pictures
}

func saveFiles(contents map[string][]byte) error {
	for path, data := range contents {
		if err := saveFile(path, data); err != nil {
			return err
		}
	}
	return nil
}

func saveFile(path string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666))
}

func hashOf(text string) string {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return fmt.Sprintf("%016x", hash.Sum64())
}
