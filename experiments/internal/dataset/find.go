package dataset

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

// findSet returns the first folder that has every wanted file, each under one
// of its spellings. A set that is only there in part is an error, because to
// go on with other data would surprise whoever put it there.
func findSet(dirs []string, wanted [][]string) (dir string, paths []string, err error) {
	for _, dir := range dirs {
		paths := make([]string, len(wanted))
		for i, spellings := range wanted {
			paths[i] = fetch.FindFile(dir, spellings)
		}
		gap := slices.Index(paths, "")
		if gap < 0 {
			return dir, paths, nil
		}
		if err == nil && slices.Max(paths) != "" {
			err = &input.Error{
				File:   filepath.Join(dir, wanted[gap][0]),
				Cause:  "the file is missing, though " + filepath.Base(slices.Max(paths)) + " is there",
				Remedy: "add it, or remove the rest of its set",
			}
		}
	}
	return "", nil, err
}

// hasFolders tells whether dir holds every named folder.
func hasFolders(dir string, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err != nil || !info.IsDir()
	})
}

// places returns where to look for a built-in data set: the named folders under
// the data root or, if the config gives a path, that and the same under it.
func places(path config.Path, root string, names ...string) []string {
	if path != "" {
		return append([]string{string(path)}, fetch.Folders(string(path), names...)...)
	}
	return fetch.Folders(root, names...)
}

// notFound reports that no place has the layout. That is the config's mistake
// if it gave a path.
func notFound(path config.Path, name, layout, remedy string) error {
	if path != "" {
		return &input.Error{File: string(path), Cause: "this is no folder with " + layout, Remedy: "correct `path`"}
	}
	return &MissingError{Name: name, Remedy: remedy}
}

func underRoot(root, name string) string {
	return filepath.Join(cmp.Or(root, "the data root"), name)
}

// subfolders returns the names in dir that may be folders, sorted, without the
// hidden ones and what macOS adds to an archive.
func subfolders(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, input.Unreadable(dir, err)
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || name == "__MACOSX" {
			continue
		}
		if entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && hasFolders(dir, name) {
			names = append(names, name)
		}
	}
	return names, nil
}
