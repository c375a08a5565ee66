package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// The journal is written as planFile. Its renaming to commitFile is the moment
// at which the update happens.
const (
	planFile   = "plan.json"
	commitFile = "commit.json"
)

// journal lists the files of an update, with slashes.
type journal struct {
	Replace []string `json:"replace"`
	Remove  []string `json:"remove"`
}

func committed(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, workFolder, commitFile))
	return err == nil
}

// standby is where a file waits to replace path. Beside it, it is sure to be on
// the same file system, in a folder that can be written to.
func standby(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+workFolder)
}

// commit moves the draft's new files to their standby places, and commits.
func (j journal) commit(ctx context.Context, dir, draft string) error {
	text, err := json.Marshal(j)
	if err != nil {
		return err
	}
	work := filepath.Join(dir, workFolder)
	if err := Write(filepath.Join(work, planFile), text); err != nil {
		return Explain(dir, err)
	}
	for _, name := range j.Replace {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := place(filepath.Join(draft, name), filepath.Join(dir, name)); err != nil {
			return Explain(filepath.Join(dir, name), err)
		}
	}
	for _, name := range j.Remove {
		// Whoever may make a file there may delete one.
		if err := os.WriteFile(standby(filepath.Join(dir, name)), nil, 0o666); err != nil {
			return Explain(filepath.Join(dir, name), err)
		}
	}
	j.syncFolders(dir)
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := rename(filepath.Join(work, planFile), filepath.Join(work, commitFile)); err != nil {
		return Explain(dir, err)
	}
	syncFolder(work)
	return nil
}

func place(from, path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return errors.New("a folder has that name; move it away")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if rename(from, standby(path)) == nil {
		return nil
	}
	return copyFile(from, standby(path)) // A subfolder may be on another disk.
}

// conclude completes a committed update, undoes any other, and clears the work
// folder of all but the lock. It may be stopped and called again at any point.
func conclude(dir string) error {
	work := filepath.Join(dir, workFolder)
	if err := follow(dir, commitFile, journal.apply); err != nil {
		return fmt.Errorf("%s is halfway through an update, which the next run or 'reproduce report' completes once this is put right: %w", dir, err)
	}
	if err := follow(dir, planFile, journal.undo); err != nil {
		return err
	}
	entries, _ := os.ReadDir(work)
	for _, entry := range entries {
		if name := entry.Name(); name != lockFile && name != holderFile {
			_ = os.RemoveAll(filepath.Join(work, name)) // Litter harms no result.
		}
	}
	return nil
}

// follow acts on the journal of this name, if there is one, and deletes it.
func follow(dir, name string, act func(j journal, dir string) error) error {
	path := filepath.Join(dir, workFolder, name)
	text, err := os.ReadFile(path)
	if err != nil {
		return unlessAbsent(err)
	}
	var j journal
	// The folder may be somebody else's, so its journal must not reach outside it.
	outside := func(name string) bool { return !filepath.IsLocal(name) }
	if json.Unmarshal(text, &j) != nil || slices.ContainsFunc(j.names(), outside) {
		return fmt.Errorf("%s is damaged; delete its folder, and run the whole experiment again", path)
	}
	if err := act(j, dir); err != nil {
		return err
	}
	return os.Remove(path)
}

func (j journal) names() []string { return slices.Concat(j.Replace, j.Remove) }

// apply takes a file without a standby to be done.
func (j journal) apply(dir string) error {
	for _, name := range j.Replace {
		path := filepath.Join(dir, name)
		if err := unlessAbsent(rename(standby(path), path)); err != nil {
			return Explain(path, err)
		}
	}
	for _, name := range j.Remove {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(standby(path)); err == nil {
			if err := unlessAbsent(os.Remove(path)); err != nil {
				return err
			}
			if err := os.Remove(standby(path)); err != nil {
				return err
			}
		}
		removeEmptyParents(dir, name)
	}
	j.syncFolders(dir)
	return nil
}

func (j journal) undo(dir string) error {
	for _, name := range j.names() {
		path := standby(filepath.Join(dir, name))
		if _, err := os.Lstat(path); err == nil {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
		removeEmptyParents(dir, name)
	}
	return nil
}

func removeEmptyParents(dir, name string) {
	for parent := filepath.Dir(name); parent != "."; parent = filepath.Dir(parent) {
		// Remove refuses a folder that holds anything, but would take a user's link to one.
		full := filepath.Join(dir, parent)
		if info, err := os.Lstat(full); err == nil && (!info.IsDir() || os.Remove(full) != nil) {
			return
		}
	}
}

// syncFolders keeps the steps in order across a power cut.
func (j journal) syncFolders(dir string) {
	done := map[string]bool{}
	for _, name := range j.names() {
		for parent := filepath.Dir(name); !done[parent]; parent = filepath.Dir(parent) {
			done[parent] = true
			syncFolder(filepath.Join(dir, parent))
		}
	}
}

// syncFolder does what it can: Windows and some file systems refuse.
func syncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_, _ = f.Sync(), f.Close()
	}
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
