package store

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const (
	// EarlierFolder holds, under a rising number, each state of a folder that an
	// update would have lost something of.
	EarlierFolder = "earlier"
	keptFile      = "kept.json"
)

// Earlier is a kept state of a folder. Without a readable record, it has only Path and Number.
type Earlier struct {
	Path   string    `json:"-"`
	Number int       `json:"-"`
	Kept   time.Time `json:"-"`
	About  string    `json:"about"`
	// Files leaves out those that had been changed by hand, so Prune spares them.
	Files Digests `json:"files"`
	// Unverified are the files that had no digest, and so may have been changed by hand.
	Unverified Digests `json:"unverified,omitempty"`
}

// ListEarlier returns the kept states of dir, the oldest first.
func ListEarlier(dir string) (all []Earlier) {
	entries, _ := os.ReadDir(filepath.Join(dir, EarlierFolder))
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil && n > 0 {
			e := Earlier{Path: filepath.Join(dir, EarlierFolder, entry.Name()), Number: n}
			text, _ := os.ReadFile(filepath.Join(e.Path, keptFile))
			_ = json.Unmarshal(text, &e)
			if info, err := os.Stat(filepath.Join(e.Path, keptFile)); err == nil {
				e.Kept = info.ModTime()
			}
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b Earlier) int { return a.Number - b.Number })
	return all
}

// NextEarlier is the path, within dir, at which its present state would be kept.
func NextEarlier(dir string) string {
	last := 0
	for _, e := range ListEarlier(dir) {
		last = e.Number
	}
	return filepath.Join(EarlierFolder, strconv.Itoa(last+1))
}

// keep puts the folder's own files, which are still as they were, at a path in the
// draft. Those that stay are copied, since an edit would reach through a link.
func (d *Draft) keep(at string, leaving []string) error {
	e := Earlier{About: d.Displaced, Files: Digests{}, Unverified: Digests{}}
	for name := range d.mirrored {
		from, to := filepath.Join(d.dir, name), filepath.Join(d.Root, at, name)
		var links []func(from, to string) error
		if info, err := os.Lstat(from); err == nil && info.Mode().IsRegular() && slices.Contains(leaving, name) {
			links = append(links, os.Link)
		}
		if err := duplicate(from, to, links...); err != nil {
			return err
		}
		if digest := digestOf(to); d.Owned[name] == digest {
			e.Files[name] = digest
		} else if d.Owned[name] == "" {
			e.Unverified[name] = digest
		}
	}
	return Write(filepath.Join(d.Root, at, keptFile), JSON(e))
}

// Prune deletes the files that are as this program wrote them. With unverified, it
// also deletes those that cannot be told to be. A state with such files stays whole without it.
func (e Earlier) Prune(unverified bool) error {
	if e.Files == nil || len(e.Unverified) > 0 && !unverified {
		return nil
	}
	maps.Copy(e.Files, e.Unverified)
	root, err := os.OpenRoot(e.Path) // No record or link leads out of it.
	if err != nil {
		return err
	}
	for name, digest := range e.Files {
		if filepath.IsLocal(name) && digest == digestOf(filepath.Join(e.Path, name)) {
			err = errors.Join(err, unlessAbsent(root.Remove(name)))
			removeEmptyParents(e.Path, name)
		}
	}
	if err == nil {
		err = root.Remove(keptFile)
	}
	err = errors.Join(err, root.Close())
	removeEmptyParents(filepath.Dir(filepath.Dir(e.Path)), filepath.Join(EarlierFolder, filepath.Base(e.Path), keptFile))
	return err
}

// Size is the bytes that the state takes, with any files that were added to it.
func (e Earlier) Size() (bytes int64) {
	_ = filepath.WalkDir(e.Path, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}
