package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const ourCode, ourFeatures, otherCode = "c1", "f1", "other"

func key(digit string) string { return strings.Repeat(digit, 64) }

func mustAll(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// stocked returns a cache with an item of every sort, and the state of each file.
func stocked(t *testing.T) (Survey, map[string]State) {
	dir := t.TempDir()
	ours, others := Jobs(dir, ourCode), Jobs(dir, otherCode)
	mustAll(t,
		ours.Put(key("1"), anyJob), PutFile(dir, ModelName(key("1")), []byte("model")),
		others.Put(key("2"), anyJob), PutFile(dir, ModelName(key("2")), []byte("model")),
		ours.Put(key("3"), anyJob), os.Truncate(filepath.Join(ours.Folder(), key("3")), 40),
		ours.Put(key("4"), anyJob), PutFile(dir, ModelName(key("4")), []byte("torn")),
		PutFile(dir, ModelName(key("5")), []byte("model")),
		NoteCopies(dir, []string{"data/set/copy"}), PutFile(dir, "data/set/copy", nil),
	)
	put(t, Features(dir, ourFeatures), "gram-"+key("1"), "x", nil)
	put(t, Features(dir, otherCode), "gram-"+key("2"), "x", nil)
	plant(t, dir, "jobs/"+partial, "half")
	plant(t, dir, "locks/"+key("6")+".lock", "")
	plant(t, dir, "slurm/over/0.log", "log")
	receipts := filesUnder(t, filepath.Join(dir, copiesFolder))
	s := Survey{
		Dir: dir, Code: ourCode, Features: ourFeatures, Submissions: []Submission{{Name: "slurm/over"}},
		IntactModel: func(file []byte) bool { return bytes.Equal(file, []byte("model")) },
	}
	return s, map[string]State{
		"jobs/" + key("1"): Usable, "models/" + key("1"): Usable,
		"jobs/" + key("2"): OtherVersion, "models/" + key("2"): OtherVersion,
		"jobs/" + key("3"): Damaged,
		"jobs/" + key("4"): Usable, "models/" + key("4"): Damaged,
		"models/" + key("5"):        Leftover,
		"features/gram-" + key("1"): Usable, "features/gram-" + key("2"): OtherVersion,
		"data/set/copy": Usable, "copies/" + receipts[0]: Usable,
		"jobs/" + partial: Leftover, "locks/" + key("6") + ".lock": Leftover, "slurm/over/0.log": Leftover,
	}
}

func filesUnder(t *testing.T, dir string) (names []string) {
	t.Helper()
	mustAll(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	slices.Sort(names)
	return names
}

func itemsOf(t *testing.T, s Survey) []Item {
	t.Helper()
	items, err := s.Items(t.Context())
	mustAll(t, err)
	return items
}

// wantCleaned cleans the items, after which just these files must be left.
func wantCleaned(t *testing.T, dir string, items []Item, left ...string) {
	t.Helper()
	_, _, err := CleanCache(t.Context(), dir, items)
	if slices.Sort(left); err != nil || !slices.Equal(filesUnder(t, dir), left) {
		t.Errorf("Clean = %v, and left\n%q, want\n%q", err, filesUnder(t, dir), left)
	}
}

func TestSurveyJudgesEveryFileAndChangesNone(t *testing.T) {
	s, want := stocked(t)
	before := filesUnder(t, s.Dir)
	for _, item := range itemsOf(t, s) {
		for _, f := range item.files {
			name := filepath.ToSlash(f.name)
			if state, known := want[name]; !known || item.State != state || item.InUse {
				t.Errorf("%s: state %d, want %d; in use: %v", name, item.State, state, item.InUse)
			}
			delete(want, name)
		}
	}
	if len(want) > 0 || !slices.Equal(filesUnder(t, s.Dir), before) {
		t.Errorf("the survey missed %v, and left %q", want, filesUnder(t, s.Dir))
	}
}

func TestCleanLeavesAUsersFiles(t *testing.T) {
	s, _ := stocked(t)
	own := []string{
		"notes.txt", "jobs/notes.txt", "jobs/mine.partial", "jobs/" + key("a"), "jobs/sub/" + key("b"), "features/gram-" + key("a"),
		"models/" + key("a"), "copies/" + key("a"), "locks/use-a.lock", "data/set/mine", "slurm/mine/0.log",
	}
	for _, name := range own {
		plant(t, s.Dir, name, "my own\n")
	}
	outside := plant(t, t.TempDir(), "outside", "")
	escape, err := filepath.Rel(s.Dir, outside)
	mustAll(t, err, NoteCopies(s.Dir, []string{escape, outside}))
	if link := "jobs/" + key("c"); os.Symlink(key("1"), filepath.Join(s.Dir, link)) == nil {
		own = append(own, link)
	}
	wantCleaned(t, s.Dir, itemsOf(t, s), own...)
	if !exists(outside, "") {
		t.Error("a receipt led out of the cache")
	}
}

func TestCleanLeavesWhatARunHolds(t *testing.T) {
	for _, startsLate := range []bool{false, true} { // before the survey, or after
		s, states := stocked(t)
		items := itemsOf(t, s)
		release := use(t, s.Dir, ourCode, ourFeatures)
		unclaim, _ := TryClaim(s.Dir, key("6"))
		if !startsLate {
			items = itemsOf(t, s)
		}
		left := []string{"locks/use.lock", "locks/use-c1.lock", "locks/use-f1.lock"}
		for name, state := range states {
			if state != OtherVersion {
				left = append(left, name)
			}
		}
		wantCleaned(t, s.Dir, items, left...)
		unclaim()
		release()
		wantCleaned(t, s.Dir, itemsOf(t, s))
	}
}

func TestCleanLeavesWhatAQueuedTaskNeeds(t *testing.T) {
	s, _ := stocked(t)
	left := slices.DeleteFunc(filesUnder(t, s.Dir), func(name string) bool { return strings.HasPrefix(name, "locks/") })
	s.Submissions[0].Needed, s.Submissions[0].Queued = true, true
	wantCleaned(t, s.Dir, itemsOf(t, s), left...)
}

func TestCleanLeavesAnEntryThatWasMadeAgain(t *testing.T) {
	s, _ := stocked(t)
	items, name, later := itemsOf(t, s), "jobs/"+key("3"), time.Now().Add(time.Minute)
	mustAll(t, Jobs(s.Dir, ourCode).Put(key("3"), anyJob), os.Chtimes(filepath.Join(s.Dir, name), later, later))
	wantCleaned(t, s.Dir, items, name)
}

func TestAClaimHasOneHolder(t *testing.T) {
	c := Features(t.TempDir(), "")
	release, free := TryClaim(c.dir, "k")
	ctx, giveUp := context.WithCancel(t.Context())
	if _, err := c.Claim(ctx, "k", giveUp); !free || !errors.Is(err, context.Canceled) {
		t.Fatalf("the first claim is free: %v; the second gives %v", free, err)
	}
	release, err := c.Claim(t.Context(), "k", release)
	mustAll(t, err)
	if release(); filesUnder(t, c.dir) != nil {
		t.Errorf("the claims left %q", filesUnder(t, c.dir))
	}
}

func anyJob(w io.Writer) error {
	_, err := io.WriteString(w, strings.Repeat("job", 30))
	return err
}
