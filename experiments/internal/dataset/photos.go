package dataset

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/highorder/highorder/experiments/internal/input"
)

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
			return imageFolder{}, &input.Error{File: path, Cause: filepath.Base(twin) + " has the same stem", Remedy: "remove or rename one of them"}
		}
		folder.paths[stem] = path
	}
	return folder, nil
}

// stems returns the stems in an order that looks random and depends on them
// alone, so that the first few are a fair sample.
func (f imageFolder) stems() []string {
	keys := make(map[string]string, len(f.paths))
	for stem := range f.paths {
		sum := sha256.Sum256([]byte(stem))
		keys[stem] = string(sum[:])
	}
	return slices.SortedFunc(maps.Keys(keys), func(a, b string) int { return cmp.Compare(keys[a], keys[b]) })
}

// covers fails if f, which holds what, lacks a stem of other.
func (f imageFolder) covers(other imageFolder, what string) error {
	for _, stem := range slices.Sorted(maps.Keys(other.paths)) {
		if f.paths[stem] == "" {
			return &input.Error{
				File:   other.paths[stem],
				Cause:  fmt.Sprintf("it has no %s in %s", what, f.dir),
				Remedy: fmt.Sprintf("add the %s under the same name, with any extension, or remove this file", what),
			}
		}
	}
	return nil
}

// listPhotos pairs every image with its mask, in the order of stems.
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
		return nil, noImages(imageDir)
	}
	if err := cmp.Or(masks.covers(images, "mask"), images.covers(masks, "image")); err != nil {
		return nil, err
	}
	var photos []photo
	for _, stem := range images.stems() {
		photos = append(photos, photo{stem, images.paths[stem], masks.paths[stem]})
	}
	return photos, nil
}

func noImages(dir string) error {
	return &input.Error{File: dir, Cause: "the folder holds no images", Remedy: "put them directly in it, not in folders below"}
}

// atMost returns the first limit items, or all if limit is 0.
func atMost[T any](limit int, items []T) []T {
	if limit > 0 && limit < len(items) {
		return items[:limit]
	}
	return items
}
