package metavalue

import "strings"

// Fence reports whether line can open front matter, and the language that it names:
// "yaml", "toml", or "" for a bare ---.
func Fence(line string) (language string, ok bool) {
	line = strings.TrimRight(line, " \t\n")
	name, hasDashes := strings.CutPrefix(line, "---")
	switch name = strings.ToLower(strings.TrimSpace(name)); {
	case line == "+++", hasDashes && name == "toml":
		return "toml", true
	case hasDashes && (name == "yaml" || name == "yml" || name == "json"):
		return "yaml", true
	}
	return "", hasDashes && name == ""
}

// ClosingFence returns where the line that closes front matter starts and ends in
// text, which follows the line opening. If there is none, both are len(text).
func ClosingFence(opening, text string) (start, end int) {
	opening = strings.TrimRight(opening, " \t\n")
	for line := range strings.Lines(text) {
		fence := strings.TrimRight(line, " \t\n")
		if fence == opening || len(fence) == 3 && strings.HasPrefix(opening, fence) || fence == "..." && strings.HasPrefix(opening, "---") {
			return start, start + len(line)
		}
		start += len(line)
	}
	return start, start
}
