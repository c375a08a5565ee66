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
)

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
