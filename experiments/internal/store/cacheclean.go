package store

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Kind is what an item is for.
type Kind int

// The kinds.
const (
	JobKind Kind = iota
	FeatureKind
	ModelKind
	CopyKind
	SubmissionKind
	LockKind
)

// State says whether an item is worth keeping.
type State int

// The states.
const (
	Usable State = iota
	OtherVersion
	Damaged
	// Leftover is what a killed run, or a Slurm submission that is over, has left.
	Leftover
)

// Item is a file, or a few that go together, known to be the cache's own.
type Item struct {
	Kind  Kind
	State State
	Bytes int64
	// InUse tells that a process may need the item, or is still writing it.
	InUse bool

	files []cacheFile
	// guard names the lock that its users hold.
	guard string
}

type cacheFile struct {
	name string // under the cache folder
	info fs.FileInfo
}

// heldBy reads the outcome of asking for the item's guard. Where locks do not
// work, what was written lately may be in use.
func (i Item) heldBy(locking error) bool {
	recent := !abandoned(i.files[0].info)
	if i.Kind != SubmissionKind && !recent && partialName.MatchString(i.files[0].info.Name()) {
		return false
	}
	return errors.Is(locking, ErrHeld) || locking != nil && recent
}

// CleanCache removes items of a Survey of dir, and returns those that went and those
// that are in use. A run that starts meanwhile waits for it. One item's failure
// does not stop the others; the first is returned.
func CleanCache(ctx context.Context, dir string, items []Item) (removed, kept []Item, err error) {
	guarded := map[string][]Item{}
	for _, item := range items {
		if item.InUse {
			kept = append(kept, item)
			continue
		}
		guarded[item.guard] = append(guarded[item.guard], item)
	}
	for guard, items := range guarded {
		release, locking := acquire(dir, cacheLock(dir, guard))
		for _, item := range items {
			if ctx.Err() != nil {
				break
			}
			if item.heldBy(locking) {
				kept = append(kept, item)
			} else if failed := item.remove(dir, locking == nil); failed == nil {
				removed = append(removed, item)
			} else {
				err = cmp.Or(err, failed)
			}
		}
		if locking == nil {
			release()
		}
	}
	return removed, kept, cmp.Or(ctx.Err(), err)
}

func (i Item) remove(dir string, locked bool) error {
	if i.Kind == LockKind && locked {
		return nil // Its file goes with the lock.
	}
	for _, f := range i.files {
		path := filepath.Join(dir, f.name)
		// A run may have replaced the file since the survey.
		if now, err := os.Lstat(path); err == nil && !now.ModTime().Equal(f.info.ModTime()) {
			continue
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		prune(dir, filepath.Dir(f.name))
	}
	return nil
}

// prune removes a folder and its parents while they are empty. Those directly
// in dir stay, since another process may be about to write there.
func prune(dir, name string) {
	for ; filepath.Dir(name) != "."; name = filepath.Dir(name) {
		path := filepath.Join(dir, name)
		if info, err := os.Lstat(path); err != nil || !info.IsDir() || os.Remove(path) != nil {
			return
		}
	}
}
