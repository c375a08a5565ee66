package result

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/store"
)

// Update changes a result folder as a whole or not at all; edit gets a draft of
// it. If that loses a finished job or one of its files, the folder as it was is kept.
func Update(ctx context.Context, dir string, inputs []string, log io.Writer, edit func(draft string) error) error {
	return store.Update(ctx, dir, log, store.Change{Owned: Owned, Inputs: inputs, Edit: func(d *store.Draft) error {
		before, err := readManifest(d.Root)
		if err != nil {
			return err
		}
		if err := edit(d.Root); err != nil {
			return err
		}
		after, err := readManifest(d.Root)
		if err != nil || after.Format == 0 {
			return cmp.Or(err, fmt.Errorf("%s: %w", filepath.Join(dir, manifestFile), fs.ErrNotExist))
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
			i, found := slices.BinarySearchFunc(now, j, CompareJobs)
			return found && now[i].Key == j.Key && now[i].Failure == "" && !slices.ContainsFunc(pathsOf(j), func(path string) bool {
				name := filepath.ToSlash(path)
				return after.Files[name] != d.Owned[name]
			})
		})
		return update(filepath.Join(d.Root, manifestFile), after.encode())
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
		if kept, ok := j.among(f.Jobs); ok && j.Failure != "" && kept.Failure == "" {
			n++
		}
	}
	return n
}

// FigureMark starts the last line of each SVG file of a report.
const FigureMark = "<!-- highorder figure "

// Subfolders lists the folders of dir that hold the files of jobs.
func Subfolders(dir string) (all []string) {
	for _, sub := range []string{"scores", "splits", "artifacts", "models"} {
		sub = filepath.Join(dir, sub)
		_ = fs.WalkDir(os.DirFS(sub), ".", func(name string, entry fs.DirEntry, err error) error {
			if !errors.Is(err, fs.ErrNotExist) && (err != nil || entry.IsDir()) {
				all = append(all, filepath.Join(sub, name))
			}
			return nil
		})
	}
	return all
}

// Owned lists the files that the manifest of dir says were written there.
func Owned(dir string) (store.Digests, error) {
	m, err := readManifest(dir)
	if err != nil || m.Format == 0 {
		return nil, err
	}
	names := slices.Concat(Records(), []string{PageFile}, pathsOf(m.folder().Jobs...))
	if m.Files == nil { // It has no digests, so figures are known by their mark.
		drawings, _ := fs.Glob(os.DirFS(dir), "*.svg")
		for _, name := range drawings {
			if svg, _ := os.ReadFile(filepath.Join(dir, name)); bytes.Contains(svg, []byte(FigureMark)) {
				names = append(names, name, strings.TrimSuffix(name, "svg")+"png")
			}
		}
	}
	owned := store.Digests{}
	for _, name := range names {
		owned[filepath.ToSlash(name)] = ""
	}
	maps.Copy(owned, m.Files)
	owned[manifestFile] = store.Digest(m.encode())
	return owned, nil
}

// CheckPlace finds out whether the batch, whose jobs need not have run yet, could
// be written to dir without replacing an input or a file of the user's.
func (b Batch) CheckPlace(dir string) error {
	owned, err := Owned(dir)
	if err != nil {
		return err
	}
	names := slices.Concat(Records(), []string{PageFile}, pathsOf(b.Jobs...), slices.Sorted(maps.Keys(owned)))
	resolved, err := b.Config.YAML()
	if err != nil {
		return err
	}
	if old, _ := os.ReadFile(filepath.Join(dir, configFile)); owned != nil && bytes.Equal(old, resolved) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == configFile })
	}
	return owned.MayReplace(dir, names, b.Inputs)
}
