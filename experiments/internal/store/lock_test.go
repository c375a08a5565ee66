package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func take(t *testing.T, f Lock) (release func()) {
	t.Helper()
	release, err := f.Try()
	if err != nil {
		t.Fatal(err)
	}
	return release
}

func TestTheLastHolderFreesTheLockAndRemovesItsFile(t *testing.T) {
	alone := Lock{Path: filepath.Join(t.TempDir(), "lock")}
	shared := Lock{Path: alone.Path, Shared: true}
	for _, release := range []func(){take(t, shared), take(t, shared)} {
		if _, err := alone.Try(); !errors.Is(err, ErrHeld) || !errors.Is(alone.Probe(), ErrHeld) {
			t.Errorf("got %v while it is shared", err)
		}
		release()
	}
	if err := alone.Probe(); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(alone.Path); err == nil {
		t.Error("the file stays")
	}
}

func TestAwaitEndsWithTheHolderOrTheContext(t *testing.T) {
	f := Lock{Path: filepath.Join(t.TempDir(), "lock")}
	release, err := Await(t.Context(), f.Try, take(t, f))
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Await(ctx, f.Try, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyALackOfLocksIsUnsupported(t *testing.T) {
	for errno, want := range map[syscall.Errno]bool{syscall.ENOLCK: true, syscall.ENOSYS: true, syscall.EOPNOTSUPP: true, syscall.EACCES: false, syscall.ENOSPC: false} {
		if NoLocks(errno) != want {
			t.Errorf("%v: want %t", errno, want)
		}
	}
}
