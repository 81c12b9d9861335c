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
			urls[item.name] = "data:" + item.mimeType + ";base64," + base64.StdEncoding.EncodeToString([]byte(item.contents))
			continue
		}
		file := filepath.Join(dir, item.fileName())
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(item.contents), 0o666)); err != nil {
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

// fileName returns the item's name, or a hash of it if it would lead out of
// the folder or mean something else in a URL.
func (item mediaItem) fileName() string {
	const special = `:?#%\`
	if filepath.IsLocal(item.name) && !strings.ContainsAny(item.name, special) {
		return item.name
	}
	hash := fnv.New64a()
	hash.Write([]byte(item.name))
	suffix := path.Ext(item.name)
	if end := strings.IndexAny(suffix, special); end >= 0 {
		suffix = suffix[:end]
	}
	return fmt.Sprintf("%016x%s", hash.Sum64(), suffix)
}
