package store

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Kind is what an item is for.
type Kind int

// The kinds.
const (
	JobKind Kind = iota
	FeatureKind
	ModelKind
	CopyKind
	SubmissionKind
	LockKind
)

// State says whether an item is worth keeping.
type State int

// The states.
const (
	Usable State = iota
	OtherVersion
	Damaged
	// Leftover is what a killed run, or a Slurm submission that is over, has left.
	Leftover
)

// Item is a file, or a few that go together, known to be the cache's own.
type Item struct {
	Kind  Kind
	State State
	Bytes int64
	// InUse tells that a process may need the item, or is still writing it.
	InUse bool

	files []cacheFile
	// guard names the lock that its users hold.
	guard string
}

type cacheFile struct {
	name string // under the cache folder
	info fs.FileInfo
}

// heldBy reads the outcome of asking for the item's guard. Where locks do not
// work, what was written lately may be in use.
func (i Item) heldBy(locking error) bool {
	recent := !abandoned(i.files[0].info)
	if i.Kind != SubmissionKind && !recent && partialName.MatchString(i.files[0].info.Name()) {
		return false
	}
	return errors.Is(locking, ErrHeld) || locking != nil && recent
}

// CleanCache removes items of a Survey of dir, and returns those that went and those
// that are in use. A run that starts meanwhile waits for it. One item's failure
// does not stop the others; the first is returned.
func CleanCache(ctx context.Context, dir string, items []Item) (removed, kept []Item, err error) {
	guarded := map[string][]Item{}
	for _, item := range items {
		if item.InUse {
			kept = append(kept, item)
			continue
		}
		guarded[item.guard] = append(guarded[item.guard], item)
	}
	for guard, items := range guarded {
		release, locking := acquire(dir, cacheLock(dir, guard))
		for _, item := range items {
			if ctx.Err() != nil {
				break
			}
			if item.heldBy(locking) {
				kept = append(kept, item)
			} else if failed := item.remove(dir, locking == nil); failed == nil {
				removed = append(removed, item)
			} else {
				err = cmp.Or(err, failed)
			}
		}
		if locking == nil {
			release()
		}
	}
	return removed, kept, cmp.Or(ctx.Err(), err)
}

func (i Item) remove(dir string, locked bool) error {
	if i.Kind == LockKind && locked {
		return nil // Its file goes with the lock.
	}
	for _, f := range i.files {
		path := filepath.Join(dir, f.name)
		// A run may have replaced the file since the survey.
		if now, err := os.Lstat(path); err == nil && !now.ModTime().Equal(f.info.ModTime()) {
			continue
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		prune(dir, filepath.Dir(f.name))
	}
	return nil
}

// prune removes a folder and its parents while they are empty. Those directly
// in dir stay, since another process may be about to write there.
func prune(dir, name string) {
	for ; filepath.Dir(name) != "."; name = filepath.Dir(name) {
		path := filepath.Join(dir, name)
		if info, err := os.Lstat(path); err != nil || !info.IsDir() || os.Remove(path) != nil {
			return
		}
	}
}

// Survey looks at a cache on behalf of one build.
type Survey struct {
	Dir string
	// Code and Features are the versions of the build's jobs and features.
	Code, Features string
	// IntactModel checks the file of a saved model.
	IntactModel func([]byte) bool
	// Submissions are the folders that runs on Slurm have made.
	Submissions []Submission
}

// Submission is one that belongs to a Slurm submission.
type Submission struct {
	Name string // under the cache folder
	// Needed keeps the folder. Queued keeps every entry too, for its tasks to read.
	Needed, Queued bool
}

var (
	jobName     = regexp.MustCompile(`^[0-9a-f]{64}$`)
	featureName = regexp.MustCompile(`^[a-z]+-[0-9a-f]{64}$`)
	lockName    = regexp.MustCompile(`^(use|use-[0-9a-z]*|([a-z]+-)?[0-9a-f]{64})\.lock$`)
	versionName = regexp.MustCompile(`^[0-9a-z]{0,64}$`)
)

// Items lists the cache's own files, and changes nothing. A name alone is no
// proof, since the folder may be one of the user's: the content must tell too.
func (s Survey) Items(ctx context.Context) ([]Item, error) {
	items, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	probes := map[string]error{}
	for i, item := range items {
		if _, known := probes[item.guard]; !known {
			probes[item.guard] = cacheLock(s.Dir, item.guard).Probe()
		}
		items[i].InUse = item.InUse || item.heldBy(probes[item.guard])
	}
	return items, nil
}

func (s Survey) list(ctx context.Context) (items []Item, err error) {
	versions, copied := map[string]Item{}, map[string]bool{}
	for _, store := range []struct {
		folder string
		kind   Kind
		names  *regexp.Regexp
		judge  func(Item) (Item, bool)
	}{
		{jobsFolder, JobKind, jobName, func(i Item) (Item, bool) {
			i, ours := s.entry(i, s.Code)
			if ours {
				versions[i.files[0].info.Name()] = i
			}
			return i, ours
		}},
		{featuresFolder, FeatureKind, featureName, func(i Item) (Item, bool) { return s.entry(i, s.Features) }},
		{modelsFolder, ModelKind, jobName, func(i Item) (Item, bool) { return s.model(i, versions) }},
		{copiesFolder, CopyKind, jobName, func(i Item) (Item, bool) { return s.copies(i, copied) }},
		{locksFolder, LockKind, lockName, func(i Item) (Item, bool) {
			i.State, i.guard = Leftover, strings.TrimSuffix(i.files[0].info.Name(), ".lock")
			return i, i.Bytes == 0
		}},
	} {
		files, err := s.filesIn(store.folder)
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			item := Item{Kind: store.kind, State: Leftover, Bytes: f.info.Size(), files: []cacheFile{f}, guard: anyUse}
			ours := partialName.MatchString(f.info.Name())
			if store.names.MatchString(f.info.Name()) {
				item, ours = store.judge(item)
			}
			if ours {
				items = append(items, item)
			}
		}
	}
	return s.withSubmissions(items)
}

// filesIn leaves out folders and links, of which the cache makes none there.
func (s Survey) filesIn(folder string) (files []cacheFile, err error) {
	if info, err := os.Stat(filepath.Join(s.Dir, folder)); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, nil
	}
	entries, err := os.ReadDir(filepath.Join(s.Dir, folder))
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() { // It may have gone since.
			files = append(files, cacheFile{filepath.Join(folder, e.Name()), info})
		}
	}
	return files, err
}

// entry judges a job, a feature or a receipt.
func (s Survey) entry(i Item, current string) (_ Item, ours bool) {
	f, err := os.Open(filepath.Join(s.Dir, i.files[0].name))
	if err != nil {
		return i, false
	}
	defer f.Close() //nolint:errcheck // it is only read
	line, unended := bufio.NewReaderSize(f, 128).ReadSlice('\n')
	version, marked := strings.CutPrefix(strings.TrimSuffix(string(line), "\n"), magic)
	switch {
	case !marked && !strings.HasPrefix(magic, string(line)):
		return i, false
	case !marked || unended != nil || !versionName.MatchString(version):
		i.State, i.guard = Damaged, useOf(current)
	case version != current:
		i.State, i.guard = OtherVersion, useOf(version)
	default:
		i.State, i.guard = Usable, useOf(version)
		if _, ok := verify(f); !ok {
			i.State = Damaged
		}
	}
	return i, true
}

// model goes by the entry of the model's job, without which it is never used.
func (s Survey) model(i Item, jobs map[string]Item) (_ Item, ours bool) {
	job, known := jobs[i.files[0].info.Name()]
	if known {
		if i.State, i.guard = job.State, job.guard; job.State != Usable {
			return i, true
		}
	}
	content, err := os.ReadFile(filepath.Join(s.Dir, i.files[0].name))
	intact := err == nil && s.IntactModel(content)
	if known && !intact {
		i.State = Damaged
	}
	return i, err == nil && (known || intact)
}

// copies joins a receipt and its files. The receipt comes last, so that it
// outlasts a removal that fails.
func (s Survey) copies(i Item, seen map[string]bool) (_ Item, ours bool) {
	i, ours = s.entry(i, "")
	i.guard = anyUse
	var files []cacheFile
	for _, name := range readReceipt(filepath.Join(s.Dir, i.files[0].name)) {
		if info, err := os.Lstat(filepath.Join(s.Dir, name)); err == nil && info.Mode().IsRegular() && !seen[name] {
			seen[name], files, i.Bytes = true, append(files, cacheFile{name, info}), i.Bytes+info.Size()
		}
	}
	if i.files = append(files, i.files...); files == nil && i.State == Usable {
		i.State = Leftover
	}
	return i, ours
}

func (s Survey) withSubmissions(items []Item) ([]Item, error) {
	queued := false
	for _, folder := range s.Submissions {
		files, err := s.filesIn(folder.Name)
		if err != nil {
			return nil, err
		}
		item := Item{Kind: SubmissionKind, State: Leftover, InUse: folder.Needed, files: files, guard: anyUse}
		for _, f := range files {
			item.Bytes += f.info.Size()
		}
		if queued = queued || folder.Queued; files != nil {
			items = append(items, item)
		}
	}
	for i, item := range items {
		items[i].InUse = item.InUse || queued && item.Kind != SubmissionKind && item.Kind != LockKind
	}
	return items, nil
}
