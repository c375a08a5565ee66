package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Digests names the files that this program has written to a folder, by their
// paths within it, with slashes. Each has the SHA-256 of what was written, or
// is empty if that is not known.
type Digests map[string]string

// ErrInTheWay is matched by the error of an update that would replace or delete
// an input, or a file that this program did not write.
var ErrInTheWay = errors.New("choose another folder with -out")

// Digest is the SHA-256 of content, in hexadecimal.
func Digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// digestOf is empty for a file that cannot be read.
func digestOf(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close() //nolint:errcheck // It is only read.
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return ""
	}
	return hex.EncodeToString(h.Sum(nil))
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
