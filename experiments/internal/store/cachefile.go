package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// No writer leaves its file untouched for this long, unless it was killed.
const abandonedAfter = time.Hour

// partialName matches what writeFile calls a file until it is whole.
var partialName = regexp.MustCompile(`^.+\.[A-Z2-7]{26,}\.partial$`)

// writeFile replaces the file of that name under dir, atomically.
func writeFile(dir, name string, write func(io.Writer) error) error {
	path := filepath.Join(dir, name)
	err := MakeFolder(dir, filepath.Dir(name))
	if err == nil {
		err = replaceShared(path, write)
	}
	if err != nil {
		return Explain(path, err)
	}
	return nil
}

// PutFile writes a saved model, or a file that NoteCopies has named, into the cache folder dir.
func PutFile(dir, name string, content []byte) error {
	return writeFile(dir, name, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func replaceShared(path string, write func(io.Writer) error) error {
	f, err := os.Create(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()+".partial"))
	if err != nil {
		return err
	}
	share(f.Name())
	return Through(f, path, write)
}

// MakeFolder makes the folder of that name under the cache folder dir, open to
// all who may write to dir.
func MakeFolder(dir, name string) error {
	if name == "." {
		return os.MkdirAll(dir, 0o777)
	}
	if err := MakeFolder(dir, filepath.Dir(name)); err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	if err := os.Mkdir(path, 0o777); err != nil {
		return os.MkdirAll(path, 0o777) // It passes if the folder is there.
	}
	share(path)
	return nil
}

// sweep removes what killed runs left half written. Failing costs only space.
func sweep(dir string) {
	for _, folder := range []string{jobsFolder, featuresFolder, modelsFolder, copiesFolder} {
		entries, _ := os.ReadDir(filepath.Join(dir, folder))
		for _, e := range entries {
			if !partialName.MatchString(e.Name()) {
				continue
			}
			if info, err := e.Info(); err == nil && abandoned(info) {
				_ = os.Remove(filepath.Join(dir, folder, e.Name()))
			}
		}
	}
}

func abandoned(info fs.FileInfo) bool { return time.Since(info.ModTime()) > abandonedAfter }

// NoteCopies records that the files of these names under dir are about to be
// put there. Data has no mark of its own, and the cache folder may be one of
// the user's, so CleanCache removes no data without such a receipt.
func NoteCopies(dir string, names []string) error {
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = filepath.ToSlash(name)
	}
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", names)))
	return writeEntry(dir, filepath.Join(copiesFolder, key), "", func(w io.Writer) error { return gob.NewEncoder(w).Encode(names) })
}

// readReceipt returns no names if the receipt is damaged.
func readReceipt(path string) (names []string) {
	if found, _ := readEntry(path, func(r io.Reader) error { return gob.NewDecoder(r).Decode(&names) }); !found {
		return nil
	}
	for i, name := range names {
		names[i] = filepath.FromSlash(name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !filepath.IsLocal(name) })
}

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
