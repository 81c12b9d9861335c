package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// inPlace times changing every link in a copy of each file, against converting that file.
func (b *bench) inPlace() error {
	printHead("File", "In place", "To HTML with the filter", "Ratio", "To HTML without", "Ratio")
	for _, file := range b.files {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		edited := b.path("edited.dj")
		if err := os.WriteFile(edited, text, 0o666); err != nil {
			return err
		}
		times, err := medians(b.runs, command{b.path("relink"), "--in-place", edited},
			command{b.path("relink"), "-t", "html", file}, command{b.path("djot2pandoc"), "-t", "html", file})
		if err != nil {
			return err
		}
		over := func(i int) string { return fmt.Sprintf("%.1f× its time", times[0].Seconds()/times[i].Seconds()) }
		printRow(filepath.Base(file), milliseconds(times[0]), milliseconds(times[1]), over(1), milliseconds(times[2]), over(2))
	}
	return nil
}
