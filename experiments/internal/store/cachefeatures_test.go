package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func put(t *testing.T, c Shelf, key, text string, fault error) {
	t.Helper()
	err := c.Put(key, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, fault)
	})
	if !errors.Is(err, fault) {
		t.Fatalf("Put = %v, want %v", err, fault)
	}
}

func get(c Shelf, key string) (text string, found bool, err error) {
	found, err = c.Get(key, func(r io.Reader) error {
		content, err := io.ReadAll(r)
		text = string(content)
		return err
	})
	return text, found, err
}

func TestAFailedPutLeavesTheOldEntry(t *testing.T) {
	c := Features(t.TempDir(), "")
	if _, found, err := get(c, "k"); found || err != nil || c.Has("k") {
		t.Errorf("an empty store: found %v, %v", found, err)
	}
	put(t, c, "k", "old", nil)
	put(t, c, "k", "new", io.ErrShortWrite)
	files, _ := os.ReadDir(c.Folder())
	if text, found, err := get(c, "k"); text != "old" || !found || err != nil || !c.Has("k") || len(files) != 1 {
		t.Errorf("got %q, %v, %v, and the files %v", text, found, err, files)
	}
}

func TestADamagedStreamIsNeverRead(t *testing.T) {
	c := Features(t.TempDir(), "")
	put(t, c, "k", "content", nil)
	entry, _ := os.ReadFile(filepath.Join(c.Folder(), "k"))
	for _, damage := range []struct {
		key   string
		entry []byte
	}{
		{"k", nil}, {"k", entry[:len(entry)-1]}, {"k", slices.Concat(entry, []byte{0})},
		{"k", slices.Concat([]byte("C"), entry[1:])}, {"renamed", entry},
	} {
		if err := os.WriteFile(filepath.Join(c.Folder(), damage.key), damage.entry, 0o600); err != nil {
			t.Fatal(err)
		}
		if text, found, err := get(c, damage.key); text != "" || found || err == nil {
			t.Errorf("%q under %s: got %q, %v, %v", damage.entry, damage.key, text, found, err)
		}
	}
}

func TestOnlyAbandonedFilesAreSwept(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-2*abandonedAfter)
	stays := map[string]bool{
		"features/entry": true, "features/mine.partial": true,
		"features/" + partial: false, "jobs/" + partial: false, "models/" + partial: false,
	}
	for name := range stays {
		if err := os.Chtimes(plant(t, dir, name, ""), old, old); err != nil {
			t.Fatal(err)
		}
	}
	plant(t, dir, "jobs/.live"+partial, "")
	stays["jobs/.live"+partial] = true
	use(t, dir)()
	for name, want := range stays {
		if exists(dir, name) != want {
			t.Errorf("%s should stay: %v", name, want)
		}
	}
}

const partial = ".key.ABCDEFGHIJKLMNOPQRSTUVWXYZ.partial"

func plant(t *testing.T, dir, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func use(t *testing.T, dir string, versions ...string) (release func()) {
	t.Helper()
	release, err := UseCache(t.Context(), dir, versions...)
	if err != nil {
		t.Fatal(err)
	}
	return release
}
