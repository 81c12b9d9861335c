//go:build !linux

package cli

func useHugePages(int64) {}

func useManyHugePages(int64) {}
