package fetch

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Folders returns the named places under the data root, or none without one.
func Folders(root string, names ...string) []string {
	if root == "" {
		return nil
	}
	dirs := make([]string, len(names))
	for i, name := range names {
		dirs[i] = filepath.Join(root, filepath.FromSlash(name))
	}
	return dirs
}

// FindFile returns the path of the first name that is a file in dir, or "".
// A path that may not be examined counts, so that reading it gives the reason.
func FindFile(dir string, names []string) string {
	for _, name := range names {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrPermission) || err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

// Occupied tells a file, or a folder with something in it.
func Occupied(name string) bool {
	f, err := os.Open(name)
	if err != nil {
		return errors.Is(err, os.ErrPermission)
	}
	defer f.Close() //nolint:errcheck // only read
	_, err = f.Readdirnames(1)
	return !errors.Is(err, io.EOF)
}
