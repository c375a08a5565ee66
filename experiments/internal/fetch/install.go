package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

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
		if err := p.prepare(ctx, env, work, p.in(ready)); err != nil {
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
		if env.mayDownload() && !p.ByHand(env.Root) {
			size += p.Sources[0].Size
		}
	}
	if size > 0 {
		env.Logf("fetching %s (%s): about %s, into %s", s.Name, s.Title, Bytes(size), root)
		env.Logf("credit and terms: %s", s.Terms)
	}
}

// ByHand tells whether root has the user's own copy of a source.
func (p Part) ByHand(root string) bool {
	file, _ := p.own(root)
	return file != ""
}

func (p Part) own(root string) (string, Source) {
	for _, source := range p.Sources {
		for _, dir := range Folders(root, path.Dir(p.Target), ".") {
			if file := FindFile(dir, []string{source.Name}); file != "" {
				return file, source
			}
		}
	}
	return "", Source{}
}

// prepare makes target from the user's copy of a source, or else from the first
// that can be downloaded into the folder work.
func (p Part) prepare(ctx context.Context, env Env, work, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	if own, source := p.own(env.Root); own != "" {
		env.Logf("taking %s", own)
		err := source.adopt(ctx, own, target)
		if bad, ok := errors.AsType[ContentError](err); ok {
			remedy := "replace or remove it or, if you trust it, unpack it yourself to give " + p.in(env.Root)
			return &input.Error{File: own, Cause: bad.Error(), Remedy: remedy}
		}
		return err
	}
	if !env.mayDownload() {
		return fmt.Errorf("%s is needed too", p.Sources[0].Name)
	}
	var failures []string
	for _, source := range p.Sources {
		err := source.download(ctx, env, filepath.Join(work, source.Name+".part"), target)
		if err == nil || isLocal(err) || ctx.Err() != nil {
			return err
		}
		failures = append(failures, fmt.Sprintf("the download of %s failed (%v)", source.Name, err))
	}
	return errors.New(strings.Join(failures, ", and "))
}

func (s Source) download(ctx context.Context, env Env, partial, target string) error {
	r := Request{File: s.File, Path: partial, Log: func(line string) { env.Logf("%s", line) }}
	switch {
	case s.Archive != nil:
		r.Accept = func() error {
			r.logf("checking and unpacking")
			return s.Archive.Unpack(ctx, partial, target)
		}
	case s.Mend != nil:
		r.Sum, r.Accept = "", func() error { return s.mend(partial, target) }
	default:
		r.Accept = func() error { return os.Rename(partial, target) }
	}
	return env.Downloader.Get(ctx, r)
}

func (s Source) mend(file, target string) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	content = s.Mend(content)
	if err := s.Sum.copy(io.Discard, bytes.NewReader(content)); err != nil {
		return err
	}
	return store.Write(target, content)
}

// adopt leaves the user's file as it is. A plain file is the loader's to check,
// as it would be in its proper place.
func (s Source) adopt(ctx context.Context, own, target string) error {
	if s.Archive == nil {
		content, err := os.ReadFile(own)
		if err != nil {
			return input.Unreadable(own, err)
		}
		return store.Write(target, content)
	}
	if err := s.Check(ctx, own); err != nil {
		return err
	}
	return s.Archive.Unpack(ctx, own, target)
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
		case entry.IsDir() && info.Mode()&fs.ModeSymlink != 0:
			err = cmp.Or(err, copyInto(source, target))
		case entry.IsDir():
			err = cmp.Or(err, moveInto(source, target))
		}
	}
	return err
}

// copyInto is moveInto for a link, which may lead to another disk.
func copyInto(from, to string) error {
	stage := filepath.Join(to, ".arriving")
	defer os.RemoveAll(stage) //nolint:errcheck // the next call removes a leftover
	if err := cmp.Or(os.RemoveAll(stage), os.CopyFS(stage, os.DirFS(from))); err != nil {
		return err
	}
	return moveInto(stage, to)
}
