package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/highorder/highorder/experiments/internal/work"
)

// workFolder holds the lock, the draft and the journal. It is there only
// during an update, or after one was killed.
const workFolder = ".publishing"

// Change is one update of a folder.
type Change struct {
	// Owned lists the files of the folder that Edit may read, replace or delete.
	// If it changes one that is not as it was written, the folder is kept as it was.
	Owned func(dir string) (Digests, error)
	// Inputs are files that must stay as they are, wherever they lie.
	Inputs []string
	Edit   func(*Draft) error
}

// Update makes the change to dir, which need not exist, when no other process
// is updating it. It tells log whom it waits for, and what it keeps. If ctx ends
// first, it returns at once and dir stays as it was.
func Update(ctx context.Context, dir string, log io.Writer, c Change) error {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(dir) //nolint:errcheck // It goes only if the update left it empty.
	}
	unlock, err := lock(ctx, dir, log)
	if err != nil {
		return err
	}
	defer unlock()
	if err := conclude(dir); err != nil {
		return err
	}
	d := &Draft{dir: dir, mirrored: map[string]fs.FileInfo{}}
	if err := d.prepare(ctx, c); err != nil {
		_ = conclude(dir) // The next update tries again.
		return err
	}
	if d.kept != "" {
		fmt.Fprintf(log, "kept in %s: %s\n", filepath.Join(dir, d.kept), d.Displaced)
	}
	return conclude(dir)
}

// prepare does all that takes time or space, and commits as its last step.
func (d *Draft) prepare(ctx context.Context, c Change) error {
	// A name of its own keeps an abandoned Edit out of any later draft.
	root, err := os.MkdirTemp(filepath.Join(d.dir, workFolder), draftPrefix)
	if err != nil {
		return Explain(d.dir, err)
	}
	d.Root = root
	j, err := work.Call(ctx, func(ctx context.Context) (journal, error) {
		defer func() {
			if ctx.Err() != nil {
				_, _ = os.RemoveAll(root), os.Remove(filepath.Dir(root))
			}
		}()
		return d.edit(c)
	})
	if err == nil {
		err = j.commit(ctx, d.dir, root)
	}
	if err != nil {
		return reworded{err, strings.NewReplacer(root, d.dir)}
	}
	return nil
}

// reworded names the folder's files in place of the draft's.
type reworded struct {
	error
	paths *strings.Replacer
}

func (e reworded) Error() string { return e.paths.Replace(e.error.Error()) }
func (e reworded) Unwrap() error { return e.error }

// Settle completes an update of dir that is committed but not yet all in place.
// If there is none, it writes nothing and takes no lock.
func Settle(dir string) error {
	if !committed(dir) {
		return nil
	}
	unlock, err := lock(context.Background(), dir, io.Discard)
	if err != nil {
		return fmt.Errorf("%s is halfway through an update; run 'reproduce report' on it, or on a copy, with the right to write there: %w", dir, err)
	}
	defer unlock()
	return conclude(dir)
}

// View calls read until no update of dir has overlapped with the call. witness
// names a file that is replaced whenever one that read needs is.
func View[V any](dir, witness string, read func() (V, error)) (V, error) {
	for {
		before, _ := os.Stat(filepath.Join(dir, witness))
		if err := Settle(dir); err != nil {
			var none V
			return none, err
		}
		value, err := read()
		if committed(dir) {
			continue
		}
		if after, _ := os.Stat(filepath.Join(dir, witness)); same(before, after) {
			return value, err
		}
	}
}

// same also compares dates, since a new file may be given a deleted one's number.
func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}

const (
	lockFile = "lock"
	// holderFile is apart from the lock, which Windows lets nobody else read.
	holderFile = "holder"
)

// lock waits until this process alone may update dir. unlock leaves no trace,
// unless another process is waiting or an update is unfinished.
func lock(ctx context.Context, dir string, log io.Writer) (unlock func(), err error) {
	work := filepath.Join(dir, workFolder)
	release, err := Await(ctx, func() (func(), error) { return tryLock(work) }, func() {
		fmt.Fprintf(log, "waiting for %s, which is writing to %s\n", holder(work), dir)
	})
	switch {
	case NoLocks(err):
		fmt.Fprintf(log, "%s cannot be locked (%v); going on, so let no other run write there at the same time\n", dir, err)
		release = func() {}
	case err != nil:
		return nil, cmp.Or(ctx.Err(), Explain(dir, err))
	}
	host, _ := os.Hostname()
	_ = os.WriteFile(filepath.Join(work, holderFile), fmt.Appendf(nil, "process %d on %s", os.Getpid(), host), 0o666)
	return func() {
		_ = os.Remove(filepath.Join(work, holderFile))
		release()
		_ = os.Remove(work)
	}, nil
}

func tryLock(work string) (release func(), err error) {
	if err := os.MkdirAll(filepath.Dir(work), 0o777); err != nil {
		return nil, err
	}
	if info, err := os.Lstat(work); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; move it away", work)
	}
	if err = os.Mkdir(work, 0o777); err == nil || errors.Is(err, fs.ErrExist) {
		release, err = Lock{Path: filepath.Join(work, lockFile)}.Try()
	}
	if errors.Is(err, fs.ErrNotExist) { // The last holder has just removed the folder.
		return nil, ErrHeld
	}
	return release, err
}

func holder(work string) string {
	if text, _ := os.ReadFile(filepath.Join(work, holderFile)); len(text) > 0 {
		return string(text)
	}
	return "another process"
}
