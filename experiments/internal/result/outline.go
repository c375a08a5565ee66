package result

import (
	"errors"
	"io/fs"

	"github.com/highorder/highorder/experiments/internal/store"
)

// Outline returns what dir's manifest holds: Provenance, Data, and Jobs without
// their metrics. Unlike Read, it needs no knowledge of the folder's models.
// Without a manifest it is empty. If it fails, Write would refuse the folder too.
func Outline(dir string) (*Folder, error) {
	return View(dir, func() (*Folder, error) {
		m, err := readManifest(dir)
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		return m.folder(), err
	})
}

// View returns what read makes of the tables of dir, all from one run. It first
// completes the writing of a run that was killed at it.
func View[V any](dir string, read func() (V, error)) (V, error) {
	return store.View(dir, manifestFile, read)
}
