package method

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

const (
	formatName = "highorder-model"
	// version rises when a program that reads this one could misread a file.
	version    = 1
	headerName = "model.json"
	// The archive's comment is this, and then the SHA-256 of all bytes before it.
	sealPrefix = formatName + " sha256:"
	sealDigits = 2 * sha256.Size

	maxBytes       = 1<<31 - 1
	maxHeaderBytes = 4 << 20
	maxEntries     = 10_000
)

var errNotAModel = errors.New("this is not a saved model; give a .model file that -save-models wrote")

func damaged(format string, args ...any) error {
	return fmt.Errorf("the model is damaged or was changed (%s); copy it again, or save it again with -save-models", fmt.Sprintf(format, args...))
}

func tooLarge(what string, size, limit int64) error {
	return fmt.Errorf("%s has %d bytes, and the limit is %d; use fewer features or a smaller model", what, size, limit)
}

type entry struct {
	name    string
	content []byte
}

// pack compresses nothing: weights do not shrink, and so a file can never
// unpack to more than its own size.
func pack(entries []entry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, e := range entries {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: e.name, Method: zip.Store, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(e.content); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(archive.SetComment(sealPrefix+string(make([]byte, sealDigits))), archive.Close()); err != nil {
		return nil, err
	}
	file := out.Bytes()
	if len(file) > maxBytes {
		return nil, tooLarge("the model", int64(len(file)), maxBytes)
	}
	copy(file[len(file)-sealDigits:], seal(file))
	return file, nil
}

// seal returns what the last digits of a file must be.
func seal(file []byte) []byte {
	sum := sha256.Sum256(file[:len(file)-sealDigits])
	return hex.AppendEncode(nil, sum[:])
}

// Intact tells whether a file has the checksum that it ends with.
func Intact(file []byte) bool {
	return len(file) > sealDigits && bytes.HasSuffix(file, seal(file))
}

// unpack returns views of file by name. It looks at the version before the
// checksum, which a later version is free to make in another way.
func unpack(file []byte) (map[string][]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		if bytes.Contains(file[:min(len(file), 256)], []byte(headerName)) {
			return nil, damaged("it is cut short, or no zip archive")
		}
		return nil, errNotAModel
	}
	if err := checkVersion(archive); err != nil {
		return nil, err
	}
	if !Intact(file) {
		return nil, damaged("its checksum does not match")
	}
	if len(archive.File) > maxEntries {
		return nil, damaged("it has over %d entries", maxEntries)
	}
	entries, room := make(map[string][]byte), uint64(len(file))
	for _, f := range archive.File {
		at, err := f.DataOffset()
		size := f.CompressedSize64
		if err != nil || f.Method != zip.Store || at < 0 || size > room || uint64(at)+size > uint64(len(file)) || entries[f.Name] != nil {
			return nil, damaged("the entry %q is compressed, repeated or out of place", f.Name)
		}
		entries[f.Name], room = file[at:][:size], room-size
	}
	return entries, nil
}

func checkVersion(archive *zip.Reader) error {
	if len(archive.File) == 0 || archive.File[0].Name != headerName {
		if strings.HasPrefix(archive.Comment, sealPrefix) {
			return damaged("it does not start with %s", headerName)
		}
		return errNotAModel
	}
	first := archive.File[0]
	if first.UncompressedSize64 > maxHeaderBytes || first.CompressedSize64 > maxHeaderBytes {
		return damaged("%s is over the limit of %d bytes", headerName, maxHeaderBytes)
	}
	r, err := first.Open()
	if err != nil {
		return damaged("%s: %v", headerName, err)
	}
	text, err := io.ReadAll(r)
	var head stamp
	if err := errors.Join(err, r.Close()); err != nil {
		return damaged("%s: %v", headerName, err)
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return damaged("%s: %v", headerName, err)
	case head.Format != formatName || head.Version < 1:
		return errNotAModel
	case head.Version > version:
		return fmt.Errorf("the model has format version %d, and this program reads up to %d; update reproduce", head.Version, version)
	}
	return nil
}

// arrays gives the entry that holds each array of a part, by the array's name.
type arrays map[string]string

// writer gathers the entries of a file. It keeps the first error.
type writer struct {
	entries []entry
	// names lets the members of a fusion share equal arrays.
	names map[[sha256.Size]byte]string
	err   error
}

func (w *writer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
}

func (w *writer) matrix(m models.Matrix) string { return putArray(w, m.Rows, m.Cols, m.Data) }

func putVector[T input.Float](w *writer, v []T) string { return putArray(w, 1, len(v), v) }

func putArray[T input.Float](w *writer, rows, cols int, values []T) string {
	content := input.EncodeNPY(values, rows, cols)
	sum := sha256.Sum256(content)
	if w.names[sum] == "" {
		w.names[sum] = fmt.Sprintf("%d.npy", len(w.entries)+1)
		w.entries = append(w.entries, entry{w.names[sum], content})
	}
	return w.names[sum]
}

// reader checks all that it reads. After its first error it returns empty
// arrays, so callers look at err only before they rely on a size.
type reader struct {
	entries map[string][]byte
	decoded map[string]models.Matrix
	// scorers counts those read, since each may copy the arrays that all share.
	scorers int
	err     error
}

func (r *reader) require(ok bool, format string, args ...any) {
	if !ok && r.err == nil {
		r.err = damaged(format, args...)
	}
}

// unknown refuses a kind that was added after this program was built.
func (r *reader) unknown(what, kind string) {
	if r.err == nil {
		r.err = fmt.Errorf("the model has the %s %q, which this program does not know; update reproduce", what, kind)
	}
}

// anySize stands for a number of rows or columns that the file may choose.
const anySize = -1

func (r *reader) matrix(a arrays, name string, rows, cols int) models.Matrix {
	m, known := r.decoded[a[name]]
	if !known {
		m.Data, m.Rows, m.Cols = getArray[float32](r, a, name)
		r.decoded[a[name]] = m
	}
	r.require((rows == anySize || m.Rows == rows) && (cols == anySize || m.Cols == cols),
		"the array %s is %d×%d, which does not fit the rest", name, m.Rows, m.Cols)
	if r.err != nil {
		return models.Matrix{}
	}
	return m
}

func (r *reader) vector(a arrays, name string, length int) []float32 {
	return r.matrix(a, name, 1, length).Data
}

func (r *reader) doubles(a arrays, name string, length int) []float64 {
	values, rows, cols := getArray[float64](r, a, name)
	r.require(rows == 1 && cols == length, "the array %s is %d×%d, which does not fit the rest", name, rows, cols)
	return values
}

func getArray[T input.Float](r *reader, a arrays, name string) (values []T, rows, cols int) {
	content := r.entries[a[name]]
	if r.require(content != nil, "the array %s is missing", name); r.err != nil {
		return nil, 0, 0
	}
	values, shape, err := input.DecodeNPY[T](content, 2)
	if r.require(err == nil && len(values) > 0, "the array %s is no matrix of %T", name, T(0)); r.err != nil {
		return nil, 0, 0
	}
	r.require(within(values, -math.MaxFloat64, math.MaxFloat64), "the array %s holds NaN or infinity", name)
	return values, shape[0], shape[1]
}

func within[T input.Float | int](values []T, low, high float64) bool {
	for _, v := range values {
		if inside := float64(v) >= low && float64(v) <= high; !inside {
			return false
		}
	}
	return true
}
