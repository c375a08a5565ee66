package dataset

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/work"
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
			err = fault(filepath.Join(dir, wanted[gap][0]), "add it, or remove the rest of its set",
				"the file is missing, though %s is there", filepath.Base(slices.Max(paths)))
		}
	}
	return "", nil, err
}

// hasFolders tells whether dir holds every named folder.
func hasFolders(dir string, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !input.IsFolder(filepath.Join(dir, name)) })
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
		return fault(string(path), "correct `path`", "this is no folder with %s", layout)
	}
	return &MissingError{Name: name, Remedy: remedy}
}

func remedyBy(s fetch.Supply, root string) string {
	byHand := s.Advice + " in " + underRoot(root, ".")
	if s.Policy == fetch.ByHand {
		return byHand
	}
	return "run `reproduce data fetch " + s.Name + "`, or " + byHand
}

func underRoot(root, name string) string {
	return filepath.Join(cmp.Or(root, "the data root"), name)
}

// subfolders returns the names of the folders in dir, sorted, without the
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
		if entry.IsDir() || !entry.Type().IsRegular() && hasFolders(dir, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// photo is the files of one photograph and its mask.
type photo struct{ id, image, mask string }

// imageFolder holds the paths of a folder's images by file stem.
type imageFolder struct {
	dir   string
	paths map[string]string
}

// listImages lists the images whose stem ends in suffix, and drops the suffix.
func listImages(dir, suffix string) (imageFolder, error) {
	names, err := input.ListImages(dir)
	if err != nil {
		return imageFolder{}, err
	}
	folder := imageFolder{dir, make(map[string]string, len(names))}
	for _, name := range names {
		// macOS spells accents in its own way.
		stem, ok := strings.CutSuffix(norm.NFC.String(strings.TrimSuffix(name, filepath.Ext(name))), suffix)
		if !ok {
			continue
		}
		path := filepath.Join(dir, name)
		if twin, taken := folder.paths[stem]; taken {
			return imageFolder{}, fault(path, "remove or rename one of them", "%s has the same stem", filepath.Base(twin))
		}
		folder.paths[stem] = path
	}
	return folder, nil
}

func (f imageFolder) stems() []string { return slices.Sorted(maps.Keys(f.paths)) }

// scramble puts names, each once, in an order that looks random and depends on
// them alone, so that the first few are a fair sample.
func scramble(names []string) []string {
	slices.SortFunc(names, func(a, b string) int {
		x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
		return bytes.Compare(x[:], y[:])
	})
	return slices.Compact(names)
}

// covers fails if f, which holds what, lacks a stem of other.
func (f imageFolder) covers(other imageFolder, what string) error {
	for _, stem := range other.stems() {
		if f.paths[stem] == "" {
			return fault(other.paths[stem], fmt.Sprintf("add the %s under the same name, with any extension, or remove this file", what),
				"it has no %s in %s", what, f.dir)
		}
	}
	return nil
}

// listPhotos pairs every image with its mask, in a scrambled order.
func listPhotos(imageDir, imageSuffix, maskDir, maskSuffix string) ([]photo, error) {
	images, err := listImages(imageDir, imageSuffix)
	if err != nil {
		return nil, err
	}
	masks, err := listImages(maskDir, maskSuffix)
	if err != nil {
		return nil, err
	}
	if len(images.paths) == 0 {
		return nil, fault(imageDir, "put them directly in it, not in folders below", "the folder holds no images")
	}
	return photosOf(images, masks), cmp.Or(masks.covers(images, "mask"), images.covers(masks, "image"))
}

// photosOf returns a photo for each mask, in a scrambled order.
func photosOf(images, masks imageFolder) (photos []photo) {
	for _, stem := range scramble(masks.stems()) {
		photos = append(photos, photo{stem, images.paths[stem], masks.paths[stem]})
	}
	return photos
}

// listPortraits lists the images in dir in whose stem personOf finds a name.
func listPortraits(dir string, personOf func(stem string) (string, bool)) (portraits []portrait, err error) {
	folder, err := listImages(dir, "")
	for _, id := range folder.stems() {
		if person, ok := personOf(id); ok {
			portraits = append(portraits, portrait{id: id, person: person, path: folder.paths[id]})
		}
	}
	return portraits, err
}

// checkRoom refuses to read what would not fit in memory.
func checkRoom(path string, bytes float64, remedy string) error {
	if err := work.CheckMemory(bytes); err != nil {
		return fault(path, remedy, "reading it needs %v", err)
	}
	return nil
}

// checkFile refuses what is no file, or would not fit in memory at so many
// bytes for each of its own. Opening a named pipe would wait for ever.
func checkFile(path string, inflation float64) error {
	info, err := os.Stat(path)
	if err != nil {
		return input.Unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return fault(path, "correct the path; a folder of images takes `format: folder`", "this is not a file")
	}
	return checkRoom(path, inflation*float64(info.Size()), "use fewer samples or columns")
}
