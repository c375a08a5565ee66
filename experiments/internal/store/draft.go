package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const draftPrefix = "draft"

// draft is a mirror, at root, of some files of dir.
type draft struct {
	dir, root string
	mirrored  map[string]fs.FileInfo
}

// edit makes the change to the draft, and returns what it came to.
func (d draft) edit(c Change) (journal, error) {
	if c.Files != nil {
		names, err := c.Files(d.dir)
		if err != nil {
			return journal{}, err
		}
		for _, name := range names {
			if err := d.mirror(name); err != nil {
				return journal{}, err
			}
		}
	}
	if err := c.Edit(d.root); err != nil {
		return journal{}, err
	}
	return d.changes()
}

func (d draft) mirror(name string) error {
	path := filepath.Join(d.root, name)
	err := duplicate(filepath.Join(d.dir, name), path, os.Link, os.Symlink)
	if err == nil {
		d.mirrored[name], err = os.Lstat(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (d draft) changes() (j journal, err error) {
	gone := maps.Clone(d.mirrored)
	err = fs.WalkDir(os.DirFS(d.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name = filepath.FromSlash(name)
		info, err := os.Lstat(filepath.Join(d.root, name))
		if delete(gone, name); !same(info, d.mirrored[name]) {
			j.Replace = append(j.Replace, filepath.ToSlash(name))
		}
		return err
	})
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		j.Remove = append(j.Remove, filepath.ToSlash(name))
	}
	return j, err
}

// Copy gives the file at from a second name, or else copies it. The error is an
// fs.ErrNotExist if there is no such file.
func Copy(from, to string) error { return duplicate(from, to, os.Link) }

// duplicate tries each way of linking, and copies if the file system has none.
func duplicate(from, to string, links ...func(from, to string) error) error {
	from, err := filepath.Abs(from)
	if err == nil {
		from, err = filepath.EvalSymlinks(from)
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return Explain(to, err)
	}
	for _, link := range links {
		if link(from, to) == nil {
			return nil
		}
	}
	return copyFile(from, to)
}

// copyFile needs no temporary file: nothing reads to before the commit.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // It is only read.
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_, err = target.ReadFrom(source)
		err = errors.Join(err, target.Sync(), target.Close())
	}
	if err != nil {
		return Explain(to, err)
	}
	return nil
}
