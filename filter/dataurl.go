package filter

import "encoding/base64"

// DataURL returns the URL for an image that a filter has made, with a media type such as
// "image/png". It works in every output format: for a file of LaTeX, pandoc as a
// pipeline's writer saves the picture beside it.
func DataURL(mediaType string, data []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
}
