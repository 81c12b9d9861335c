// Package version says which release a program was built from.
package version

import (
	"runtime/debug"
	"strings"
)

// Next is the release that this source is, or leads up to.
const Next = "0.1.0"

// stamped is set by the linker in release archives, and never changes after.
var stamped string

// String returns the version without a leading "v": "0.1.0" for a release, and
// otherwise one such as "0.1.0-dev+1a2b3c4".
func String() string {
	if stamped != "" {
		return stamped
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	return of(info)
}

func of(info *debug.BuildInfo) string {
	module, dirty := strings.CutSuffix(info.Main.Version, "+dirty")
	tag, tagged := strings.CutPrefix(module, "v")
	commit := pseudoVersionCommit(module)
	if tagged && commit == "" && !dirty {
		return tag
	}
	var build []string
	if commit != "" {
		build = append(build, commit[:7])
	}
	if dirty {
		build = append(build, "dirty")
	}
	return strings.TrimSuffix(Next+"-dev+"+strings.Join(build, "."), "+")
}

// pseudoVersionCommit returns the last part of a version that Go made up for a
// commit with no tag, such as v0.1.1-0.20260105093000-1a2b3c4d5e6f.
func pseudoVersionCommit(version string) string {
	parts := strings.Split(version, "-")
	if last := parts[len(parts)-1]; len(parts) >= 3 && len(last) == 12 {
		return last
	}
	return ""
}
