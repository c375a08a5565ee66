package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/store"
)

// WorkFolder holds the locks and the unfinished work of a data root.
const WorkFolder = ".downloads"

// install completes s in the first of roots that can be written to, and returns
// that root. The parts gather in the work folder, where they outlast a failure,
// so a loader never meets half a data set.
func (s Supply) install(ctx context.Context, env Env, roots []string) (string, error) {
	root, err := firstWritable(roots)
	if err != nil {
		return "", err
	}
	work := filepath.Join(root, WorkFolder, s.Name)
	lock := store.Lock{Path: work + ".lock"}
	release, err := store.Await(ctx, lock.Try, func() { env.Logf("waiting for another download or unpacking of %s", s.Name) })
	if err != nil {
		return "", fmt.Errorf("locking %s: %w", lock.Path, err)
	}
	defer release()

	ready := filepath.Join(work, "ready")
	if err := os.MkdirAll(ready, 0o777); err != nil {
		return "", err
	}
	lacking := slices.DeleteFunc(slices.Clone(s.Parts), func(p Part) bool { return Occupied(p.in(root)) || Occupied(p.in(ready)) })
	s.announce(env, lacking, root)
	for _, p := range lacking {
		if err := p.prepare(ctx, env, filepath.Join(work, p.Name+".part"), p.in(ready)); err != nil {
			return "", err
		}
	}
	if root != env.Root {
		if err := noteCopies(env.Cache, ready, root); err != nil {
			return "", err
		}
	}
	if err := moveInto(ready, root); err != nil {
		return "", err
	}
	return root, os.RemoveAll(work)
}

// noteCopies tells the cache which files moveInto will add to its folder root.
func noteCopies(cacheDir, ready, root string) error {
	var names []string
	err := fs.WalkDir(os.DirFS(ready), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, absent := os.Lstat(filepath.Join(root, name)); err == nil && !entry.IsDir() && absent != nil {
			names = append(names, filepath.Join(filepath.Base(root), name))
		}
		return err
	})
	if err != nil {
		return err
	}
	return store.NoteCopies(cacheDir, names)
}

func firstWritable(roots []string) (root string, err error) {
	for _, root = range roots {
		work := filepath.Join(root, WorkFolder)
		if err = os.MkdirAll(work, 0o777); err != nil {
			continue
		}
		var probe string
		if probe, err = os.MkdirTemp(work, "probe"); err == nil {
			return root, os.Remove(probe)
		}
	}
	cause := fmt.Sprintf("cannot write here (%v)", errors.Unwrap(err))
	return "", &input.Error{File: root, Cause: cause, Remedy: "choose another folder with -data"}
}

func (s Supply) announce(env Env, lacking []Part, root string) {
	var size int64
	for _, p := range lacking {
		if env.mayDownload() && p.ByHand(env.Root) == "" {
			size += p.Size
		}
	}
	if size > 0 {
		env.Logf("fetching %s (%s): about %s, into %s", s.Name, s.Title, Bytes(size), root)
		env.Logf("credit and terms: %s", s.Terms)
	}
}

// ByHand returns the user's own copy of the published file, or "".
func (p Part) ByHand(root string) string {
	for _, dir := range Folders(root, path.Dir(p.Target), ".") {
		if file := FindFile(dir, []string{p.Name}); file != "" {
			return file
		}
	}
	return ""
}

// prepare makes target from the user's copy of p, or else from a download to partial.
func (p Part) prepare(ctx context.Context, env Env, partial, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	if own := p.ByHand(env.Root); own != "" {
		return p.adopt(ctx, env, own, target)
	}
	if !env.mayDownload() || len(p.URLs) == 0 {
		return fmt.Errorf("%s is needed too", p.Name)
	}
	request := Request{File: p.File, Path: partial, Log: func(line string) { env.Logf("%s", line) }}
	request.Accept = func() error {
		if p.Archive == nil {
			return os.Rename(partial, target)
		}
		request.logf("unpacking")
		return p.Archive.Unpack(ctx, partial, target)
	}
	if err := env.Downloader.Get(ctx, request); err != nil {
		return fmt.Errorf("the download of %s failed (%w)", p.Name, err)
	}
	return nil
}

// adopt leaves the user's file as it is. A plain file is the loader's to check,
// as it would be in its proper place.
func (p Part) adopt(ctx context.Context, env Env, own, target string) error {
	if p.Archive == nil {
		content, err := os.ReadFile(own)
		if err != nil {
			return input.Unreadable(own, err)
		}
		return store.Write(target, content)
	}
	env.Logf("checking and unpacking %s", own)
	err := p.Check(ctx, own)
	if err == nil {
		err = p.Archive.Unpack(ctx, own, target)
	}
	if bad, ok := errors.AsType[ContentError](err); ok {
		remedy := "replace or remove it or, if you trust it, unpack it yourself to give " + p.in(env.Root)
		return &input.Error{File: own, Cause: bad.Error(), Remedy: remedy}
	}
	return err
}

// moveInto renames each entry of from into the folder to, as a whole if its
// place is free. It replaces nothing but an empty folder.
func moveInto(from, to string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		info, absent := os.Lstat(target)
		switch {
		case absent != nil || info.IsDir() && os.Remove(target) == nil:
			err = cmp.Or(err, os.Rename(source, target))
		case entry.IsDir():
			err = cmp.Or(err, moveInto(source, target))
		}
	}
	return err
}
