package input

import (
	"os"
	"path/filepath"
	"strings"
)

// ListImages returns the names of the images in dir, sorted. It goes by extension,
// and leaves out folders and hidden files such as macOS's "._photo.jpg".
func ListImages(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, unreadableImage(dir, err)
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") && isImageName(name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func isImageName(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm", ".pnm":
		return true
	case ".heic", ".heif", ".avif", ".jxl", ".jp2", ".pbm":
		// These cannot be read, and an error is better than a smaller data set.
		return true
	}
	return false
}
