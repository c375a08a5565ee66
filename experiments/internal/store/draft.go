package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const draftPrefix = "draft"

// Draft mirrors the files that this program has written to a folder. They are
// links, so an edit must replace them, as Write does, and not write into them.
type Draft struct {
	// Root is where the draft lies.
	Root string
	// Owned is what Change.Owned gave.
	Owned Digests
	// Displaced, if an edit sets it, describes results that the draft has lost.
	// The folder as it was is then kept under EarlierFolder.
	Displaced string

	dir      string
	mirrored map[string]fs.FileInfo // by the names of Owned
	kept     string                 // within dir
}

// edit makes the change to the draft, and returns what it came to.
func (d *Draft) edit(c Change) (j journal, err error) {
	if d.Owned, err = c.Owned(d.dir); err != nil {
		return j, err
	}
	for name := range d.Owned {
		if err := d.mirror(name); err != nil {
			return j, err
		}
	}
	if err := c.Edit(d); err != nil {
		return j, err
	}
	if j, err = d.changes(); err != nil {
		return j, err
	}
	var edited []string
	for _, name := range j.names() {
		old := digestOf(filepath.Join(d.dir, name))
		if d.mirrored[name] != nil && old != "" && old == digestOf(filepath.Join(d.Root, name)) {
			continue
		}
		if err := d.Owned.MayReplace(d.dir, []string{name}, c.Inputs); err != nil {
			return j, err
		}
		if d.mirrored[name] != nil && (old == "" || old != d.Owned[name]) {
			edited = append(edited, name)
		}
	}
	if d.Displaced == "" && edited == nil {
		return j, nil
	}
	d.Displaced = cmp.Or(d.Displaced, "the former "+strings.Join(edited, ", "))
	d.kept = NextEarlier(d.dir)
	if err := d.keep(d.kept, j.names()); err != nil {
		return j, err
	}
	return d.changes()
}

func (d *Draft) mirror(name string) error {
	path := filepath.Join(d.Root, name)
	if info, err := os.Stat(filepath.Join(d.dir, name)); err != nil || info.IsDir() {
		return unlessAbsent(err)
	}
	err := duplicate(filepath.Join(d.dir, name), path, os.Link, os.Symlink)
	if err == nil {
		d.mirrored[name], err = os.Lstat(path)
	}
	return err
}

func (d *Draft) changes() (j journal, err error) {
	gone := maps.Clone(d.mirrored)
	err = fs.WalkDir(os.DirFS(d.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := os.Lstat(filepath.Join(d.Root, name))
		if delete(gone, name); !same(info, d.mirrored[name]) {
			j.Replace = append(j.Replace, name)
		}
		return err
	})
	j.Remove = slices.Sorted(maps.Keys(gone))
	return j, err
}

// Digests returns those of the draft's files as they are now, for a manifest.
// A file that the edit has left alone keeps its entry, whatever its content.
func (d *Draft) Digests() (Digests, error) {
	j, err := d.changes()
	now := Digests{}
	maps.Copy(now, d.Owned)
	for _, name := range j.Remove {
		delete(now, name)
	}
	for _, name := range j.Replace {
		now[name] = digestOf(filepath.Join(d.Root, name))
	}
	return now, err
}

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

// Digests names the files that this program has written to a folder, by their
// paths within it, with slashes. Each has the SHA-256 of what was written, or
// is empty if that is not known.
type Digests map[string]string

// ErrInTheWay is matched by the error of an update that would replace or delete
// an input, or a file that this program did not write.
var ErrInTheWay = errors.New("choose another folder with -out")

// Digest is the SHA-256 of content, in hexadecimal.
func Digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// DigestFile is Digest for the content of a file.
func DigestFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close() //nolint:errcheck // It is only read.
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return "", err
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}

// digestOf is empty for a file that cannot be read.
func digestOf(path string) string {
	digest, _ := DigestFile(path)
	return digest
}

// MayReplace refuses if one of the named files of dir is there, and is one of
// the inputs or is not among the owned.
func (owned Digests) MayReplace(dir string, names, inputs []string) error {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, path) }) {
			return fmt.Errorf("%s is an input of this run, whose results would replace it; use a copy that lies elsewhere, or %w", path, ErrInTheWay)
		}
		if _, ours := owned[filepath.ToSlash(name)]; !ours {
			return fmt.Errorf("%s is in the way of the results, and no manifest says that reproduce wrote it; move it away, or %w", path, ErrInTheWay)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}
