package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestEntriesAreRightOrKnownToBeDamaged(t *testing.T) {
	c := Jobs(t.TempDir(), "")
	if _, found, err := get(c, "abc"); found || err != nil {
		t.Fatalf("empty cache: found %v, %v", found, err)
	}
	put(t, c, "abc", "scores", nil)
	if got, found, err := get(c, "abc"); !found || err != nil || got != "scores" {
		t.Fatalf("Get = %q, %v, %v", got, found, err)
	}
	entry, err := os.ReadFile(filepath.Join(c.Folder(), "abc"))
	if err != nil {
		t.Fatal(err)
	}
	refused := func(key string, content []byte) bool {
		if err := os.WriteFile(filepath.Join(c.Folder(), key), content, 0o644); err != nil {
			t.Fatal(err)
		}
		_, found, err := get(c, key)
		return !found && err != nil
	}
	if !refused("other", entry) {
		t.Error("an entry was served under another key")
	}
	for i := range entry {
		flipped := slices.Clone(entry)
		flipped[i] ^= 1
		if !refused("abc", flipped) || !refused("abc", entry[:i]) {
			t.Fatalf("damage at byte %d went unnoticed", i)
		}
	}
}
