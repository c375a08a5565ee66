package store

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// The folders of a cache.
const (
	jobsFolder     = "jobs"
	featuresFolder = "features"
	modelsFolder   = "models"
	copiesFolder   = "copies"
	locksFolder    = "locks"
)

// Shelf is one folder of a cache, which any number of processes, builds and users
// may share. An entry is written atomically and carries a checksum, so it is
// either right or known to be damaged. It is never in memory as a whole.
type Shelf struct {
	dir, folder string
	// version names the code in the entries that Put makes. Get does not need
	// it, since a key covers the code.
	version string
}

// Jobs is the shelf of finished jobs in the cache folder dir.
func Jobs(dir, version string) Shelf { return Shelf{dir, jobsFolder, version} }

// Features is the shelf of large intermediate results.
func Features(dir, version string) Shelf { return Shelf{dir, featuresFolder, version} }

// Folder returns the folder that holds the entries.
func (s Shelf) Folder() string { return filepath.Join(s.dir, s.folder) }

// Has tells whether there is an entry under key, without checking it.
func (s Shelf) Has(key string) bool {
	_, err := os.Stat(filepath.Join(s.Folder(), key))
	return err == nil
}

// Get checks the entry under key, and only then hands it to read. An error
// means that the entry is there but cannot be used; Put replaces it.
func (s Shelf) Get(key string, read func(io.Reader) error) (found bool, err error) {
	return readEntry(filepath.Join(s.Folder(), key), read)
}

// Put stores under key what write writes. If it fails, the old entry stays.
func (s Shelf) Put(key string, write func(io.Writer) error) error {
	return writeEntry(s.dir, filepath.Join(s.folder, key), s.version, write)
}

// Claim is TryClaim, but waits for the key until ctx ends. It calls waiting
// if that takes a while.
func (s Shelf) Claim(ctx context.Context, key string, waiting func()) (release func(), err error) {
	return await(ctx, s.dir, cacheLock(s.dir, key), waiting)
}

// ModelName is the place, within a cache, of the saved model of a job. It has a
// checksum of its own, and is kept as it is, to be copied into result folders.
func ModelName(key string) string { return filepath.Join(modelsFolder, key) }

// An entry is a line of magic and the version of the code that made it, the
// content, and the SHA-256 of the key and of both. Every later version must
// keep that line, by which each tells the others' entries from a user's files.
const magic = "highorder cache "

const bufferSize = 64 << 10

func writeEntry(dir, name, version string, write func(io.Writer) error) error {
	return writeFile(dir, name, func(f io.Writer) error {
		sum, w := keyedHash(filepath.Base(name)), bufio.NewWriterSize(f, bufferSize)
		both := io.MultiWriter(w, sum)
		if _, err := fmt.Fprintln(both, magic+version); err != nil {
			return err
		}
		if err := write(both); err != nil {
			return err
		}
		if _, err := w.Write(sum.Sum(nil)); err != nil {
			return err
		}
		return w.Flush()
	})
}

// readEntry hands the content to read, if the checksum is right.
func readEntry(path string, read func(io.Reader) error) (found bool, err error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	defer f.Close() //nolint:errcheck // it is only read
	size, ok := verify(f)
	if !ok {
		return false, damaged(path)
	}
	r := bufio.NewReaderSize(io.NewSectionReader(f, 0, size), bufferSize)
	if _, err := r.ReadSlice('\n'); err != nil || read(r) != nil {
		return false, damaged(path)
	}
	return true, nil
}

// verify returns the size of an entry without its checksum, and whether that is right.
func verify(f *os.File) (size int64, ok bool) {
	info, err := f.Stat()
	if err != nil || info.Size() < sha256.Size {
		return 0, false
	}
	size = info.Size() - sha256.Size
	sum, r := keyedHash(filepath.Base(f.Name())), bufio.NewReaderSize(io.NewSectionReader(f, 0, info.Size()), bufferSize)
	if _, err := io.CopyN(sum, r, size); err != nil {
		return 0, false
	}
	stored, err := io.ReadAll(r)
	return size, err == nil && bytes.Equal(stored, sum.Sum(nil))
}

// keyedHash makes an entry under the wrong name count as damaged.
func keyedHash(key string) hash.Hash {
	h := sha256.New()
	fmt.Fprintln(h, key)
	return h
}

func damaged(path string) error { return fmt.Errorf("the cache entry %s is damaged", path) }
