package result

import (
	"errors"
	"io/fs"

	"github.com/highorder/highorder/experiments/internal/store"
)

// Outline returns what dir's manifest holds: Provenance, Data, and Jobs without
// their metrics. Unlike Read, it needs no knowledge of the folder's models.
func Outline(dir string) (*Folder, error) {
	return View(dir, func() (*Folder, error) {
		m, err := readManifest(dir)
		if err != nil {
			return nil, err
		}
		return m.folder(), nil
	})
}

// View returns what read makes of the tables of dir, all from one run. It first
// completes the writing of a run that was killed at it.
func View[V any](dir string, read func() (V, error)) (V, error) {
	return store.View(dir, manifestFile, read)
}

// Recorded returns the data sets that dir's manifest lists, whatever the state
// of its other files, and none if there is no manifest. If it fails, Write
// would refuse the folder too.
func Recorded(dir string) ([]Data, error) {
	f, err := Outline(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return f.Data, nil
}
