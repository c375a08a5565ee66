package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/gofrs/flock"
)

// pause is the time between two tries.
const pause = 50 * time.Millisecond

// ErrHeld tells that asking again may succeed.
var ErrHeld = errors.New("another process holds the lock")

// NoLocks tells that the file system has no locks.
func NoLocks(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK)
}

// Lock lets processes take turns. Its file exists only while it is held, in a
// folder that must exist. The system frees the lock of a process that dies.
type Lock struct {
	Path string
	// Shared lets others hold it too, if they ask likewise.
	Shared bool
	// Made, unless nil, is called with the path of a file that Try has made.
	Made func(path string)
}

// Try takes the lock without waiting.
func (f Lock) Try() (release func(), err error) {
	// A lock on a file that its last holder has just removed locks nothing.
	for range 100 {
		made, err := f.create()
		if err != nil {
			return nil, err
		}
		l, err := f.tryExisting()
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			if made && !errors.Is(err, ErrHeld) {
				_ = os.Remove(f.Path)
			}
			return nil, err
		case inPlace(l):
			return func() { f.release(l) }, nil
		}
		_ = l.Unlock()
	}
	return nil, errors.New("the lock file keeps changing")
}

// Probe returns what Try would, but makes no file and keeps no lock.
func (f Lock) Probe() error {
	l, err := f.tryExisting()
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return l.Unlock()
}

// Await calls try for as long as it fails with ErrHeld. It calls waiting once,
// when the wait has become long enough to be worth a word.
func Await(ctx context.Context, try func() (release func(), err error), waiting func()) (release func(), err error) {
	const quietTries = 5
	tries := 0
	return backoff.Retry(ctx, func() (func(), error) {
		release, err := try()
		if !errors.Is(err, ErrHeld) {
			return release, backoff.Permanent(err)
		}
		if tries++; tries == quietTries {
			waiting()
		}
		return nil, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(pause)), backoff.WithMaxElapsedTime(0))
}

func (f Lock) create() (made bool, err error) {
	file, err := os.OpenFile(f.Path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if f.Made != nil {
		f.Made(f.Path)
	}
	return true, file.Close()
}

func (f Lock) tryExisting() (*flock.Flock, error) {
	try := (*flock.Flock).TryLock
	if f.Shared {
		try = (*flock.Flock).TryRLock
	}
	l := flock.New(f.Path, flock.SetFlag(os.O_RDWR)) // NFS locks only what is open for writing.
	locked, err := try(l)
	if errors.Is(err, fs.ErrPermission) { // It is another user's.
		l = flock.New(f.Path, flock.SetFlag(os.O_RDONLY))
		locked, err = try(l)
	}
	if err == nil && !locked {
		err = ErrHeld
	}
	return l, err
}

func inPlace(l *flock.Flock) bool {
	held, err := l.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(l.Path())
	return err == nil && os.SameFile(held, named)
}

// release ignores errors: the lock ends with the process, and a file that stays does no harm.
func (f Lock) release(l *flock.Flock) {
	switch {
	case f.Shared: // The last holder takes the file away.
		_, f.Shared = l.Unlock(), false
		if release, err := f.Try(); err == nil {
			release()
		}
	case runtime.GOOS == "windows": // It removes no file that anybody has open.
		_, _ = l.Unlock(), os.Remove(f.Path)
	default:
		_, _ = os.Remove(f.Path), l.Unlock()
	}
}
