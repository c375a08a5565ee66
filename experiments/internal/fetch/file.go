package fetch

import (
	"io/fs"

	"github.com/docker/go-units"

	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
)

// File describes one published file.
type File struct {
	// Name is what the file is called, on a mirror too.
	Name string
	// URLs are tried in order.
	URLs []string
	// Size is for showing, and may be rough. More than Limit bytes are refused.
	Size, Limit int64
	// Sum is empty only for an archive whose members have checksums.
	Sum Checksum
}

// ContentError reports bytes that are not what they should be, as opposed to
// a failure to get, read or store them.
type ContentError string

func (e ContentError) Error() string { return string(e) }

func badContent(format string, args ...any) error {
	return ContentError(fmt.Sprintf(format, args...))
}

const errWebPage = ContentError("this is a web page, not the file")

// Checksum is a SHA-256 in hexadecimal or, for a file whose makers published
// nothing better, a SHA-1 or an MD5. The length tells which.
type Checksum string

func (c Checksum) algorithm() (string, hash.Hash) {
	switch len(c) {
	case 2 * md5.Size:
		return "MD5", md5.New()
	case 2 * sha1.Size:
		return "SHA-1", sha1.New()
	}
	return "SHA-256", sha256.New()
}

// copy copies r to w, and then fails if the checksum is neither empty nor right.
func (c Checksum) copy(w io.Writer, r io.Reader) error {
	if c == "" {
		_, err := io.Copy(w, r)
		return err
	}
	name, h := c.algorithm()
	if _, err := io.Copy(io.MultiWriter(w, h), r); err != nil {
		return err
	}
	if got := hex.EncodeToString(h.Sum(nil)); got != string(c) {
		return badContent("the %s is %s, not %s", name, got, c)
	}
	return nil
}

// Check fails with a ContentError if path does not hold the file.
func (f File) Check(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	head := make([]byte, sniffLength)
	if n, _ := file.ReadAt(head, 0); input.IsWebPage(head[:n]) {
		return errWebPage
	}
	return f.Sum.copy(io.Discard, interruptible{ctx, file})
}

const sniffLength = 512

// interruptible lets a context end a long read.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// Bytes words a size in decimal units, as download pages do.
func Bytes(n int64) string {
	format := "%.0f %s"
	if n >= units.GB {
		format = "%.1f %s"
	}
	return units.CustomSize(format, float64(n), units.KB, []string{"B", "kB", "MB", "GB"})
}

const maxMembers = 100_000

// Archive says what to take from a tar file, gzipped or not. Members are named
// from Folder, with slashes.
type Archive struct {
	// Folder is the one folder of the archive that is wanted.
	Folder string
	// Limit bounds the bytes of all members, wanted or not.
	Limit int64
	// Sums, unless nil, names the only members to take. All must be there.
	Sums map[string]Checksum
	// Choose, unless nil, picks the members to take from the names of all.
	Choose func(names []string) []string
}

// Unpack makes dir from the archive in file, all at once or not at all. An
// archive that is damaged, unsafe or too big gives a ContentError. The caller
// must keep others from unpacking to the same dir.
func (a Archive) Unpack(ctx context.Context, file, dir string) error {
	wanted, err := a.wanted(ctx, file)
	if err != nil {
		return err
	}
	stage := dir + ".unpacking"
	if err := cmp.Or(os.RemoveAll(stage), os.MkdirAll(stage, 0o777)); err != nil {
		return err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // the next call removes a leftover
	if err := a.extract(ctx, file, stage, wanted); err != nil {
		return err
	}
	return os.Rename(stage, dir)
}

// wanted returns nil for all members.
func (a Archive) wanted(ctx context.Context, file string) (map[string]Checksum, error) {
	if a.Choose == nil {
		return a.Sums, nil
	}
	var names []string
	err := a.walk(ctx, file, func(name string, _ *tar.Header, _ io.Reader) error {
		names = append(names, name)
		return nil
	})
	wanted := map[string]Checksum{}
	for _, name := range a.Choose(names) {
		wanted[name] = ""
	}
	return wanted, err
}

func (a Archive) extract(ctx context.Context, file, dir string, wanted map[string]Checksum) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // each file is closed itself
	taken := map[string]bool{}
	err = a.walk(ctx, file, func(name string, h *tar.Header, content io.Reader) error {
		sum, listed := wanted[name]
		switch {
		case wanted != nil && !listed:
			return nil
		case h.Typeflag != tar.TypeReg:
			return badContent("the member %q is a link or a special file", h.Name)
		case taken[name]:
			return badContent("the member %q occurs twice", h.Name)
		}
		taken[name] = true
		err := writeMember(root, name, content, sum)
		if isContent(err) {
			return badContent("the member %q: %v", h.Name, err)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !taken[name] {
			return badContent("the archive lacks %s/%s", a.Folder, name)
		}
	}
	if len(taken) == 0 {
		return badContent("the archive has no files in %s", a.Folder)
	}
	return nil
}

func writeMember(root *os.Root, name string, content io.Reader, sum Checksum) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(sum.copy(file, content), file.Close())
}

// walk visits what a.Folder holds, other than folders.
func (a Archive) walk(ctx context.Context, file string, visit func(name string, h *tar.Header, content io.Reader) error) error {
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // only read
	// A bare file lets the tar reader seek past members.
	var stream io.Reader = f
	magic := make([]byte, 2)
	if n, _ := f.ReadAt(magic, 0); string(magic[:n]) == "\x1f\x8b" {
		if stream, err = gzip.NewReader(f); err != nil {
			return damaged(ctx, err)
		}
	}
	members, room := tar.NewReader(stream), a.Limit
	for range maxMembers + 1 {
		h, err := members.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil || ctx.Err() != nil:
			return damaged(ctx, err)
		case !staysInside(h.Name):
			return badContent("the member %q would leave the folder", h.Name)
		case h.Size > room:
			return badContent("the archive unpacks to more than %s", Bytes(a.Limit))
		}
		room -= max(h.Size, 0)
		name, inside := strings.CutPrefix(path.Clean(h.Name), a.Folder+"/")
		if !inside || h.Typeflag == tar.TypeDir {
			continue
		}
		if err := visit(name, h, interruptible{ctx, members}); err != nil {
			return damaged(ctx, err)
		}
	}
	return badContent("the archive has more than %d members", maxMembers)
}

// staysInside also refuses what would only escape on Windows.
func staysInside(name string) bool {
	return filepath.IsLocal(name) && !strings.ContainsAny(name, `\:`) && !slices.Contains(strings.Split(name, "/"), "..")
}

// damaged blames the archive for an error that has no other source.
func damaged(ctx context.Context, err error) error {
	if isLocal(err) || isContent(err) || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return badContent("the archive is truncated or damaged (%v)", err)
}

func isContent(err error) bool {
	_, ok := errors.AsType[ContentError](err)
	return ok
}

// isLocal tells a fault of the disk, which no other address would cure.
func isLocal(err error) bool {
	_, path := errors.AsType[*fs.PathError](err)
	_, link := errors.AsType[*os.LinkError](err)
	return path || link
}
