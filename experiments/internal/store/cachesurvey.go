package store

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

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
