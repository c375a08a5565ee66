package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// PollEvery is how often to ask again for a lock that is held.
const PollEvery = 100 * time.Millisecond

// anyUse is the lock that every run shares, whatever its version.
const anyUse = "use"

func useOf(version string) string { return anyUse + "-" + version }

// TryClaim takes the right to make the entry under key, unless another process
// has it. A claim ends with its process. Where locks do not work every claim
// succeeds, which at worst does the same work twice.
func TryClaim(dir, key string) (release func(), free bool) {
	release, err := acquire(dir, cacheLock(dir, key))
	if err != nil {
		return func() {}, !errors.Is(err, ErrHeld)
	}
	return release, true
}

// UseCache keeps CleanCache from the entries of these versions, and from the copied data,
// until release is called. It waits for a CleanCache that is removing them.
func UseCache(ctx context.Context, dir string, versions ...string) (release func(), err error) {
	_, absent := os.Stat(dir)
	sweep(dir)
	var held []func()
	release = func() {
		for _, release := range held {
			release()
		}
		// A run that stored nothing leaves no cache behind.
		if entries, _ := os.ReadDir(dir); absent != nil && len(entries) == 1 && os.Remove(filepath.Join(dir, locksFolder)) == nil {
			_ = os.Remove(dir)
		}
	}
	names := []string{anyUse}
	for _, version := range versions {
		names = append(names, useOf(version))
	}
	for _, name := range names {
		l := cacheLock(dir, name)
		l.Shared = true
		free, err := await(ctx, dir, l, func() {})
		if err != nil {
			release()
			return nil, err
		}
		held = append(held, free)
	}
	return release, nil
}

func cacheLock(dir, name string) Lock {
	return Lock{Path: filepath.Join(dir, locksFolder, name+".lock"), Made: share}
}

// acquire fails with ErrHeld, or with the reason why locks do not work here.
func acquire(dir string, l Lock) (release func(), err error) {
	if err := MakeFolder(dir, locksFolder); err != nil {
		return nil, err
	}
	return l.Try()
}

// await is acquire, but waits. Where locks do not work it succeeds.
func await(ctx context.Context, dir string, l Lock, waiting func()) (release func(), err error) {
	if release, err = Await(ctx, func() (func(), error) { return acquire(dir, l) }, waiting); err != nil {
		return func() {}, ctx.Err()
	}
	return release, nil
}
