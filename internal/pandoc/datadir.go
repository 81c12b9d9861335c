package pandoc

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// DataDir returns pandoc's user data directory, which is given unless that is
// "". The result is "" if the user has no home.
func DataDir(given string) string {
	if given != "" {
		return given
	}
	home, _ := os.UserHomeDir()
	data := os.Getenv("XDG_DATA_HOME")
	switch {
	case filepath.IsAbs(data):
	case runtime.GOOS == "windows":
		data = os.Getenv("APPDATA")
	case home != "":
		data = filepath.Join(home, ".local", "share")
	}
	if !filepath.IsAbs(data) {
		return ""
	}
	dir, legacy := filepath.Join(data, "pandoc"), filepath.Join(home, ".pandoc")
	if home != "" && !files.IsFolder(dir) && files.IsFolder(legacy) {
		return legacy
	}
	return dir
}

// Find returns name if that is a file, and otherwise its namesake in a folder of
// the data directory, such as "filters". If there is neither, it returns "".
// Sought is where it looked.
func Find(name, dataDir, folder string) (path string, sought []string) {
	sought = []string{name}
	if dir := DataDir(dataDir); dir != "" && !filepath.IsAbs(name) {
		sought = append(sought, filepath.Join(dir, folder, name))
	}
	for _, path := range sought {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, sought
		}
	}
	return "", sought
}
