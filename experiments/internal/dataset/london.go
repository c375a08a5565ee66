package dataset

import (
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/highorder/highorder/experiments/internal/fetch"
)

// London is the format `london`: the Face Research Lab London Set of DeBruine
// and Jones, which stands in for Multi-PIE.
type London struct {
	PeopleSettings `yaml:",inline"`
}

// NewLondon tests on 15 of the 102 people, as the paper does on 49 of 337.
func NewLondon() *London { return &London{defaultPeopleSettings(15, 10)} }

// Kind implements config.Settings.
func (*London) Kind() string { return "london" }

// Status implements Format.
func (l *London) Status(env Env) Status {
	dir, _, err := l.find(env.Root)
	return fetch.StatusOf(dir, err)
}

// LoadFaces implements Faces.
func (l *London) LoadFaces(ctx context.Context, env Env) (*Album, error) {
	_, portraits, err := l.find(env.Root)
	if err != nil {
		return nil, err
	}
	return l.collect(ctx, portraits, StandIn, "the London Set, in place of Multi-PIE")
}

func (l *London) find(root string) (string, []portrait, error) {
	for _, dir := range places(l.Path, root, "london") {
		if !hasFolders(dir, ".") {
			continue
		}
		if portraits, err := listLondon(dir, 2); err != nil || len(portraits) > 0 {
			return dir, portraits, err
		}
	}
	return "", nil, notFound(l.Path, "the Face Research Lab London Set", "images named like 001_03.jpg",
		"download https://doi.org/10.6084/m9.figshare.5047666.v5 and unpack neutral_front and the other nine views in "+
			underRoot(root, "london"))
}

// listLondon lists the images PERSON_VIEW in dir and up to depth folders below.
func listLondon(dir string, depth int) ([]portrait, error) {
	folder, err := listImages(dir, "")
	if err != nil {
		return nil, err
	}
	var portraits []portrait
	pattern := regexp.MustCompile(`^(\d+)_\d+$`)
	for _, id := range slices.Sorted(maps.Keys(folder.paths)) {
		if parts := pattern.FindStringSubmatch(id); parts != nil {
			portraits = append(portraits, portrait{id: id, person: parts[1], path: folder.paths[id]})
		}
	}
	if depth == 0 {
		return portraits, nil
	}
	names, err := subfolders(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		below, err := listLondon(filepath.Join(dir, name), depth-1)
		if err != nil {
			return nil, err
		}
		portraits = append(portraits, below...)
	}
	return portraits, nil
}
