package method

import (
	"crypto/sha256"
	"fmt"
	"math"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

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
