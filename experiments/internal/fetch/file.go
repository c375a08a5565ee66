package fetch

import (
	"context"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/docker/go-units"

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

// Checksum is a SHA-256 in hexadecimal, or its first 20 digits; or, for a file
// whose makers published nothing better, a SHA-1 or an MD5. The length tells which.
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
	if got := hex.EncodeToString(h.Sum(nil))[:len(c)]; got != string(c) {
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

func isContent(err error) bool {
	_, ok := errors.AsType[ContentError](err)
	return ok
}

// isLocal tells a fault of the disk, which no other address would cure.
func isLocal(err error) bool {
	_, path := errors.AsType[*fs.PathError](err)
	_, link := errors.AsType[*os.LinkError](err)
	return path || link || errors.Is(err, syscall.ENOSPC)
}
