package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree maps files to their content, and folders, with a slash, to nothing.
type tree map[string]string

var (
	before   = tree{"a": "old", "same": "same", "mine": "mine", "gone/": "", "gone/deep/": "", "gone/deep/b": "old", "kept/": "", "kept/c": "old"}
	after    = tree{"a": "new", "same": "same", "mine": "mine", "made/": "", "made/deep/": "", "made/deep/d": "new", "kept/": "", "kept/c": "new"}
	noChange = Change{Owned: change.Owned, Edit: func(*Draft) error { return nil }}
	change   = Change{
		Owned: func(string) (Digests, error) {
			old := Digest([]byte("old"))
			return Digests{"a": old, "same": "", "absent": old, "gone/deep/b": old, "kept/c": old}, nil
		},
		Edit: func(d *Draft) error {
			draft := d.Root
			err := os.Remove(filepath.Join(draft, "gone/deep/b"))
			for _, name := range []string{"a", "kept/c", "made/deep/d"} {
				err = errors.Join(err, Write(filepath.Join(draft, name), []byte("new")))
			}
			return err
		},
	}
)

func planted(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range before {
		if text != "" {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		}
	}
	return dir
}

func wantTree(t *testing.T, dir string, want tree) {
	t.Helper()
	got := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text, err := os.ReadFile(filepath.Join(dir, name))
			got[name] = string(text)
			return err
		}
		got[name+"/"] = ""
		return err
	}))
	if delete(got, "./"); !maps.Equal(got, want) {
		t.Errorf("the folder holds\n%v\nwant\n%v", got, want)
	}
}

func TestUpdateThroughALink(t *testing.T) {
	dir, link := planted(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	must(t, Update(t.Context(), link, io.Discard, change))
	wantTree(t, dir, after)
	_, err := os.Readlink(link)
	must(t, err)
}

func TestFailureChangesNothing(t *testing.T) {
	for want, end := range map[string]func(draft string, cancel func()) error{
		"DIR is bad":         func(draft string, _ func()) error { return errors.New(draft + " is bad") },
		"panic: bug":         func(string, func()) error { panic("bug") },
		"context canceled":   func(_ string, cancel func()) error { cancel(); return nil },
		"zone is in the way": func(draft string, _ func()) error { return Write(filepath.Join(draft, "zone"), nil) },
	} {
		dir := planted(t)
		must(t, os.Mkdir(filepath.Join(dir, "zone"), 0o777))
		ctx, cancel := context.WithCancel(t.Context())
		err := Update(ctx, dir, io.Discard, Change{Owned: change.Owned, Edit: func(d *Draft) error {
			return errors.Join(change.Edit(d), end(d.Root, cancel))
		}})
		if cancel(); err == nil || !strings.Contains(err.Error(), strings.ReplaceAll(want, "DIR", dir)) {
			t.Errorf("got %v, want %q", err, want)
		}
		must(t, os.Remove(filepath.Join(dir, "zone")))
		must(t, Update(t.Context(), dir, io.Discard, noChange))
		wantTree(t, dir, before)
	}
}

// killed leaves a folder as a process does that dies just after its commit.
func killed(t *testing.T) string {
	dir := planted(t)
	must(t, os.Mkdir(filepath.Join(dir, workFolder), 0o777))
	must(t, (&Draft{dir: dir, mirrored: map[string]fs.FileInfo{}}).prepare(t.Context(), change))
	return dir
}

func TestReaderCompletesACommitFromEveryStep(t *testing.T) {
	replace := func(name string) func(dir string) error {
		return func(dir string) error { return os.Rename(standby(filepath.Join(dir, name)), filepath.Join(dir, name)) }
	}
	remove := func(name string) func(dir string) error {
		return func(dir string) error { return os.Remove(filepath.Join(dir, name)) }
	}
	steps := []func(dir string) error{
		replace("a"), replace("kept/c"), replace("made/deep/d"), remove("gone/deep/b"), remove(standby("gone/deep/b")), remove("gone/deep"), remove("gone"),
	}
	for n := range len(steps) + 1 {
		dir := killed(t)
		for _, step := range steps[:n] {
			must(t, step(dir))
		}
		must(t, Settle(dir))
		wantTree(t, dir, after)
	}
}

func TestWriterUndoesWhatWasNotCommitted(t *testing.T) {
	dir := killed(t)
	must(t, os.Rename(filepath.Join(dir, workFolder, commitFile), filepath.Join(dir, workFolder, planFile)))
	must(t, Settle(dir))
	must(t, Update(t.Context(), dir, io.Discard, noChange))
	wantTree(t, dir, before)
}

func TestJournalCannotReachOutside(t *testing.T) {
	dir := killed(t)
	must(t, os.WriteFile(filepath.Join(dir, workFolder, commitFile), []byte(`{"remove": ["../x"]}`), 0o666))
	if err := Settle(dir); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestWritersTakeTurnsAndReadersSeeNoMix(t *testing.T) {
	const writers, rounds = 3, 5
	dir, names := filepath.Join(t.TempDir(), "new"), []string{"a", "b", "c"}
	counts := func(dir string) (all []int) {
		for _, name := range names {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			n, _ := strconv.Atoi(string(text))
			all = append(all, n)
		}
		return slices.Compact(all)
	}
	owned := func(dir string) (Digests, error) {
		digest := digestOf(filepath.Join(dir, "a"))
		return Digests{"a": digest, "b": digest, "c": digest}, nil
	}
	count := Change{Owned: owned, Edit: func(d *Draft) (err error) {
		draft := d.Root
		next := fmt.Append(nil, counts(draft)[0]+1)
		for _, name := range names {
			err = errors.Join(err, Write(filepath.Join(draft, name), next))
		}
		return err
	}}
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for range rounds {
				if err := Update(t.Context(), dir, io.Discard, count); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writing, ended := context.WithCancel(t.Context())
	go func() { group.Wait(); ended() }()
	for writing.Err() == nil {
		if seen, err := View(dir, "b", func() ([]int, error) { return counts(dir), nil }); err != nil || len(seen) != 1 {
			t.Errorf("a reader saw %v, %v", seen, err)
		}
	}
	total := strconv.Itoa(writers * rounds)
	wantTree(t, dir, tree{"a": total, "b": total, "c": total})
}
