package markup

import "strings"

// Dashes divides two or more hyphens into dashes of one kind if it can,
// preferring em dashes, and otherwise into as few en dashes as possible.
func Dashes(hyphens int) string {
	var en int
	switch {
	case hyphens%3 == 0:
	case hyphens%2 == 0:
		en = hyphens / 2
	default:
		en = 3 - hyphens%3
	}
	return strings.Repeat("—", (hyphens-2*en)/3) + strings.Repeat("–", en)
}
