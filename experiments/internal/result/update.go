package result

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/store"
)

// Update changes a result folder as a whole or not at all; edit gets a draft of
// it. If that loses a finished job or one of its files, the folder as it was is kept.
func Update(ctx context.Context, dir string, inputs []string, log io.Writer, edit func(draft string) error) error {
	return store.Update(ctx, dir, log, store.Change{Owned: Owned, Inputs: inputs, Edit: func(d *store.Draft) error {
		before, err := readManifest(d.Root)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := edit(d.Root); err != nil {
			return err
		}
		after, err := readManifest(d.Root)
		if err != nil {
			return err
		}
		if before.Files == nil && bytes.Equal(before.encode(), after.encode()) {
			return nil // Redrawing adds no digests to a manifest that has none.
		}
		if after.Files, err = d.Digests(); err != nil {
			return err
		}
		delete(after.Files, manifestFile)
		now := after.folder().Jobs
		d.Displaced = before.folder().displaced(func(j Job) bool {
			i, found := slices.BinarySearchFunc(now, j, compareJobs)
			return found && now[i].Key == j.Key && now[i].Failure == "" && !slices.ContainsFunc(j.paths(), func(path string) bool {
				name := filepath.ToSlash(path)
				return after.Files[name] != d.Owned[name]
			})
		})
		return after.write(d.Root)
	}})
}

// WouldDisplace describes the finished jobs of f that have no place beside those of b.
func (f *Folder) WouldDisplace(b Batch, current Keys) string {
	return f.displaced(func(j Job) bool { return b.admits(j, current) })
}

// displaced describes the finished jobs that do not stay, and is empty if there are none.
func (f *Folder) displaced(stays func(Job) bool) string {
	finished, lost := 0, 0
	for _, j := range f.Jobs {
		if j.Failure == "" {
			if finished++; !stays(j) {
				lost++
			}
		}
	}
	if lost == 0 {
		return ""
	}
	return fmt.Sprintf("the results of `%s`, with %d of %d jobs displaced", f.Provenance.Command, lost, finished)
}

// Spared counts the jobs that failed in b, and for which f has an earlier result.
func (f *Folder) Spared(b Batch) (n int) {
	for _, j := range b.Jobs {
		if kept, ok := find(f.Jobs, func(k Job) bool { return k.id() == j.id() }); ok && j.Failure != "" && kept.Failure == "" {
			n++
		}
	}
	return n
}
